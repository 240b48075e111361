// The files in which a repository describes itself, with the line of each value.
import {
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { lineAt } from '../../text/text.ts';
import { errorAt, type Finding, findingLine } from '../findings.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { StatedVersion } from './module.ts';

/** A manifest that cannot be read. It fails the call, unless `catchMalformed` turns it into a finding. */
export class Malformed extends SurefootError {
  readonly finding: Finding;

  constructor(path: string, line: number, message: string) {
    const finding = errorAt(path, line, message);
    super('failed', findingLine(finding).replace(' error:', ''), { next: 'Mend that file first.' });
    this.finding = finding;
  }
}

export function catchMalformed<T>(faults: Finding[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    faults.push(error.finding);
    return undefined;
  }
}

export function manifestText(workspace: Workspace, path: string): string {
  try {
    return workspace.read(path).text;
  } catch (error) {
    throw hasCode(error, 'failed', 'refused') ? new Malformed(path, 1, error.message) : error;
  }
}

export interface Json {
  path: string;
  at(...keys: JSONPath): unknown;
  /** Undefined unless the value is a string. */
  text(...keys: JSONPath): string | undefined;
  /** The strings of an array. */
  texts(...keys: JSONPath): string[];
  /** The keys of an object, or the indexes of an array. */
  keys(...keys: JSONPath): JSONPath;
  line(...keys: JSONPath): number;
}

export function readJsonManifest(workspace: Workspace, path: string): Json {
  const source = manifestText(workspace, path);
  const errors: ParseError[] = [];
  const isStrict = /(^|\/)package(-lock)?\.json$/.test(path);
  const tree = parseTree(source, errors, { allowTrailingComma: !isStrict, disallowComments: isStrict });
  const [error] = errors;
  if (error)
    throw new Malformed(path, lineAt(source, error.offset), `not valid JSON: ${printParseErrorCode(error.error)}`);
  if (tree?.type !== 'object') throw new Malformed(path, 1, 'not a JSON object');

  const at = (...keys: JSONPath): unknown => {
    const node = findNodeAtLocation(tree, keys);
    return node && getNodeValue(node);
  };
  const isText = (value: unknown) => typeof value === 'string';
  return {
    path,
    at,
    text: (...keys) => [at(...keys)].find(isText),
    texts: (...keys) => [at(...keys)].flat().filter(isText),
    keys: (...keys) => {
      const { type, children = [] } = findNodeAtLocation(tree, keys) ?? {};
      return children.map((child, index) => (type === 'array' ? index : child.children?.[0]?.value));
    },
    line: (...keys) => lineAt(source, findNodeAtLocation(tree, keys)?.offset ?? 0),
  };
}

/** The version that a manifest states, as a list of one or none. */
export function versionIn(json: Json | undefined, ...keys: JSONPath): StatedVersion[] {
  const version = json?.text(...keys, 'version');
  return json && version !== undefined ? [{ path: json.path, line: json.line(...keys, 'version'), version }] : [];
}

// A SKILL.md in the Agent Skills format. It is read leniently: judging what it holds is for whoever asked.
import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';

export interface SkillFile {
  hasFrontMatter: boolean;
  fields: Record<string, unknown>;
  /** The line of each field in the file, from 1. */
  lines: Record<string, number>;
  /** The instructions. */
  body: string;
  /** Why the front matter is not a YAML map. `isMended` if `fields` could be read all the same. */
  error?: { line: number; message: string; isMended: boolean };
}

const PARTS = /^(\s*)(?:---[ \t]*\n(?:(.*?)\n)??---[ \t]*(\n|$))?(.*)$/s;
/** Other agents take a description with ": " in it, which YAML does not. */
const BARE_DESCRIPTION = /^(description:[ \t]+)([^\s"'|>].*)$/m;
const SPELLINGS: Record<string, string> = { 'tab.eval': 'page_eval', 'tab.console': 'page_console' };

export function parseSkillFile(source: string): SkillFile {
  const [, blank = '', front = '', end, body = ''] = PARTS.exec(source.replace(/\r\n?/g, '\n')) ?? [];
  const file = { hasFrontMatter: end !== undefined, body: body.trim() };
  const linesBefore = blank.split('\n').length;
  const strict = readFields(front, linesBefore);
  if (!strict.error) return { ...file, ...strict };
  const quoted = front.replace(BARE_DESCRIPTION, (_, key, text) => key + JSON.stringify(text));
  const lenient = readFields(quoted, linesBefore);
  return { ...file, ...lenient, error: lenient.error ?? { ...strict.error, isMended: true } };
}

function readFields(yaml: string, linesBefore: number): Pick<SkillFile, 'fields' | 'lines' | 'error'> {
  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const lineAt = (offset = 0) => linesBefore + Math.max(1, lineCounter.linePos(offset).line);
  const failure = (message: string, offset?: number) => ({
    fields: {},
    lines: {},
    error: { line: lineAt(offset), message, isMended: false },
  });
  const { contents, errors } = document;
  if (errors[0]) return failure(errors[0].message, errors[0].pos[0]);
  if (!isNode(contents)) return { fields: {}, lines: {} };
  if (!isMap(contents)) return failure('The front matter must be keys with values');
  const lines = contents.items.flatMap(({ key }) => (isScalar(key) ? [[key.value, lineAt(key.range?.[0])]] : []));
  try {
    return { fields: document.toJS(), lines: Object.fromEntries(lines) };
  } catch (error) {
    return failure((error as Error).message);
  }
}

/** The entries of a field that is a list, or a text with spaces or commas. `Bash(git add:*)` is one entry. */
export function entriesOf(field: unknown): string[] {
  return [field ?? []].flat().flatMap((list) => String(list).match(/(?:\([^()]*\)|[^\s,])+/g) ?? []);
}

/** The tool that an entry of `allowed-tools` names, such as `coding.mvnBuild`. */
export function toolIdOf(entry: string): string {
  return Object.hasOwn(SPELLINGS, entry) ? (SPELLINGS[entry] as string) : entry.replace('.', '_');
}

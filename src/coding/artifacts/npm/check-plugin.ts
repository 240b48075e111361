import { posix } from 'node:path';
import { findNodeAtLocation, type ParseError, parse, parseTree } from 'jsonc-parser';
import { hasCode } from '../../../contracts/errors.ts';
import { checkDescription, describingArgv } from '../../../plugins/description.ts';
import { checkManifest, type Flaw, MANIFEST, type Manifest } from '../../../plugins/manifest.ts';
import { capped, lineAt, quote, tidy } from '../../../text/text.ts';
import { errorAt, type Finding } from '../../findings.ts';
import { endingOf, runSandboxed, succeeded } from '../../processes/run.ts';
import { parseScript } from '../../syntax.ts';
import type { CodingContext } from '../../tool.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { CheckReport } from '../kit.ts';
import { Mounts } from './mounts.ts';

const LOAD_MS = 15_000;
const MAX_SOURCE_CHARS = 1_000_000;

export async function checkNpmPlugin(folder: string, context: CodingContext): Promise<CheckReport> {
  const { workspace } = context;
  const manifestFile = jsonFile(workspace, posix.join(folder, MANIFEST));
  const { value: manifest, flaws = [] } = checkManifest(manifestFile.text);
  if (!manifest) return { findings: flaws.map(manifestFile.findingOf) };

  const findings = checkPackage(posix.join(folder, 'package.json'), manifest, workspace);
  if (manifest.dependsOn.includes(manifest.name))
    findings.push(manifestFile.findingOf({ at: ['dependsOn'], message: 'it depends on itself' }));
  const entry = posix.join(folder, manifest.entry);
  const source = sourceOf(folder, manifest.entry, workspace);
  if (!source && !workspace.has(entry)) {
    const message = `there is no ${quote(manifest.entry)}, nor a source for it`;
    return { findings: [...findings, manifestFile.findingOf({ at: ['entry'], message })] };
  }
  const { findings: found, notes } = await checkEntry(entry, source, context);
  return { findings: [...findings, ...found], notes };
}

function jsonFile(workspace: Workspace, path: string) {
  const { text } = workspace.read(path);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  const findingOf = ({ at, message }: Flaw) =>
    errorAt(path, lineAt(text, (errors[0] ?? (tree && findNodeAtLocation(tree, [...at])))?.offset ?? 0), message);
  return { text, isJson: errors.length === 0, findingOf };
}

function checkPackage(path: string, manifest: Manifest, workspace: Workspace): Finding[] {
  if (!workspace.has(path)) return [errorAt(path, 1, 'it is missing')];
  const { text, isJson, findingOf } = jsonFile(workspace, path);
  if (!isJson) return [findingOf({ at: [], message: 'it is not JSON' })];
  const fields = JSON.parse(text);
  return (['name', 'version'] as const)
    .filter((key) => fields?.[key] !== manifest[key])
    .map((key) => findingOf({ at: [key], message: `${key} must be ${quote(manifest[key])}, as in ${MANIFEST}` }));
}

/** The TypeScript file that the entry is built from. */
function sourceOf(folder: string, entry: string, workspace: Workspace): string | undefined {
  const config = posix.join(folder, 'tsconfig.json');
  const { rootDir = 'src', outDir = 'dist' } =
    (workspace.has(config) && parse(workspace.read(config).text)?.compilerOptions) || {};
  const path = posix.join(folder, String(rootDir), posix.relative(String(outDir), entry)).replace(/js$/, 'ts');
  return workspace.has(path) ? path : undefined;
}

async function checkEntry(entry: string, source: string | undefined, context: CodingContext): Promise<CheckReport> {
  const { workspace, deadline } = context;
  const parsed = (path: string) => {
    const { text } = workspace.read(path);
    return text.length > MAX_SOURCE_CHARS ? { errors: [] } : parseScript(path, text);
  };
  const changedAt = (path: string) => workspace.stat(path).mtimeMs;
  const path = source ?? entry;
  const sources = source
    ? (await workspace.list(deadline, posix.dirname(source))).filter((each) => /(?<!\.d)\.m?ts$/.test(each))
    : [entry];
  const errors = sources.flatMap((each) => (deadline.passed ? [] : parsed(each).errors));
  if (errors.length > 0) return { findings: errors, notes: ['What it mounts was not checked.'] };

  const mounts = new Mounts(parsed(path).tree);
  const findingOf = ({ at, message }: Flaw) => errorAt(path, mounts.nodeAt(at)?.loc?.start.line ?? 1, message);
  const bySource = (why: string): CheckReport => ({
    findings: (checkDescription(JSON.stringify(mounts.value)).flaws ?? [])
      .filter(({ at }) => mounts.isKnown(at))
      .map(findingOf),
    notes: [`Only the source of ${quote(entry)} was checked: ${why}`],
  });
  if (!workspace.has(entry)) return bySource('it is not built yet. Use coding_build, then this again.');
  if (sources.some((each) => changedAt(each) > changedAt(entry)))
    return bySource('it is older than its source. Use coding_build, then this again.');

  const ran = await runSandboxed(describingArgv(workspace.find(entry)), context, {
    readOnly: true,
    limitMs: LOAD_MS,
  }).catch((error) => (hasCode(error, 'refused') ? error : Promise.reject(error)));
  if (ran instanceof Error) return bySource(`${ran.message}.`);
  if (!succeeded(ran)) {
    const [cause = endingOf(ran)] = /^\w*Error\b.*/m.exec(ran.output) ?? [];
    const [, line = 1] = /^:(\d+)/.exec(ran.output.split(posix.basename(entry))[1] ?? '') ?? [];
    return { findings: [errorAt(entry, Number(line), `it cannot be loaded: ${tidy(cause)}`)] };
  }
  const { value, flaws } = checkDescription(ran.output);
  if (!value) return { findings: flaws.map(findingOf) };
  const { own } = await workspace.host.toolIds();
  const names = [
    ...value.tools.map(({ id }) => id),
    ...[...value.adapters, ...value.providers].map(({ name }) => quote(name)),
  ];
  return {
    findings: value.tools.flatMap(({ id }, at) =>
      own.includes(id) ? findingOf({ at: ['tools', at, 'id'], message: `Surefoot has a tool ${id} already` }) : [],
    ),
    notes: [`It mounts ${capped(names, 20).join(', ')}.`],
  };
}

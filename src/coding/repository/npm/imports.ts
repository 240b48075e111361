// Which file imports which, from syntax trees: a comment or a string is no import.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { Node } from '@babel/types';
import { type Finding, warningAt } from '../../findings.ts';
import { childrenOf, lastName, SCRIPT_FILE, treeOf } from '../../syntax.ts';
import { type Source, type SourceContext, sourcesAt } from '../../workspace/sources.ts';
import { noting, readJson } from '../manifest.ts';
import { foldersWith, type Module, upwardFrom } from '../module.ts';

interface Written {
  specifier: string;
  line: number;
  /** It is gone when the code runs. */
  isType: boolean;
}

export interface Import extends Written {
  from: string;
  /** A file, or the folder of a workspace that is imported by its name. Nothing, for a package from elsewhere. */
  to: string | undefined;
}

const ENDINGS = [
  '',
  ...['ts', 'tsx', 'd.ts', 'js', 'jsx', 'mjs', 'cjs', 'json'].flatMap((end) => [`.${end}`, `/index.${end}`]),
];

export async function importsOf(context: SourceContext, files: string[], packages: Module[]) {
  const imports: Import[] = [];
  const unread: Finding[] = [];
  const skip = (path: string, why: string, line = 1) =>
    unread.push(warningAt(path, line, `its imports are not known: ${why}`));
  // Parsing takes nearly all the time, and few files change from one call to the next.
  const memory = context.workspace.keep('imports', () => ({
    byHash: new Map<string, Written[]>(),
    close: () => undefined,
  }));
  const byHash = new Map<string, Written[]>();
  const resolve = resolverOf(context, files, packages, unread);
  for await (const source of sourcesAt(
    context,
    files.filter((path) => SCRIPT_FILE.test(path)),
    skip,
  )) {
    try {
      const hash = createHash('sha1').update(`${source.path}\0${source.text}`).digest('base64');
      // Cloned, since a slice of a text would keep the whole of it in memory.
      const all = memory.byHash.get(hash) ?? structuredClone(writtenIn(source));
      byHash.set(hash, all);
      for (const written of all)
        imports.push({ ...written, from: source.path, to: resolve(source.path, written.specifier) });
    } catch (error) {
      // The second is code nested deeper than the stack.
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      skip(source.path, error.message, (error as { loc?: { line: number } }).loc?.line);
    }
  }
  memory.byHash = byHash;
  return { imports, unread };
}

function writtenIn(source: Source): Written[] {
  const nodes: Node[] = [...treeOf(source).program.body];
  // Most files import only at their top level, and need no walk.
  if (/\b(import|require)\s*\(/.test(source.text))
    for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes.flatMap((node) => {
    const named = specifierOf(node);
    if (named?.type !== 'StringLiteral') return [];
    const kind = 'importKind' in node ? node.importKind : 'exportKind' in node ? node.exportKind : undefined;
    return {
      specifier: named.value,
      line: named.loc?.start.line ?? 1,
      isType: kind === 'type' || node.type === 'TSImportType',
    };
  });
}

function specifierOf(node: Node): Node | null | undefined {
  if ('source' in node) return node.source;
  if (node.type === 'TSImportType') return node.argument;
  if (node.type === 'TSExternalModuleReference') return node.expression;
  if (node.type !== 'CallExpression') return undefined;
  return node.callee.type === 'Import' || lastName(node.callee) === 'require' ? node.arguments[0] : undefined;
}

function resolverOf({ workspace }: SourceContext, files: string[], packages: Module[], unread: Finding[]) {
  const known = new Set(files);
  const fileAt = (path: string) =>
    [
      ...ENDINGS.map((end) => posix.normalize(path + end)),
      ...['ts', 'tsx'].map((end) => path.replace(/jsx?$/, end)),
    ].find((each) => known.has(each));
  const aliases = new Map(
    foldersWith('tsconfig.json', files).map((folder) => {
      const json = noting(unread, () => readJson(workspace, posix.join(folder, 'tsconfig.json')));
      const base = posix.join(folder, json?.text('compilerOptions', 'baseUrl') ?? '.');
      const own = json
        ?.keys('compilerOptions', 'paths')
        .flatMap((alias) =>
          json
            .texts('compilerOptions', 'paths', alias)
            .map((target) => ({ alias: String(alias), target: posix.join(base, target) })),
        );
      return [folder, own ?? []];
    }),
  );

  return (from: string, specifier: string): string | undefined => {
    if (/^\.\.?(\/|$)/.test(specifier)) return fileAt(posix.join(posix.dirname(from), specifier.replace(/\?.*/, '')));
    // Surefoot's own way to bundle code for the page.
    if (specifier.startsWith('page-script:')) return fileAt(specifier.replace('page-script:', 'src/page/'));
    for (const { alias, target } of upwardFrom(from).flatMap((folder) => aliases.get(folder) ?? [])) {
      const [start = '', end] = alias.split('*');
      const fits = end === undefined ? specifier === alias : specifier.startsWith(start) && specifier.endsWith(end);
      const file =
        fits && fileAt(target.replace('*', () => specifier.slice(start.length, specifier.length - (end ?? '').length)));
      if (file) return file;
    }
    return packages.find(({ name }) => `${specifier}/`.startsWith(`${name}/`))?.path;
  };
}

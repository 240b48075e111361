// Resolves each import to the file that it names.
import { posix } from 'node:path';
import type { Finding } from '../../findings.ts';
import type { SourceContext } from '../../workspace/sources.ts';
import { catchMalformed, readJsonManifest } from '../manifest.ts';
import { foldersWith, type Module, upwardFrom } from '../module.ts';
import { type ImportStatement, summarizeScripts } from './scripts.ts';

export interface ResolvedImport extends ImportStatement {
  from: string;
  /** A file, or the folder of a workspace that is imported by its name. Undefined for an outside package. */
  to: string | undefined;
}

const ENDINGS = [
  '',
  ...['ts', 'tsx', 'd.ts', 'js', 'jsx', 'mjs', 'cjs', 'json'].flatMap((end) => [`.${end}`, `/index.${end}`]),
];

export async function readImports(context: SourceContext, files: string[], packages: Module[]) {
  const { scripts, unread } = await summarizeScripts(context, files);
  const resolve = resolverOf(context, files, packages, unread);
  const imports: ResolvedImport[] = [...scripts].flatMap(([from, script]) =>
    script.imports.map((each) => ({ ...each, from, to: resolve(from, each.specifier) })),
  );
  return { scripts, imports, unread };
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
      const json = catchMalformed(unread, () => readJsonManifest(workspace, posix.join(folder, 'tsconfig.json')));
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

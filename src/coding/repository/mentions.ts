// Finds the files, modules and commands that a sentence names.
import { posix } from 'node:path';
import { commandsNamedIn } from './command-mentions.ts';
import { isUnder, type Module, type Repository } from './module.ts';

export interface Mentions {
  /** Files and folders that exist. */
  paths: string[];
  /** Files that do not exist yet, under folders that do. */
  newPaths: string[];
  modules: Module[];
  /** Names that match several files. None of those is chosen. */
  unclear: { name: string; candidates: string[] }[];
}

const CODE = /\.([cm]?[jt]sx?|kts?|java|rs|py)$/;
/** camelCase or PascalCase with a second capital, which no ordinary word has. */
const IDENTIFIER = /^[A-Za-z][a-z\d]*[A-Z]\w*$/;

/** With `within`, a name that fits several files means the one in that module. */
export async function mentionsIn(task: string, repository: Repository, within?: Module): Promise<Mentions> {
  const { files, modules } = repository;
  const words = [
    ...new Set(task.match(/[\p{L}\p{N}_@./-]+/gu)?.map((word) => word.replace(/^\.\/|[./]{1,3}$/g, ''))),
  ].filter(Boolean);
  const named = modules.filter(({ name, path }) => path !== '.' && (words.includes(name) || words.includes(path)));
  // A folder's name, such as `page`, may be an ordinary word, so a folder counts only by its path.
  const certain = named.filter(({ kind, path }) => kind !== 'folder' || words.includes(path));
  const mentions: Mentions = { paths: [], newPaths: [], modules: [], unclear: [] };

  for (const word of words.filter((each) => !modules.some(({ path }) => path === each))) {
    const all = filesCalled(word, files);
    const inside = all.filter((file) => (within ? [within] : named).some(({ path }) => isUnder(path, file)));
    const candidates = inside.length > 0 ? inside : all;
    if (candidates.length === 1) mentions.paths.push(...candidates);
    else if (candidates.length > 1) mentions.unclear.push({ name: word, candidates });
    else if (!word.includes('/') || word.split('/').includes('..')) continue;
    else if (files.some((file) => isUnder(word, file))) mentions.paths.push(word);
    else if (posix.extname(word) && files.some((file) => file.startsWith(`${word.split('/')[0]}/`)))
      mentions.newPaths.push(word);
  }

  const declared = ((await repository.commands?.()) ?? []).filter(({ path }) => !within || isUnder(within.path, path));
  const { marked, bare } = commandsNamedIn(task, declared, modules[0]?.name ?? '');
  const namesCode = mentions.paths.length + mentions.newPaths.length + certain.length > 0;
  for (const { path, namesakes } of marked.length > 0 || namesCode ? marked : bare)
    mentions.paths.push(path, ...namesakes);

  const paths = [...new Set(mentions.paths)];
  const all = [...paths, ...mentions.newPaths];
  const loose = named.length > 0 ? named : byLastWord(modules, words);
  const meant = within
    ? [within]
    : certain.length > 0 || all.some((path) => !/test|spec/i.test(path))
      ? certain
      : loose;
  // A module that contains a named file was mentioned only to locate that file.
  return { ...mentions, paths, modules: meant.filter(({ path }) => !all.some((file) => isUnder(path, file))) };
}

function filesCalled(word: string, files: string[]): string[] {
  if (files.includes(word) && /[./]|^[A-Z]+$/.test(word)) return [word];
  if (/[./]/.test(word)) {
    const found = files.filter(
      (file) => file.endsWith(`/${word}`) || `/${file.replace(CODE, '')}`.endsWith(`/${word}`),
    );
    if (found.length > 0) return found;
  }
  const [name = ''] = word.split('.');
  if (!IDENTIFIER.test(name) || !/[a-z]/.test(name)) return [];
  const plain = (text: string) => text.replace(/[-_]/g, '').toLowerCase();
  return files.filter((file) => CODE.test(file) && plain(posix.parse(file).name) === plain(name));
}

/** The modules whose name ends in one of the words: `tides` finds harbor-tides, and `ui` finds @shop/ui. */
const byLastWord = (modules: Module[], words: string[]) =>
  modules.filter(
    ({ name, path }) => path !== '.' && words.some((word) => word.toLowerCase() === name.split(/[-/]/).at(-1)),
  );

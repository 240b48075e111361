import mime from 'mime/lite';
import { SurefootError, usageError } from '../../contracts/errors.ts';
import type { Traits } from '../../contracts/widgets.ts';
import { says } from '../../lexicon/match.ts';
import { plural, quote } from '../../text/text.ts';
import type { Expectation } from '../expectations/kind.ts';
import { type Found, nameOf } from '../locator/locator.ts';
import type { Actor } from '../pipeline/actor.ts';
import { NotYet, type Page } from '../tab/page.ts';
import type { ActionKind } from './kind.ts';

const MAX_MENTIONS = 50;
const LISTING_MS = 2000;

const nameOfFile = (path: string) => path.split(/[\\/]/).at(-1) as string;

export const upload: ActionKind = {
  name: 'upload',
  help: 'Give files to a file input, an upload button or a drop zone, or a folder to an input for one',
  operands: ['TARGET', 'FILE…'],
  plan: ({ on, values }) => ({
    async resolve(actor) {
      const { files, folder } = await filesOf(actor, values);
      const names = files.map(nameOfFile);
      const found = await actor.locate(on);
      const { engine } = found.frame;
      const known = await Promise.all(names.map((name) => mentionsOf(actor.page, name)));
      const input = await engine.fileInput(found.node);
      if (input) assertAccepts(found, await engine.traits(input), folder ? undefined : names);
      const given = (folder?.map(nameOfFile) ?? names).toSorted().join('\n');
      // The browser lists a folder after it has answered.
      const holdsFiles = async () =>
        input !== undefined &&
        (await actor.page.deadline
          .within(folder ? LISTING_MS : 0)
          .poll(async () => (await engine.read(input)).chosen?.toSorted().join('\n') === given)) === true;
      return {
        summary: `gave ${files.length === 1 ? quote(names[0] as string) : plural(files.length, 'file')} to ${nameOf(found)}`,
        found,
        use: !input && found.line.role === 'button' ? 'press' : 'edit',
        async send() {
          await (input ? actor.chooser.fill(found.frame, input, files) : chooseOrDrop(actor, found, files));
          return { readBack: takenBy(actor, names, known, holdsFiles), readsBackOnce: true };
        },
      };
    },
  }),
};

/** Files, or one folder with the files in it. */
async function filesOf({ hooks: { files } }: Actor, paths: string[]): Promise<{ files: string[]; folder?: string[] }> {
  const [only = ''] = paths;
  const isFolder = paths.length === 1 && (await files.folder(only).then(Boolean, () => false));
  if (!isFolder) return { files: await Promise.all(paths.map((path) => files.readable(path))) };
  const folder = await files.uploadableFolder(only);
  return { files: [folder.path], folder: folder.files };
}

async function chooseOrDrop(actor: Actor, found: Found, files: string[]): Promise<void> {
  const chooser = await actor.chooser.openedBy(found.frame, () => actor.mouse.click(found));
  if (chooser && files.length > 1 && !chooser.takesSeveral) throw oneFileOnly(found);
  if (chooser) return chooser.choose(files);
  actor.notes.add('no file chooser opened, so the files were dropped on it');
  await actor.mouse.dropFiles(found, files);
}

/** Uploaders clear their input once they have read it. Then the page has to show that it took the files. */
function takenBy(
  { recording }: Actor,
  names: string[],
  known: string[][],
  holdsFiles: () => Promise<boolean>,
): Expectation {
  return {
    expected: `the page to take ${names.map((name) => quote(name)).join(', ')}`,
    async read(page) {
      const mentions = await Promise.all(names.map((name) => mentionsOf(page, name)));
      const news = mentions.map((lines, at) =>
        lines.length > (known[at]?.length ?? 0) ? lines : lines.filter((line) => !known[at]?.includes(line)),
      );
      // A page also names a file that it rejects.
      if (news.flat().some((line) => says(line, 'fileRefused')))
        return { holds: false, actual: 'the page complains of it' };
      if (recording?.writes('done').length) return { holds: true, actual: 'it was sent to the server' };
      if (news.every((lines) => lines.length > 0)) return { holds: true, actual: 'the page shows it' };
      const holds = await holdsFiles();
      return { holds, actual: holds ? 'the input holds it' : 'the page shows no sign of it' };
    },
  };
}

/** The lines of the page that name a file, less that name. */
async function mentionsOf(page: Page, name: string): Promise<string[]> {
  const answers = await page.ask(await page.look(), ({ engine }) => engine.find(name, MAX_MENTIONS));
  const lines = answers.flatMap(([, found]) => found.lines).filter((line) => line.name.includes(name));
  return lines.map((line) => line.name.replaceAll(name, ''));
}

/** A folder has no `names`. */
function assertAccepts(
  found: Found,
  { disabled, multiple, accept, takesFolder }: Traits,
  names: string[] | undefined,
): void {
  if (disabled) throw new NotYet(`${nameOf(found)} is disabled`);
  if (takesFolder !== (names === undefined)) {
    const [wanted, other] = takesFolder ? ['a folder', 'files'] : ['files', 'a folder'];
    throw usageError(`${nameOf(found)} takes ${wanted}, not ${other}`, `Give it ${wanted}.`);
  }
  if (!names) return;
  if (names.length > 1 && !multiple) throw oneFileOnly(found);
  const refused = names.find((name) => !isAccepted(name, accept));
  if (refused)
    throw new SurefootError('refused', `${nameOf(found)} takes only ${quote(accept, 120)}, not ${quote(refused)}`, {
      next: 'Give it a file of such a type.',
    });
}

/** As the browser's chooser would filter it. A file of unknown type is left to the page. */
function isAccepted(name: string, accept: string): boolean {
  const type = mime.getType(name);
  const fits = (kind: string) =>
    kind.startsWith('.')
      ? name.toLowerCase().endsWith(kind)
      : !type || kind === '*/*' || type.startsWith(kind.replace(/\*$/, ''));
  const kinds = accept
    .toLowerCase()
    .split(/[\s,]+/)
    .filter((kind) => /^\.|\//.test(kind));
  return kinds.length === 0 || kinds.some(fits);
}

function oneFileOnly(found: Found): SurefootError {
  return new SurefootError('refused', `${nameOf(found)} takes one file at a time`, { next: 'Upload them one by one.' });
}

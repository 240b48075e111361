import mime from 'mime/lite';
import { SurefootError } from '../../contracts/errors.ts';
import { plural, quote } from '../../contracts/text.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { says } from '../../lexicon/match.ts';
import { type Found, nameOf } from '../locator.ts';
import { NotYet, type Page } from '../page.ts';
import type { Step } from '../step.ts';
import type { ActionKind } from './kind.ts';

const CHOOSER_MS = 1200;
const MAX_MENTIONS = 50;

const nameOfFile = (path: string) => path.split(/[\\/]/).at(-1) as string;

export const upload: ActionKind = {
  name: 'upload',
  help: 'Give files to a file input, an upload button or a drop zone',
  operands: ['TARGET', 'FILE…'],
  plan: ({ on, values }) => ({
    async perform(step) {
      const files = await Promise.all(values.map((path) => step.files.readable(path)));
      const names = files.map(nameOfFile);
      const found = await step.subject(on, 'edit');
      const { engine, world } = found.frame;
      step.summary = `gave ${files.length === 1 ? quote(names[0] as string) : plural(files.length, 'file')} to ${nameOf(found)}`;

      const known = await Promise.all(names.map((name) => mentionsOf(step.page, name)));
      const input = await engine.fileInput(found.node);
      let holdsFiles = async () => false;
      if (input) {
        assertAccepts(found, await engine.traits(input), names);
        const { backendNodeId } = await step.page.tab.wait(() => world.describe(input), step.page.deadline);
        await step.open();
        await step.page.tab.wait(
          () => world.session.send('DOM.setFileInputFiles', { files, backendNodeId }),
          step.page.deadline,
        );
        holdsFiles = async () => (await engine.read(input)).chosen?.join('\n') === names.join('\n');
      } else if (!(await chooseFiles(step, found.line.role === 'button' ? step.about(found, 'press') : found, files))) {
        step.notes.add('no file chooser opened, so the files were dropped on it');
        await step.mouse.dropFiles(found, files);
      }

      // Uploaders clear their input once they have read it. Then the page has to show that it took the files.
      const { recording } = step;
      step.readBack = {
        expected: `the page to take ${names.map((name) => quote(name)).join(', ')}`,
        async read(page) {
          const mentions = await Promise.all(names.map((name) => mentionsOf(page, name)));
          const news = mentions.map((lines, at) =>
            lines.length > (known[at]?.length ?? 0) ? lines : lines.filter((line) => !known[at]?.includes(line)),
          );
          // A page names a file that it turns away, too.
          if (news.flat().some((line) => says(line, 'fileRefused')))
            return { holds: false, actual: 'the page complains of it' };
          if (recording?.writes('done').length) return { holds: true, actual: 'it was sent to the server' };
          if (news.every((lines) => lines.length > 0)) return { holds: true, actual: 'the page shows it' };
          const holds = await holdsFiles();
          return { holds, actual: holds ? 'the input holds it' : 'the page shows no sign of it' };
        },
      };
      step.readsBackOnce = true;
    },
  }),
};

/** The lines of the page that name a file, less that name. */
async function mentionsOf(page: Page, name: string): Promise<string[]> {
  const answers = await page.ask(await page.look(), ({ engine }) => engine.find(name, MAX_MENTIONS));
  const lines = answers.flatMap(([, found]) => found.lines).filter((line) => line.name.includes(name));
  return lines.map((line) => line.name.replaceAll(name, ''));
}

function assertAccepts(
  found: Found,
  { disabled, multiple, accept }: { disabled: boolean; multiple: boolean; accept: string },
  names: string[],
): void {
  if (disabled) throw new NotYet(`${nameOf(found)} is disabled`);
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

/** Clicks, and answers the file chooser in the browser's place. Says whether one opened. */
async function chooseFiles(step: Step, found: Found, files: string[]): Promise<boolean> {
  const { page } = step;
  const { session } = found.frame.world;
  let chooser: { backendNodeId?: number; mode: string } | undefined;
  const stopListening = session.on('Page.fileChooserOpened', (event) => {
    chooser = event;
  });
  page.tab.expectsFileChooser = true;
  try {
    await page.tab.wait(() => session.send('Page.setInterceptFileChooserDialog', { enabled: true }), page.deadline);
    await step.mouse.click(found);
    const opened = await page.deadline.within(CHOOSER_MS).poll(async () => chooser, 10);
    if (!opened?.backendNodeId) return false;
    if (files.length > 1 && opened.mode === 'selectSingle') throw oneFileOnly(found);
    await step.open();
    await page.tab.wait(
      () => session.send('DOM.setFileInputFiles', { files, backendNodeId: opened.backendNodeId }),
      page.deadline,
    );
    return true;
  } finally {
    stopListening();
    page.tab.expectsFileChooser = false;
    unawaited(session.send('Page.setInterceptFileChooserDialog', { enabled: false }));
  }
}

import { advise, flag } from '../../contracts/advice.ts';
import { orNothing, SurefootError } from '../../contracts/errors.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { quote } from '../../text/text.ts';
import { type Found, nameOf } from '../locator/locator.ts';
import type { Actor } from '../pipeline/actor.ts';
import type { ActionResult } from '../pipeline/plan.ts';
import type { Page } from '../tab/page.ts';
import type { Tab } from '../tab/tab.ts';
import type { ActionKind } from './kind.ts';

const REPORT_MS = 700;

export const download: ActionKind = {
  name: 'download',
  help: 'Click an element, and save the file that it gives',
  operands: ['TARGET'],
  operandFlag: {
    name: 'output',
    operand: 'PATH',
    help: 'a file or a folder; by default the current folder, under a name that is free',
  },
  plan: ({ on, value }) => ({
    looks: true,
    saves: value || '.',
    async resolve(actor) {
      const path = await actor.hooks.files.writable(value || '.');
      const found = await actor.locate(on);
      return { summary: `clicked ${nameOf(found)}`, found, use: 'press', send: () => clickAndKeep(actor, found, path) };
    },
  }),
};

async function clickAndKeep(actor: Actor, found: Found, path: string): Promise<ActionResult> {
  const { page } = actor;
  const { tabs, deadline } = page;
  const home = page.tab;
  await tabs.inTime(tabs.browser.captureDownloads(true), deadline);
  try {
    await tabs.inTime(Promise.resolve(actor.hooks.saveFiles?.(true)), deadline);
    const earlier = tabs.downloads.length;
    await actor.mouse.click(found);
    const patience = deadline.reserving(REPORT_MS);
    const isHopeless = () =>
      actor.recording?.wasFenced ||
      actor.recording?.requests.some(({ exchange: { status = 0 } }) => status >= 400) ||
      page.hasDialog;
    let viewer: Tab | undefined;
    await patience.poll(async () => {
      if (tabs.downloads.length > earlier || isHopeless()) return true;
      if (!viewer && !tabs.isEmpty && page.tab !== home && (await saveShownFile(page))) viewer = page.tab;
    }, 10);
    const [file] = tabs.downloads.splice(earlier, 1);
    if (!file)
      throw new SurefootError('failed', 'no download began', { next: 'See above for what the click did instead.' });

    const name = quote(file.name);
    if (!(await patience.allows(file.finished))) {
      tabs.keepLater(file);
      throw new SurefootError('timeout', `${name} was still downloading`, {
        next: advise`Give it longer with ${flag('timeout')}.`,
      });
    }
    if (!(await file.finished)) {
      const [why, next] = file.lackedRoom?.()
        ? [": the disk that holds Surefoot's home is full", 'Free some space there.']
        : ['', 'Try again.'];
      throw new SurefootError('failed', `the download of ${name} broke off${why}`, { next });
    }
    const kept = await file.keep(path);
    if (viewer) await tabs.close({ handle: viewer }, deadline);
    return {
      facts: [{ kind: 'download', fate: 'done', path: kept.path, bytes: kept.bytes, asked: true }],
      readBack: { expected: 'a whole file', read: async () => ({ holds: true, actual: 'a whole file' }) },
    };
  } finally {
    unawaited(Promise.all([tabs.browser.captureDownloads(false), actor.hooks.saveFiles?.(false)]));
  }
}

/** A file that the page has made itself comes by no request, and Chrome shows it in a new tab. */
async function saveShownFile(page: Page): Promise<boolean> {
  const { destination, documents } = page.tab.navigation;
  if (destination || documents === 0) return false;
  return (
    (await page
      .top()
      .then(({ engine }) => engine.saveDocument())
      .catch(orNothing)) === true
  );
}

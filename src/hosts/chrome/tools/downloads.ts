import { z } from 'zod';
import { outOfTime } from '../../../contracts/deadline.ts';
import type { Fact } from '../../../contracts/facts.ts';
import { type Outcome, outcomeOf } from '../../../contracts/verdicts.ts';
import { plural, quote, shorten } from '../../../text/text.ts';
import { resultOfOutcome } from '../../../tools/reply.ts';
import { defineTool, type ToolContext } from '../../../tools/tool.ts';
import { showUrl } from '../../../values/urls.ts';
import { nameOfPath } from '../files.ts';
import { answered, checkAddress, isWithin, limitSchema, listing, MAX_SCANNED, webAddressSchema } from './records.ts';

const SAVE_MS = 60_000;

export const browserDownloads = defineTool({
  id: 'browser_downloads',
  description: "List the user's downloads, or save a URL to their downloads folder. Not for reading a file or a page.",
  parameters: z.discriminatedUnion('do', [
    z.strictObject({
      do: z.literal('list'),
      query: z.string().max(200).optional().describe('words of the name or address'),
      limit: limitSchema,
    }),
    z.strictObject({ do: z.literal('save'), url: webAddressSchema }),
  ]),
  pack: 'browser-data',
  risk: 'dangerous',
  permissions: ['downloads'],
  timeoutMs: (input) => (input.do === 'save' ? SAVE_MS : undefined),
  commands: [],

  async execute(input, context) {
    if (input.do === 'save') return resultOfOutcome(await save(new URL(input.url).href, context));
    await context.permit({ action: 'downloads list' });
    const query = input.query?.match(/\S+/g) ?? [];
    const items = await answered(
      context,
      chrome.downloads.search({ query, orderBy: ['-startTime'], limit: MAX_SCANNED }),
    );
    const downloads = items
      .filter(({ url, finalUrl }) => isWithin(context, url) && isWithin(context, finalUrl))
      .map((item) => ({ name: nameOf(item), url: showUrl(item.url), state: item.state, started: item.startTime }));
    return listing(
      'downloads',
      downloads,
      (each) => `${each.started} ${each.state} ${quote(each.name)} ${each.url}`,
      input.limit,
    );
  },
});

/** The folder is left out, since it names the user. */
const nameOf = ({ filename }: chrome.downloads.DownloadItem) => shorten(nameOfPath(filename), 100);

async function save(url: string, context: ToolContext): Promise<Outcome> {
  const { deadline, objection, permit } = context;
  const shown = showUrl(url);
  checkAddress(context, url);
  await permit({
    action: 'downloads save',
    url,
    danger: { subject: `downloading ${shown}`, does: 'save a file on this computer' },
  });
  if (deadline.passed) throw outOfTime();
  const patience = deadline.reserving(2000);
  const starting = chrome.downloads.download({ url, conflictAction: 'uniquify' });
  const ended = async () => {
    const [item] = await chrome.downloads.search({ id: await starting });
    return item && (item.state !== 'in_progress' || objection(item.finalUrl)) ? item : undefined;
  };
  const item = (await patience.allows(starting)) ? await patience.poll(ended, 100) : undefined;
  if (!item) {
    return outcomeOf('unknown', `the download of ${shown} has not finished`, {
      next: 'Do not save it again. List the downloads later: the browser may be asking the user about it.',
    });
  }
  // Chrome follows a redirect without asking us.
  const why = objection(item.finalUrl);
  if (why) {
    await answered(context, discard(item.id));
    const facts = [failure(`it redirects to an address that ${why}`)];
    return outcomeOf('unmet', `the download of ${shown} was discarded`, { facts, next: 'Do not try another way.' });
  }
  return item.state === 'complete'
    ? outcomeOf('verified', `saved ${quote(nameOf(item))} (${plural(item.fileSize, 'byte')}) from ${shown}`)
    : outcomeOf('unmet', `the download of ${shown} failed`, { facts: [failure(`the browser says ${item.error}`)] });
}

async function discard(id: number): Promise<void> {
  await chrome.downloads.cancel(id);
  const [item] = await chrome.downloads.search({ id });
  if (item?.state === 'complete') await chrome.downloads.removeFile(id);
}

function failure(message: string): Fact {
  return { kind: 'error', code: 'failed', message };
}

import { z } from 'zod';
import { SurefootError } from '../../../contracts/errors.ts';
import { outcomeOf } from '../../../contracts/verdicts.ts';
import { quote, shorten } from '../../../text/text.ts';
import { resultOfOutcome } from '../../../tools/reply.ts';
import { defineTool, type Result, type ToolContext } from '../../../tools/tool.ts';
import { showUrl } from '../../../values/urls.ts';
import { answered, checkAddress, isWithin, limitSchema, listing, webAddressSchema } from './records.ts';

export const browserBookmarks = defineTool({
  id: 'browser_bookmarks',
  description: "Search the user's bookmarks, or add one. Not for opening a page.",
  parameters: z.discriminatedUnion('do', [
    z.strictObject({
      do: z.literal('search'),
      query: z.string().max(200).optional().describe('words of the title or address'),
      limit: limitSchema,
    }),
    z.strictObject({ do: z.literal('add'), url: webAddressSchema, title: z.string().min(1).max(200) }),
  ]),
  pack: 'browser-data',
  risk: 'act',
  permissions: ['bookmarks'],
  commands: [],

  async execute(input, context) {
    if (input.do === 'add') return add(new URL(input.url).href, input.title, context);
    await context.permit({ action: 'bookmarks search' });
    const bookmarks = (await answered(context, chrome.bookmarks.search(input.query || {})))
      .filter(({ url }) => isWithin(context, url))
      .map(({ title, url = '' }) => ({ title: shorten(title, 100), url: showUrl(url) }));
    return listing('bookmarks', bookmarks, ({ title, url }) => `${quote(title)} ${url}`, input.limit);
  },
});

async function add(url: string, title: string, context: ToolContext): Promise<Result> {
  checkAddress(context, url);
  await context.permit({ action: 'bookmarks add', url });
  const find = async () => (await answered(context, chrome.bookmarks.search({ url })))[0];
  const earlier = await find();
  if (!earlier) await answered(context, chrome.bookmarks.create({ url, title }));
  const bookmark = earlier ?? (await find());
  if (!bookmark) throw new SurefootError('failed', `the browser kept no bookmark of ${showUrl(url)}`);
  const summary = `${showUrl(url)} ${earlier ? 'was already' : 'is'} bookmarked as ${quote(bookmark.title, 100)}`;
  return resultOfOutcome(outcomeOf('verified', summary));
}

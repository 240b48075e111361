import { z } from 'zod';
import { quote, shorten } from '../../../text/text.ts';
import { defineTool } from '../../../tools/tool.ts';
import { showUrl } from '../../../values/urls.ts';
import { answered, isWithin, limitSchema, listing, MAX_SCANNED } from './records.ts';

const DAY_MS = 86_400_000;

export const browserHistory = defineTool({
  id: 'browser_history',
  description: 'Search the pages that the user has visited, latest first. Not for going back in a tab, or for the web.',
  parameters: z.strictObject({
    query: z.string().max(200).optional().describe('words of the title or address'),
    days: z.int().min(1).max(3650).optional().describe('only the last so many days'),
    limit: limitSchema,
  }),
  pack: 'browser-data',
  risk: 'read',
  permissions: ['history'],
  commands: [],

  async execute({ query = '', days, limit }, context) {
    await context.permit({ action: 'history search' });
    const startTime = days ? Date.now() - days * DAY_MS : 0;
    const items = await answered(context, chrome.history.search({ text: query, startTime, maxResults: MAX_SCANNED }));
    const pages = items
      .filter(({ url }) => isWithin(context, url))
      .map(({ title = '', url = '', lastVisitTime = 0 }) => ({
        title: shorten(title, 100),
        url: showUrl(url),
        visited: new Date(lastVisitTime).toISOString(),
      }));
    return listing('pages', pages, ({ title, url, visited }) => `${visited} ${quote(title)} ${url}`, limit);
  },
});

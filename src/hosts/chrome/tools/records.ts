// What the tools for the browser's own records share.
import { z } from 'zod';
import { SurefootError } from '../../../contracts/errors.ts';
import type { Result, ToolContext } from '../../../tools/tool.ts';
import { showUrl } from '../../../values/urls.ts';

/** How many records Chrome is asked for, since the site lists may strike out any number of them. */
export const MAX_SCANNED = 1000;

export const limitSchema = z.int().min(1).max(50).optional().describe('the most to list (default 20)');
export const webAddressSchema = z.url({ protocol: /^https?$/, error: 'must be an http(s) URL' }).max(8192);

export const answered = <T>({ deadline }: ToolContext, call: Promise<T>) =>
  deadline.race(call, () => new SurefootError('timeout', 'the browser did not answer in time'));

/** Only the web's pages count: an address such as `file:` or `javascript:` is outside what the site lists can judge. */
export const isWithin = ({ objection }: ToolContext, url = '') =>
  /^(blob:)?https?:/.test(url) && !objection(url.replace(/^blob:/, ''));

export function checkAddress({ objection }: ToolContext, url: string): void {
  const why = objection(url);
  if (why) throw new SurefootError('refused', `${showUrl(url)} ${why}`, { next: 'Do not try another way.' });
}

/** Blocked entries are not counted, since the count would reveal whether a search matched one. */
export function listing<T>(name: string, found: T[], lineOf: (record: T) => string, limit = 20): Result {
  const shown = found.slice(0, limit);
  const more = found.length > limit;
  const lines = [...shown.map(lineOf), ...(more ? ['… and more: narrow the query, or raise the limit'] : [])];
  return { exit: 0, lines: lines.length > 0 ? lines : [`no ${name} found`], data: { [name]: shown, more } };
}

// A page as a reply shows it: a heading, its snapshot, and what those amount to.
import type { Fact } from '../../contracts/facts.ts';
import { quote, shorten } from '../../text/text.ts';
import { fragmentBeyond, showUrl } from '../../values/urls.ts';
import { challengeIn } from '../settle/challenge.ts';
import type { Page } from '../tab/page.ts';
import { signInOf } from './sign-in.ts';
import type { Shown } from './snapshot.ts';

const MAX_TITLE_CHARS = 120;

/** The heading's address is relative if `from` has the same origin, and left out if it is `known`. */
export async function describePage(
  page: Page,
  { lines }: Shown,
  { from, known }: { from?: string; known?: string | undefined } = {},
): Promise<{ heading: string; facts: Fact[] }> {
  const { url, status, showsOwnPage } = page.tab.navigation;
  const about = await (await page.top()).engine.about();
  const title = showsOwnPage ? '' : shorten(about.title, MAX_TITLE_CHARS);
  const address = showUrl(url || 'about:blank', from);
  const path = url !== known && /^https?:/.test(url) ? new URL(url).pathname : undefined;
  return {
    heading: [
      'page',
      ...(title ? [quote(title)] : []),
      ...(url === known ? [] : [fragmentBeyond(url, known ?? from) ?? address]),
      ...(status && status !== 200 ? [`(HTTP ${status})`] : []),
    ].join(' '),
    facts: [
      { kind: 'page', url: address, title, status, signIn: signInOf({ path, title, status }, lines) },
      ...challengeIn(lines, title),
    ],
  };
}

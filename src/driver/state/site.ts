import { type Advice, advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Page } from '../tab/page.ts';

/** Only a page from the web has cookies and storage of its own. */
export function webOriginOf(url: string): string | undefined {
  return /^https?:/i.test(url) && URL.canParse(url) ? new URL(url).origin : undefined;
}

export function allowedOrigin({ tabs }: Page, origin: string): string {
  tabs.fence.check(origin);
  return origin;
}

/** `otherwise` says how the command can do without a page. */
export function currentOrigin(page: Page, otherwise?: Advice): string {
  const origin = webOriginOf(page.tab.navigation.url);
  if (origin) return allowedOrigin(page, origin);
  throw new SurefootError('refused', 'no web page is open', {
    next: advise`Run ${command('open URL')}${otherwise ? advise`, or ${otherwise}` : ''}.`,
  });
}

// Whether a site's message is good news or bad, by its words. Markup and colour say more, where there are any.

import { says } from './match.ts';

/** A text that has words of both kinds, such as "Saved, but no mail could be sent", refuses nothing. */
export function toneOfWords(text: string): 'complaint' | 'success' | 'neutral' {
  const [complains, succeeds] = [says(text, 'complaint'), says(text, 'success')];
  return complains === succeeds ? 'neutral' : complains ? 'complaint' : 'success';
}

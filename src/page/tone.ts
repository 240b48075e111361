// Whether a site's message is good news or bad, by its words. Markup and colour say more, where there are any.

import type { PageMessage } from '../contracts/display.ts';
import { says } from '../lexicon/match.ts';

/** A text that has words of both kinds, such as "Saved, but no mail could be sent", refuses nothing. */
export function toneOfWords(text: string): PageMessage['tone'] {
  const [complains, succeeds] = [says(text, 'complaint'), says(text, 'success')];
  return complains === succeeds ? 'neutral' : complains ? 'complaint' : 'success';
}

export function isRed(colour: string): boolean {
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.startsWith('rgb')
    ? (colour.match(/[\d.]+/g) ?? []).map(Number)
    : [];
  return alpha > 0 && red > 110 && green < red * 0.45 && blue < red * 0.5 && green - blue < 45;
}

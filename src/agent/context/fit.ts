import { tokensOf } from '../../contracts/lines.ts';
import { UNTRUSTED } from '../../tools/for-models.ts';

const CUT = '… cut to fit; read a smaller part, or use find';
/** A smaller budget has no room for the note that says the text was cut. */
export const MIN_FIT = 40;

/** The start of a text, in about so many tokens. A cut inside untrusted text leaves it closed. */
export function fit(text: string, tokens: number): string {
  if (tokensOf(text) <= Math.max(tokens, MIN_FIT)) return text;
  const room = Math.max(tokens, MIN_FIT) - tokensOf(`${UNTRUSTED.close} ${CUT}`);
  let start = text;
  while (tokensOf(start) > room) start = start.slice(0, Math.floor((start.length * room * 0.97) / tokensOf(start)));
  start = start.replace(/[\ud800-\udbff]$/, '');
  const isOpen = start.lastIndexOf(UNTRUSTED.open) > start.lastIndexOf(UNTRUSTED.close);
  return [start, ...(isOpen ? [UNTRUSTED.close] : []), CUT].join('\n');
}

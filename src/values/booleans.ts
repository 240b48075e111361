// Spreadsheets' words for TRUE and FALSE, and people's for yes and no.
import { fold, phrasesOf } from '../lexicon/match.ts';

/** Marks, and the words of languages that the lexicon has no file for. */
const OTHERS = {
  yes: 'x ✓ ✔ ☑ ☒ ✅ ano áno pravda igen igaz da sand sant sann kyllä tosi ναι так כן',
  no: '☐ ne nepravda nem hamis nu nej nei falsk falskt usann ei epätosi όχι ні לא',
};
const ANSWERS = new Map(
  (['yes', 'no'] as const).flatMap((answer) =>
    [...phrasesOf(answer).split('|'), ...OTHERS[answer].split(' ')].map((word) => [word, answer] as const),
  ),
);

/** Missing for a word that is neither, such as `n/a` or `maybe`. */
export function yesOrNo(text: string): 'yes' | 'no' | undefined {
  const word = fold(text)
    .trim()
    .replace(/\ufe0f|[.!]$/g, '');
  const [, digit] = /^([01])([.,]0+)?$/.exec(word) ?? [];
  if (digit) return digit === '1' ? 'yes' : 'no';
  return ANSWERS.get(word);
}

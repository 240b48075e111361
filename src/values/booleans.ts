// Spreadsheets' words for TRUE and FALSE, and people's for yes and no.
import { fold, phrasesOf } from '../lexicon/match.ts';
import { OTHER_ANSWERS } from '../lexicon/other-answers.ts';

const ANSWERS = new Map(
  (['yes', 'no'] as const).flatMap((answer) =>
    [...phrasesOf(answer).split('|'), ...OTHER_ANSWERS[answer].split(' ')].map((word) => [word, answer] as const),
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

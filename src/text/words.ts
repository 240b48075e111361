// Finds a value by its words, whatever stands between them. A pattern with Unicode properties takes tens of
// milliseconds to compile, so these name their letters by range.

/** Letters and digits of the scripts that put spaces between words. */
export const SPACED = '0-9a-z\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u058f';
const LETTERS = `${SPACED}\\u0590-\\u1fff\\u3040-\\ud7ff`;
const WORD = new RegExp(`[${LETTERS}]+`, 'gi');
/** A list cuts a long text short, so only its start is looked for. */
const MAX_WORDS = 8;
const MAX_CHARS = 300;

export const NO_LETTER = `[^${LETTERS}]`;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/** The source of a pattern for the start of a value, with `gap` between its words. `isCut` if that ends inside a word. */
export function startOf(value: string, gap: string): { source: string; isCut: boolean } {
  const words: string[] = value.slice(0, MAX_CHARS).match(WORD) ?? [];
  return {
    source: words.slice(0, MAX_WORDS).join(gap) || '(?!)',
    isCut: value.length > MAX_CHARS && words.length <= MAX_WORDS,
  };
}

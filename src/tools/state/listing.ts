export const MAX_REPLY_CHARS = 20_000;

/** The first entries, as many as `lineOf` fits into `maxChars`. */
export function fitting<T>(entries: T[], lineOf: (entry: T) => string, maxChars = MAX_REPLY_CHARS): T[] {
  let chars = 0;
  const end = entries.findIndex((entry) => {
    chars += lineOf(entry).length + 1;
    return chars > maxChars;
  });
  return end < 0 ? entries : entries.slice(0, end);
}

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];

/** The month, from 1, that a word names in full or in short, in the page's language or a common one. */
export function monthIn(word: string, language = ''): number | undefined {
  const wanted = word.toLowerCase().replace(/\.$/, '');
  if (wanted.length < 3) return undefined;
  for (const locale of [...(/^[a-z]{2,3}(-[A-Z]{2})?$/.test(language) ? [language] : []), ...LANGUAGES]) {
    const format = new Intl.DateTimeFormat(locale, { month: 'long' });
    const names = Array.from({ length: 12 }, (_, month) => format.format(new Date(2000, month, 15)).toLowerCase());
    const matches = names.filter((name) => name.startsWith(wanted));
    if (matches.length === 1) return names.indexOf(matches[0] as string) + 1;
  }
  return undefined;
}

import { LANGUAGES } from './languages/index.ts';

/** In the other languages, a month's first letters are too often a word of their own, such as Polish "list". */
const SHORTENED_IN = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];

const namesByLocale = new Map<string, string[]>();

function monthNames(locale: string): string[] {
  const known = namesByLocale.get(locale);
  if (known) return known;
  const format = new Intl.DateTimeFormat(locale, { month: 'long' });
  const names = Array.from({ length: 12 }, (_, month) => format.format(new Date(2000, month, 15)).toLowerCase());
  namesByLocale.set(locale, names);
  return names;
}

/** The month, from 1, that a word names in full or in short, in the page's language or one of the lexicon's. */
export function monthIn(word: string, language = ''): number | undefined {
  const wanted = word.toLowerCase().replace(/\.$/, '');
  if (wanted.length < 3) return undefined;
  const shortening = [...(/^[a-z]{2,3}(-[A-Z]{2})?$/.test(language) ? [language] : []), ...SHORTENED_IN];
  for (const locale of [...shortening, ...LANGUAGES.map(({ tag }) => tag)]) {
    const names = monthNames(locale);
    const fitting = names.filter((name) => (shortening.includes(locale) ? name.startsWith(wanted) : name === wanted));
    if (fitting.length === 1) return names.indexOf(fitting[0] as string) + 1;
  }
  return undefined;
}

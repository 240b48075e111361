// The one way in which each type of parameter is written, between a file and a page. An empty value is '' for all.
import type { Parameter } from './rows.ts';

export const isNumber = (value: string): boolean => /^-?\d+(\.\d+)?$/.test(value);

/** `Date` takes the 31st of February for a day in March. */
export const isDate = (value: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(value) && new Date(value).toJSON()?.startsWith(value) === true;

/** A time on the clock, in no zone: `2031-03-14T09:30`, with seconds where they are not zero. */
export const isDateTime = (value: string): boolean =>
  /^.{10}T([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?$/.test(value) && isDate(value.slice(0, 10));

/** Spreadsheets' words for TRUE and FALSE, and people's for yes and no. None means the opposite in another language. */
const WORDS = {
  yes: `yes y true t on x ✓ ✔ ☑ ☒ ✅ ja j wahr waar oui vrai sí si sì verdadero vero sim verdadeiro tak prawda ano áno
    pravda igen igaz da sand sant sann kyllä tosi evet doğru ναι да истина так 是 是的 真 はい 예 네 نعم כן हाँ ya`,
  no: `no n false f off ☐ nein falsch nee onwaar non faux falso não nao nie fałsz ne nepravda nem hamis nu nej nei falsk
    falskt usann ei epätosi hayır yanlış όχι нет ложь ні 否 不 不是 假 いいえ 偽 아니요 아니오 لا לא नहीं tidak`,
};
const ANSWERS = new Map(
  (['yes', 'no'] as const).flatMap((answer) => WORDS[answer].split(/\s+/).map((word) => [word, answer] as const)),
);

/** Missing for a word that is neither, such as `n/a` or `maybe`. */
export function yesOrNo(text: string): 'yes' | 'no' | undefined {
  const word = text
    .normalize('NFKC')
    .trim()
    .replace(/\ufe0f|[.!]$/g, '');
  const [, digit] = /^([01])([.,]0+)?$/.exec(word) ?? [];
  if (digit) return digit === '1' ? 'yes' : 'no';
  return ANSWERS.get(word.toLowerCase()) ?? ANSWERS.get(word.toLocaleLowerCase('tr'));
}

/** A list is a JSON array of its items, so that an item may hold any separator. */
export const listOf = (items: string[]): string => (items.length > 0 ? JSON.stringify(items) : '');
export const itemsOf = (list: string): string[] => (list ? JSON.parse(list) : []);

/** The comma comes last, since an item is likeliest to hold one. */
const SEPARATORS = ['\n', ';', '；', '|', '、', '，', ','];

/** What parts the items in a column's cells. */
export const separatorIn = (cells: string[]): string =>
  SEPARATORS.find((separator) => cells.some((cell) => cell.trim().includes(separator))) ?? ',';

/** Reads a cell that has its items between separators, or as a JSON array. */
export function readList(cell: string, separator = separatorIn([cell])): string {
  const items = (arrayIn(cell) ?? cell.split(separator)).map((item) => item.trim());
  return listOf([...new Set(items.filter(Boolean))]);
}

function arrayIn(cell: string): string[] | undefined {
  try {
    const parsed: unknown = JSON.parse(cell);
    return Array.isArray(parsed) && parsed.every((item) => typeof item !== 'object') ? parsed.map(String) : undefined;
  } catch {
    return undefined;
  }
}

const READERS: Record<Parameter['type'], (text: string) => string | undefined> = {
  text: (text) => text,
  number: (text) => (isNumber(text) ? text : undefined),
  date: (text) => (isDate(text) ? text : undefined),
  datetime(text) {
    const value = text.replace(' ', 'T').replace(/(?<=T\d\d:\d\d):00$/, '');
    return isDateTime(value) ? value : undefined;
  },
  boolean: yesOrNo,
  list: (text) => readList(text),
};

/** A value that was given by itself, as on the command line. Missing if it is not of its type. */
export const readValue = (type: Parameter['type'], text: string): string | undefined => text && READERS[type](text);

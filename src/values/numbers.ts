// Numbers stay text throughout, so that no digit is lost.
import { tidy } from '../text/text.ts';

/** A sign, a currency and a short unit may surround a number. */
const NUMBER = /^([-−+]?)(?:\p{Sc}|[A-Z]{3})?\s?([-−]?)([.,]?\d(?:[\d.,'’ ]*\d)?)[.,]?\s?(?:\p{Sc}|%|\p{L}{1,4}\.?)?$/u;

export const isNumber = (value: string): boolean => /^-?\d+(\.\d+)?$/.test(value);

/** A number in JavaScript's notation, without an exponent or idle zeros. */
export function plainNumber(number: string): string {
  const [, sign, whole = '', fraction = '', exponent = '0'] = /^(-?)(\d*)\.?(\d*)(?:e(.+))?$/i.exec(number) ?? [];
  const point = whole.length + Number(exponent);
  const digits = '0'.repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, '0');
  const before = digits.slice(0, Math.max(0, point)).replace(/^0+/, '') || '0';
  const after = digits.slice(Math.max(0, point)).replace(/0+$/, '');
  const size = after ? `${before}.${after}` : before;
  return size === '0' ? size : sign + size;
}

function usesDecimalComma(language: string | undefined): boolean {
  return /^[a-z]{2,3}(-[A-Z]{2})?$/.test(language ?? '') && (1.5).toLocaleString(language) === '1,5';
}

/** The number that a text writes, in plain notation, without rounding it. `language` decides only 1,250 and 1.250. */
export function numberIn(text: string, language?: string): string | undefined {
  const [, sign, innerSign, digits] = NUMBER.exec(tidy(text)) ?? [];
  if (digits === undefined) return undefined;
  const marks = digits.match(/[.,]/g) ?? [];
  const last = marks.at(-1);
  const couldGroup = /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits);
  const isDecimal = couldGroup
    ? (last === ',') === usesDecimalComma(language)
    : marks.filter((mark) => mark === last).length === 1;
  const point = last && isDecimal ? digits.lastIndexOf(last) : digits.length;
  const [whole, fraction] = [digits.slice(0, point), digits.slice(point + 1)];
  if (!/^(\d*|\d{1,3}([.,'’ ]\d{2,3})*[.,'’ ]\d{3})$/.test(whole) || !/^\d*$/.test(fraction)) return undefined;
  return plainNumber(`${/[-−]/.test(`${sign}${innerSign}`) ? '-' : ''}${whole.replace(/\D/g, '')}.${fraction}`);
}

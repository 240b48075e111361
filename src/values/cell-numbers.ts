// A number in a table's cell, with each reading that its neighbours may choose from.
import { plainNumber } from './numbers.ts';

export interface WrittenNumber {
  /** Its value with either decimal mark, where it has one. */
  readings: { point?: string | undefined; comma?: string | undefined };
  /** A currency, a unit or a percent sign. */
  unit: string;
}

const MAX_CHARS = 100;
const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));
const CURRENCY_SIGN = /^([A-Z]{0,3}\p{Sc}|kr\.?|zł|Kč|Ft|Fr\.?|Rs\.?|円|元)$/u;
const PARTS =
  /^([-+(]?) ?([^\d.,\s()+-]+\.?(?= )|[^\d.,\s()+-]*) ?([-+(]?)([.,]?\d(?:[\d.,' ]*\d)?\.?(?:e[-+]?\d{1,2})?)([-)]?) ?([^\d\s()+-]*)([-)]?)$/iu;

const digitsWith = (decimal: string, group: string) =>
  new RegExp(
    // Indian grouping has twos before the last three.
    `^(\\d*|[1-9]\\d{0,2}(?:[${group}' ]\\d{3})+|[1-9]\\d?(?:,\\d\\d)+,\\d{3})(?:[${decimal}](\\d*))?(e.+)?$`,
    'i',
  );
const [WITH_POINT, WITH_COMMA] = [digitsWith('.', ','), digitsWith(',', '.')];

/** Any other unit than a currency counts only if the header names it too. */
export function readNumber(cell: string, header = ''): WrittenNumber | undefined {
  if (cell.length > MAX_CHARS || /\p{No}/u.test(cell)) return undefined;
  const text = cell.normalize('NFKC').replace(/[−–]/g, '-').replaceAll('’', "'");
  const [, outer, before, inner, digits, closing, after, last] = PARTS.exec(text) ?? [];
  const signs = `${outer}${inner}${closing}${last}`;
  const unit = before || after || '';
  if (!digits || (before && after) || !['', '+', '-', '()'].includes(signs) || !isUnit(unit, header)) return undefined;
  const read = (pattern: RegExp) => {
    const [, whole, fraction, exponent = ''] = pattern.exec(digits) ?? [];
    if (whole === undefined) return undefined;
    const sign = signs === '-' || signs === '()' ? '-' : '';
    // Zeros before a whole number are there on purpose.
    if (/^0\d+$/.test(digits) && !sign) return digits;
    return withoutNoise(plainNumber(`${sign}${whole.replace(/\D/g, '')}.${fraction ?? ''}${exponent}`));
  };
  const readings = { point: read(WITH_POINT), comma: read(WITH_COMMA) };
  return (readings.point ?? readings.comma) ? { readings, unit } : undefined;
}

const isUnit = (unit: string, header: string) =>
  ['', '%'].includes(unit) ||
  CURRENCY_SIGN.test(unit) ||
  CURRENCY_CODES.has(unit) ||
  header
    .toLowerCase()
    .split(/[\s_()[\]]+/)
    .includes(unit.toLowerCase());

/** Programs print 0.1 + 0.2 as 0.30000000000000004. Only a fraction of just that look is rounded. */
function withoutNoise(number: string): string {
  const digits = number.replace(/^[-0.]+|\./g, '').length;
  if (digits < 16 || digits > 17 || !/\.\d*(0{6}|9{6})\d\d?$/.test(number)) return number;
  return plainNumber(Number(number).toPrecision(15));
}

/** A spreadsheet shows a number of 12 digits or more as 1.23457E+15, and saves only what it shows. */
export function isRounded(cell: string): boolean {
  const [, fraction = '', exponent] = /^-?\d(?:[.,](\d+))?e\+(\d+)$/i.exec(cell) ?? [];
  return Number(exponent) >= 11 && fraction.length < Number(exponent);
}

// The ways in which a site may write a value, as in `{{limit|1,234.00}}`.
import { isDate, isDateTime } from '../values/days.ts';
import { isNumber } from '../values/numbers.ts';

/** A number's form is 1234 as the site would write it: `1,234.00`, `1.234,0`, `1234`. */
const NUMBER_FORM = /^1([,.' ]?)234(?:([.,])(\d+))?$/;
const DATE_PART = /yyyy|M{1,4}|dd?|HH?|hh?|mm|ss|\ba\b/g;

export const isNumberForm = (form: string): boolean => NUMBER_FORM.test(form);

export function isForm(form: string): boolean {
  return form === 'url' || form === 'query' || NUMBER_FORM.test(form) || /yyyy|mm/.test(form);
}

export function inForm(value: string, form: string | undefined): string {
  if (!form) return value;
  if (form === 'url') return encodeURIComponent(value.toWellFormed());
  if (form === 'query') return String(new URLSearchParams({ '': value })).slice(1);
  return NUMBER_FORM.test(form) ? asNumber(value, form) : asDate(value, form);
}

/** It pads and never rounds: a site that rounds has not stored what the row says. */
function asNumber(value: string, form: string): string {
  if (!isNumber(value)) return value;
  const [, group = '', point = group === '.' ? ',' : '.', decimals = ''] = NUMBER_FORM.exec(form) ?? [];
  const [whole = '', fraction = ''] = value.split('.');
  const digits = fraction.replace(/0+$/, '').padEnd(decimals.length, '0');
  return whole.replace(/\B(?=(\d{3})+$)/g, group) + (digits && point + digits);
}

/** Seconds are never dropped from a time, as decimals are not from a number. */
function asDate(value: string, form: string): string {
  if (!isDate(value) && !isDateTime(value)) return value;
  const [yyyy = '', MM = '', dd = '', HH = '00', minutes = '00', ss = '00'] = value.split(/[-T:]/);
  const h = String(Number(HH) % 12 || 12);
  const mm = ss === '00' || form.includes('ss') ? minutes : `${minutes}:${ss}`;
  const time = { HH, H: String(Number(HH)), h, hh: h.padStart(2, '0'), mm, ss, a: Number(HH) < 12 ? 'AM' : 'PM' };
  const MMMM = new Date(2000, Number(MM) - 1, 15).toLocaleString('en', { month: 'long' });
  const [M, d, MMM] = [String(Number(MM)), String(Number(dd)), MMMM.slice(0, 3)];
  const parts: Record<string, string> = { yyyy, M, MM, MMM, MMMM, d, dd, ...time };
  return form.replace(DATE_PART, (part) => parts[part] as string);
}

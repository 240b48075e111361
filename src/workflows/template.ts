// A text with places for a row's values: `{{name}}`, or `{{name|FORM}}` for a value in another form.
import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../contracts/text.ts';

export const PARAMETER_NAME = /^[\p{L}_][\p{L}\d_-]{0,63}$/u;
/** `\{{` is two braces. */
const PLACE = /\\\{\{|\{\{\s*([^{}|]*?)\s*(?:\|([^{}]*))?\}\}/g;
/** A number's form is 1234.5 as the site would write it: `1,234.50`, `1.234,5`, `1234`. */
const NUMBER_FORM = /^1([,.' ]?)234(?:([.,])(\d+))?$/;
const DATE_PART = /yyyy|M{1,4}|dd?/g;

export const literal = (text: string) => text.replaceAll('{{', '\\{{');
export const place = (name: string, form?: string) => `{{${name}${form ? `|${form}` : ''}}}`;

export function placesIn(template: string): { name: string; form: string | undefined }[] {
  return [...template.matchAll(PLACE)].flatMap(([, name, form]) => (name === undefined ? [] : { name, form }));
}

export function isForm(form: string): boolean {
  return form === 'url' || NUMBER_FORM.test(form) || /yyyy/.test(form);
}

/** One pass, so that a value which looks like a place stays text. `guard` gets the text before each value. */
export function fillIn(
  template: string,
  values: Record<string, string>,
  guard = (value: string, _before: string) => value,
): string {
  return template.replace(PLACE, (_, name: string | undefined, form: string | undefined, at: number) =>
    name === undefined ? '{{' : guard(inForm(values[name] ?? '', form), template.slice(0, at)),
  );
}

/** In a target, a value can neither end its quotes nor add a step. */
export function fillInTarget(template: string, values: Record<string, string>): string {
  return fillIn(template, values, (value, before) => {
    const isQuoted = (before.replace(/\\./g, '').match(/"/g)?.length ?? 0) % 2 === 1;
    if (isQuoted) return value.replace(/["\\]/g, '\\$&');
    if (/^(text|label)=/.test(template) ? !/>>|^["']/.test(value) : /^[\p{L}\d_-]+$/u.test(value)) return value;
    throw new SurefootError('usage', `${quote(value, 60)} cannot stand in the target ${quote(template, 120)}`, {
      next: 'Put the parameter in double quotes there.',
    });
  });
}

export function inForm(value: string, form: string | undefined): string {
  if (!form || !value) return value;
  if (form === 'url') return encodeURIComponent(value.toWellFormed());
  const number = NUMBER_FORM.exec(form);
  return number ? asNumber(value, number) : asDate(value, form);
}

/** It pads and never rounds: a site that rounds has not stored what the row says. */
function asNumber(
  value: string,
  [, group = '', point = group === '.' ? ',' : '.', decimals = '']: RegExpExecArray,
): string {
  const [, whole, fraction = ''] = /^(-?\d+)(?:\.(\d*?)0*)?$/.exec(value) ?? [];
  if (whole === undefined) return value;
  const digits = fraction.padEnd(decimals.length, '0');
  return whole.replace(/\B(?=(\d{3})+$)/g, group) + (digits && point + digits);
}

function asDate(value: string, form: string): string {
  const [, yyyy, MM, dd] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(value) ?? [];
  if (!yyyy || !MM || !dd) return value;
  const MMMM = new Date(2000, Number(MM) - 1, 15).toLocaleString('en', { month: 'long' });
  const parts: Record<string, string> = {
    yyyy,
    MM,
    dd,
    MMMM,
    MMM: MMMM.slice(0, 3),
    M: String(Number(MM)),
    d: String(Number(dd)),
  };
  return form.replace(DATE_PART, (part) => parts[part] as string);
}

// A text with placeholders for a row's values: `{{name}}`, or `{{name|FORM}}` for a value in another form.
import { SurefootError } from '../contracts/errors.ts';
import { quote, tidy } from '../text/text.ts';
import { inForm } from './forms.ts';

export type Values = Record<string, string>;

export const PARAMETER_NAME = /^[\p{L}_][\p{L}\d_-]{0,63}$/u;
/**
 * `{{{{` is a literal `{{`. A backslash could not be the escape, since a Windows path may have one just before a
 * placeholder.
 */
const PLACEHOLDER = /\{\{\{\{|\{\{([^{}|]*)(?:\|([^{}]*))?\}\}/g;
/** Matches the `>>` between a target's steps, and its quoted texts. The last quote may be unclosed. */
const TARGET_TOKEN = />>|[=(,]\s*(?<mark>["'])(?:\\.|(?!\k<mark>)[^\\])*(?<closed>\k<mark>)?/gs;

export const literal = (text: string) => text.replaceAll('{{', '{{{{');
export const placeholder = (name: string, form?: string) => `{{${name}${form ? `|${form}` : ''}}}`;

export function placeholdersIn(template: string): { name: string; form: string | undefined }[] {
  return [...template.matchAll(PLACEHOLDER)].flatMap(([, name, form]) =>
    name === undefined ? [] : { name: name.trim(), form: form?.trim() },
  );
}

export const hasPlaceholder = (template: string) => placeholdersIn(template).length > 0;
export const hasBrokenPlaceholder = (template: string) => template.replace(PLACEHOLDER, ' ').includes('{{');

/** The template's literal texts and its placeholders, alternating. */
export function partsOf(template: string): (string | { name: string; form: string | undefined })[] {
  const parts: ReturnType<typeof partsOf> = [''];
  const pieces = template.split(PLACEHOLDER);
  for (const [at, piece] of pieces.entries()) {
    if (at % 3 === 1 && piece !== undefined) parts.push({ name: piece.trim(), form: pieces[at + 1]?.trim() }, '');
    else if (at % 3 < 2) parts.push(`${parts.pop()}${piece ?? '{{'}`);
  }
  return parts;
}

/** The same, with only the name of each placeholder. */
export const piecesOf = (template: string): string[] =>
  partsOf(template).map((part) => (typeof part === 'string' ? part : part.name));

export const renamePlaceholders = (template: string, rename: (name: string) => string) =>
  template.replace(PLACEHOLDER, (whole, name?: string, form?: string) =>
    name === undefined ? whole : placeholder(rename(name.trim()), form),
  );

/**
 * It makes one pass, so that a value which looks like a placeholder stays text. `guard` may escape or refuse a value.
 */
export function fillIn(
  template: string,
  values: Values,
  guard = (value: string, _at: { name: string; before: string; after: string }) => value,
): string {
  return template.replace(PLACEHOLDER, (whole, spelt: string | undefined, form: string | undefined, at: number) => {
    if (spelt === undefined) return '{{';
    const name = spelt.trim();
    const before = template.slice(0, at).replace(PLACEHOLDER, 'x');
    return guard(inForm(values[name] ?? '', form?.trim()), { name, before, after: template.slice(at + whole.length) });
  });
}

/** A value can neither end its quotes nor add a step. Nor may it be empty, which a part of any name would match. */
export function fillInTarget(template: string, values: Values): string {
  return fillIn(template, values, (value, { name, before }) => {
    if (!tidy(value)) throw misplaced(name, value, template, 'Give it a value, or give the step an "if".');
    const tokens = [...before.matchAll(TARGET_TOKEN)];
    const { mark, closed } = tokens.at(-1)?.groups ?? {};
    const step = before.slice(tokens.findLast(([token]) => token === '>>')?.index).replace(/^(>>)?\s*/, '');
    if (mark && !closed) {
      if (!/^(xpath=|\(*\.{0,2}\/)/.test(step)) return value.replace(/\\/g, '\\\\').replaceAll(mark, `\\${mark}`);
      if (!value.includes(mark) && !value.includes('\\')) return value;
      throw misplaced(name, value, template, 'XPath cannot escape it. Use text="…" or role=… there.');
    }
    const isHarmless = /^(text|label)=/.test(step) ? !/[>"]|(^|[=(,])\s*'/.test(value) : /^[\p{L}\d_-]+$/u.test(value);
    if (isHarmless) return value;
    throw misplaced(name, value, template, 'Put the parameter in double quotes there.');
  });
}

/** Encoding cannot keep a part of a path that is empty or only dots from leading to another page. */
export function fillInAddress(template: string, values: Values): string {
  return fillIn(template, values, (value, { name, before, after }) => {
    const isSegment = /^[^?#]*\/$/.test(before) && /^([/?#]|$)/.test(after);
    if (isSegment && /^\.{0,2}$/.test(value)) throw misplaced(name, value, template, 'It would open another page.');
    return value;
  });
}

function misplaced(name: string, value: string, template: string, next: string): SurefootError {
  return new SurefootError('usage', `${name} is ${quote(value, 60)}, which cannot stand in ${quote(template, 120)}`, {
    cause: 'value-misplaced',
    about: { name },
    next,
  });
}

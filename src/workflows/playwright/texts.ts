// A template as an expression over the test's `params`.
import { isNumberForm } from '../forms.ts';
import type { Parameter } from '../rows.ts';
import { partsOf, placeholder } from '../template.ts';
import { array, call, concatenation, member, type Piece, stringLiteral } from './code.ts';

export type Parameters = Record<string, Parameter>;

export const paramCode = (name: string): string => member('params', name);

function inFormCode(code: string, form: string | undefined): string {
  if (!form) return code;
  if (form === 'url') return call('encodeURIComponent', code);
  if (form === 'query') return call('encodeQuery', code);
  return call(isNumberForm(form) ? 'formatNumber' : 'formatDate', code, stringLiteral(form));
}

export function piecesFor(template: string, parameters: Parameters = {}): Piece[] {
  return partsOf(template).map((part) => {
    if (typeof part === 'string') return part;
    const code = paramCode(part.name);
    const type = parameters[part.name]?.type;
    const text = type === 'list' ? `${code}.join(', ')` : type === 'boolean' ? `(${code} ? 'yes' : 'no')` : code;
    return { code: inFormCode(text, part.form) };
  });
}

/** The expression for a templated text. Give `parameters` if one of them may be a list or a boolean. */
export const textCode = (template: string, parameters?: Parameters): string =>
  concatenation(piecesFor(template, parameters));

/** The parameter of that type which is all of this template. */
export const wholeParameter = (template: unknown, type: Parameter['type'], parameters: Parameters) =>
  Object.keys(parameters).find((name) => parameters[name]?.type === type && template === placeholder(name));

/** An array of these texts, in which a list that stands alone gives each of its items. */
export function listCode(templates: string[], parameters: Parameters): string {
  const lists = templates.map((template) => wholeParameter(template, 'list', parameters));
  if (lists.length === 1 && lists[0]) return paramCode(lists[0]);
  return array(
    templates.map((template, at) => (lists[at] ? `...${paramCode(lists[at])}` : textCode(template, parameters))),
  );
}

/** Whether a template says yes, as a step's `if` and `checked` do. */
export function conditionCode(template: string, parameters: Parameters): string {
  const answer = wholeParameter(template, 'boolean', parameters);
  return answer ? paramCode(answer) : call('saysYes', textCode(template, parameters));
}

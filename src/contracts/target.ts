import { quote } from '../text/text.ts';
import { SurefootError } from './errors.ts';

/** One step of a target. A quoted text or label must match whole; a bare one may be part of a longer text. */
export type Selector =
  | { by: 'css' | 'xpath'; query: string }
  | { by: 'text' | 'label'; query: string; whole: boolean }
  /** Each of `within` is a whole text of its record, or the name of a group around it. */
  | { by: 'role'; role: string; name?: string; within?: string[] };

export interface Target {
  /** As the caller wrote it. */
  source: string;
  /** Where the search starts, or the target itself if no selector follows. */
  ref?: string;
  selectors: Selector[];
}

const FORMS = 'A target is @e12, CSS, XPath, text=…, label=… or role=button[name="Save"]; A >> B finds B inside A.';

export function malformed(source: string, why: string): SurefootError {
  return new SurefootError('usage', `${quote(source, 200)} is not a target: ${why}`, { next: FORMS });
}

export function parseTarget(source: string): Target {
  const target: Target = { source, selectors: [] };
  for (const [index, step] of splitSteps(source).entries()) {
    const ref = /^(?:@|ref=)?(e\d+)$/.exec(step)?.[1];
    if (ref && index > 0) throw malformed(source, 'a ref can only come first');
    if (ref) target.ref = ref;
    else target.selectors.push(parseSelector(step, source));
  }
  return target;
}

/** Splits at `>>` outside quotes. A quote opens only after `=`, `(` or `,`, so that `text=Ada's` needs no escape. */
function splitSteps(source: string): string[] {
  const steps = [''];
  for (const [token] of source.matchAll(/[=(,]\s*(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|>>|./gs)) {
    if (token === '>>') steps.push('');
    else steps[steps.length - 1] += token;
  }
  return steps.map((step) => step.trim());
}

function parseSelector(step: string, source: string): Selector {
  const [, prefix, rest = step] = /^(css|xpath|text|label|role)=(.*)$/s.exec(step) ?? [];
  const query = rest.trim();
  if (!query) throw malformed(source, 'a part of it is empty');
  if (prefix === 'text' || prefix === 'label') {
    const quoted = unquote(query);
    if (quoted?.trim() === '') throw malformed(source, 'a part of it is empty');
    return { by: prefix, query: quoted ?? query, whole: quoted !== undefined };
  }
  if (prefix === 'role') return parseRole(query, source);
  if (prefix === 'xpath' || (!prefix && /^\(*\.{0,2}\//.test(query))) return { by: 'xpath', query };
  if (query.startsWith('@')) throw malformed(source, 'a ref is @e and a number');
  return { by: 'css', query };
}

function parseRole(query: string, source: string): Selector {
  const [, role, rest = ''] = /^([a-z]+)\s*(.*)$/s.exec(query) ?? [];
  const parts = [...rest.matchAll(/\[\s*(name|in)\s*=\s*("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^\]"']+?)\s*\]\s*/gsy)];
  const textsOf = (key: string) =>
    parts.flatMap(([, each, text = '']) => (each === key ? (unquote(text) ?? text) : []));
  const [[name, ...others], within] = [textsOf('name'), textsOf('in')];
  if (!role || others.length > 0 || parts.map(([whole]) => whole).join('') !== rest)
    throw malformed(source, 'a role takes only [name="…"] and [in="…"] after it');
  return { by: 'role', role, ...(name !== undefined && { name }), ...(within.length > 0 && { within }) };
}

function unquote(text: string): string | undefined {
  return /^(["'])(.*)\1$/s.exec(text)?.[2]?.replace(/\\(.)/gs, '$1');
}

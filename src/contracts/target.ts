import { quote } from '../text/text.ts';
import { SurefootError } from './errors.ts';
import { type Point, parsePoint } from './rects.ts';

/** One step of a target. A quoted text or label must match whole; a bare one may be part of a longer text. */
export type Selector =
  | { by: 'css' | 'xpath'; query: string }
  | { by: 'text' | 'label'; query: string; whole: boolean }
  /** Each of `within` is a whole text of its record, or the name of a group around it. */
  | { by: 'role'; role: string; name?: string; within?: string[] }
  /** One of the matches so far. It counts from 0, or back from -1. */
  | { by: 'nth'; index: number };

export interface Target {
  /** As the caller wrote it. */
  source: string;
  /** Where the search starts, or the target itself if no selector follows. */
  ref?: string;
  selectors: Selector[];
  /** The target is whatever lies at this point of the viewport, or of the last picture. */
  point?: Point & { of: 'viewport' | 'picture' };
  /** Where the pointer goes, from the element's top left corner. */
  offset?: Point;
}

const FORMS =
  'A target is e12, CSS, XPath, text=…, label=…, role=button[name="Save"] or X,Y; A >> B finds B inside A, and A >> nth=0 the first A.';

export function malformed(source: string, why: string): SurefootError {
  return new SurefootError('usage', `${quote(source, 200)} is not a target: ${why}`, { next: FORMS });
}

export function parseTarget(source: string): Target {
  const point = parsePoint(source.replace(/^picture=/, ''));
  if (point)
    return { source, selectors: [], point: { ...point, of: source.startsWith('picture') ? 'picture' : 'viewport' } };

  const target: Target = { source, selectors: [] };
  const steps = splitSteps(source);
  if (steps.length > 1 && steps.at(-1)?.startsWith('at='))
    target.offset = parseOffset(steps.pop()?.slice(3) ?? '', source);
  for (const [index, step] of steps.entries()) {
    const ref = /^(?:@|ref=)?(e\d+)$/.exec(step)?.[1];
    if (ref && index > 0) throw malformed(source, 'a ref can only come first');
    if (step.startsWith('nth=') && index === 0) throw malformed(source, 'nth= comes after what it counts');
    if (step.startsWith('at=')) throw malformed(source, 'at= comes last, after an element');
    if (step.startsWith('picture=') || parsePoint(step)) throw malformed(source, 'a point is X,Y, and stands alone');
    if (ref) target.ref = ref;
    else target.selectors.push(parseSelector(step, source));
  }
  return target;
}

function parseOffset(text: string, source: string): Point {
  const offset = parsePoint(text);
  if (!offset) throw malformed(source, 'an offset is X,Y');
  return offset;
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
  const [, prefix, rest = step] = /^(css|xpath|text|label|role|nth)=(.*)$/s.exec(step) ?? [];
  const query = rest.trim();
  if (!query) throw malformed(source, 'a part of it is empty');
  if (prefix === 'text' || prefix === 'label') {
    const quoted = unquote(query);
    if (quoted?.trim() === '') throw malformed(source, 'a part of it is empty');
    return { by: prefix, query: quoted ?? query, whole: quoted !== undefined };
  }
  if (prefix === 'nth' && !/^-?\d{1,7}$/.test(query))
    throw malformed(source, 'nth= takes 0 for the first, or -1 for the last');
  if (prefix === 'nth') return { by: 'nth', index: Number(query) };
  if (prefix === 'role') return parseRole(query, source);
  if (prefix === 'xpath' || (!prefix && /^\(*\.{0,2}\//.test(query))) return { by: 'xpath', query };
  if (query.startsWith('@')) throw malformed(source, 'a ref is e and a number');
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

// CSS for an element that no words find, from those of its attributes that are likely to be the same on another day.
import { holds, selfAndAncestors } from './tree.ts';
import type { View } from './view.ts';

/** A generated id has digits or marks in it, and differs from one load to the next. */
export const LASTING_ID = /^[a-z][a-z_-]*$/i;
/** Classes that a build makes up, and those that tell a state. */
const PASSING_CLASS =
  /^(css|sc|jsx?|svelte|emotion)-|\d.*\d|[^\w-]|^\d|(active|focus(ed)?|hover|open|selected|highlight(ed)?|disabled|checked|today)$/i;
const MAX_LEVELS = 8;

export const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

export const upBy = (levels: number): string => `xpath=${Array(levels).fill('..').join('/')}`;

export const lastingClassesOf = (element: Element): string[] =>
  Array.from(element.classList).flatMap((name) => (PASSING_CLASS.test(name) ? [] : `.${name}`));

/** The selectors that the element alone gives, the most telling first. */
function ownSelectorsOf(element: Element): string[] {
  const tag = element.localName;
  const attribute = (name: string, prefix = '') => {
    const value = element.getAttribute(name);
    return value ? `${prefix}[${name}=${quoted(value)}]` : [];
  };
  const id = element.getAttribute('id') ?? '';
  // A test knows a frame by its tag.
  const prefix = /^i?frame$/.test(tag) ? tag : '';
  return [
    attribute('data-testid', prefix),
    attribute('title', prefix),
    LASTING_ID.test(id) ? `${prefix}#${id}` : [],
    attribute('placeholder'),
    attribute('name', tag),
    element.matches('input[type=file]') ? 'input[type=file]' : [],
    lastingClassesOf(element).map((name) => prefix + name),
    tag,
  ].flat();
}

/** The elements that are drawn and match, in a scope or in the page. Other tools take a transparent one as showing. */
export function shownMatches({ layout }: View, selector: string, scope?: Element): Element[] {
  const roots = scope ? [scope, ...layout.roots.filter(({ host }) => holds(scope, host))] : [document, ...layout.roots];
  return roots.flatMap((root) => [...root.querySelectorAll(selector)]).filter((each) => layout.boxOf.get(each)?.drawn);
}

interface Finding {
  scope?: Element | undefined;
  /** Elements that the selector may find as well. */
  alsoFinds?: Element[];
}

/** Failing all else, it counts among the element's like. */
export function cssFor(view: View, element: Element, { scope, alsoFinds = [] }: Finding = {}): string {
  const own = ownSelectorsOf(element);
  const allowed = new Set([element, ...alsoFinds]);
  const findsIt = (selector: string, within = scope) =>
    shownMatches(view, selector, within).every((each) => allowed.has(each));
  const alone = own.find((selector) => findsIt(selector));
  if (alone) return alone;

  const [likeliest = '*'] = own;
  for (const around of [...selfAndAncestors(element)].slice(1, MAX_LEVELS)) {
    if (scope && holds(around, scope)) break;
    const outer = ownSelectorsOf(around).find((selector) => shownMatches(view, selector, scope).length === 1);
    const inner = outer && own.find((selector) => findsIt(selector, around));
    if (inner) return `${outer} >> ${inner}`;
  }
  return `${likeliest} >> nth=${shownMatches(view, likeliest, scope).indexOf(element)}`;
}

// Where the parts of a widget are, for an exported test. A part that lies by the field is found from the field, so that
// it is that of the same record. What a widget opens is often at the end of the page, and is found there.
import type { Place, Sought } from '../../contracts/moves.ts';
import { tidy } from '../../text/text.ts';
import { isSeen } from '../layout.ts';
import { cssFor, lastingClassesOf, quoted, shownMatches, upBy } from '../selectors.ts';
import { hasMoreThanText, labelDrawnFor, standardRoleOf } from '../standard-target.ts';
import { closest, elementAt, holds, selfAndAncestors } from '../tree.ts';
import type { View } from '../view.ts';
import { shellOf } from './shell.ts';

const MAX_LEVELS = 4;

/** `subject` is the element that the step's own locator finds. With none, the place is in the page. */
export function placeOf(view: View, part: Element, sought: Sought, subject?: Element): Place | undefined {
  const element = ELEMENTS[sought](view, part);
  if (!element) return undefined;
  if (element === subject && sought !== 'peers') return {};
  const isSeveral = sought === 'peers' || sought === 'days';
  const around = [...selfAndAncestors(subject)].slice(0, MAX_LEVELS + 1);
  const isOwn = (at: Element) => !at.matches('html, body, form') && at.getRootNode() === subject?.getRootNode();
  const level = around.findIndex((at) => isOwn(at) && holds(at, element) && !(isSeveral && at === element));
  // Options have their own role, and need no way to them.
  const scope = isSeveral && element.matches('[role=option]') ? undefined : around[level];
  const find = sought === 'days' ? daysOf : isSeveral ? peersOf : oneOf;
  if (!scope) return { on: find(view, element) };
  const up = level > 0 ? [upBy(level)] : [];
  return { near: [...up, ...(scope === element ? [] : [find(view, element, scope)])].join(' >> ') };
}

const ELEMENTS: Record<Sought, (view: View, part: Element) => Element | undefined> = {
  element: (_, part) => part,
  surface: (view, part) => (takesPress(view, part) ? part : shellOf(view, part)),
  shell: shellOf,
  peers: (view, part) => (part.matches('input') && labelDrawnFor(view, part)) || part,
  days: (_, part) => dayAround(part),
};

/** The cell of a day, if a test can read its month: from its label, or from a heading that is plain text. */
function dayAround(number: Element): Element | undefined {
  const labelOf = (at: Element) => at.getAttribute('aria-label') ?? at.getAttribute('title') ?? '';
  const labelled = [...selfAndAncestors(number)].slice(0, 3).find((at) => /\d{4}/.test(labelOf(at)));
  if (labelled && /^\d{4}-\d\d-\d\d$/.test(labelOf(labelled))) return labelled;
  if (!/^(en\b|$)/.test(document.documentElement.lang)) return undefined;
  if (labelled) return /\p{L}{3,} (\d\d?(st|nd|rd|th)?,? )?\d{4}/u.test(labelOf(labelled)) ? labelled : undefined;
  const headed = closest(number, (at) => /\p{L}{3,}\s+\d{4}/u.test(at.textContent ?? ''));
  return headed && !headed.querySelector('select, input') ? number : undefined;
}

/** A widget may draw its value over its input. */
function takesPress({ layout }: View, element: Element): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  const hit = elementAt(x + width / 2, y + height / 2);
  return isSeen(layout.boxOf.get(element)) && (!hit || holds(element, hit));
}

function oneOf(view: View, element: Element, scope?: Element): string {
  const role = standardRoleOf(view, element);
  const label = tidy(element.getAttribute('aria-label') ?? '');
  const others = view.items.filter((item) => item.role === role && item.element !== element);
  const rivals = others.filter((item) => !scope || holds(scope, item.element));
  // Its own label may be only the start of its name.
  const name = element.hasAttribute('aria-labelledby') ? `${label}…` : label;
  if (role && label && !rivals.some((item) => item.name.includes(label))) return `role=${role}[name=${quoted(name)}]`;
  // Far from the field, a role alone would soon find something else too.
  const isTelling = scope !== undefined || role === 'searchbox';
  return role && isTelling && rivals.length === 0 ? `role=${role}` : cssFor(view, element, { scope });
}

/** Of a day's classes, the one that the most numbers have, and nothing else. */
function daysOf(view: View, day: Element): string {
  const counted = lastingClassesOf(day).map((selector) => ({ selector, cells: shownMatches(view, selector) }));
  const fitting = counted.filter(({ cells }) => cells.every((cell) => /^\s*\d*\s*$/.test(cell.textContent ?? '')));
  return fitting.toSorted((a, b) => b.cells.length - a.cells.length)[0]?.selector ?? peersOf(view, day);
}

/** A role, if each of them is named by its own text. Otherwise CSS. */
function peersOf(view: View, element: Element, scope?: Element): string {
  const role = standardRoleOf(view, element);
  if (role && /^(radio|checkbox|switch)$/.test(role)) return `role=${role}`;
  if (/^(option|tab|menuitem\w*)$/.test(element.role ?? '')) {
    const isNamedByText = role !== undefined && !element.matches('[aria-label]') && !hasMoreThanText(element);
    const hasNativeOptions = view.layout.boxes.some(
      ({ tag, element: each }) => tag === 'select' && !closest(each, '[aria-hidden=true]'),
    );
    return isNamedByText && !(role === 'option' && hasNativeOptions) ? `role=${role}` : `[role=${element.role}]`;
  }

  const [word] = element.getAttribute('aria-label')?.split(' ') ?? [];
  const testId = element.getAttribute('data-testid');
  const own = [
    ...(testId ? [`[data-testid=${quoted(testId)}]`] : []),
    ...lastingClassesOf(element),
    ...(word ? [`[aria-label^=${quoted(word)}]`] : []),
  ];
  const list = element.parentElement;
  // Of its classes, the one that its neighbours share and the fewest others have.
  const counted = own.map((selector) => ({ selector, count: shownMatches(view, selector, scope).length }));
  const shared = counted.filter(({ selector }) => list && shownMatches(view, selector, list).length > 1);
  const [best] = (shared.length > 0 ? shared : counted).toSorted((a, b) => a.count - b.count);
  if (best) return best.selector;
  const outer = closest(list ?? undefined, (at) => at === scope || lastingClassesOf(at).length > 0);
  return outer && outer !== scope ? `${lastingClassesOf(outer)[0]} ${element.localName}` : element.localName;
}

// A custom field is an input inside a drawn box, its "shell". Its value is often shown as text beside that input.
import { type Box, isSeen, linesIn, type Run } from '../layout.ts';
import { FIELDS, isTextInput, LIVE_REGION, roleOf } from '../roles.ts';
import { closest, descendants, labelsOf, selfAndAncestors } from '../tree.ts';
import type { View } from '../view.ts';

const MAX_LEVELS = 6;
/** A computed colour whose alpha is zero: `rgba(0, 0, 0, 0)` or `oklch(0 0 0 / 0)`. */
const TRANSPARENT = /^rgba\(.*, 0\)$|\/ 0\)$/;
const POPUP = '[role=listbox], [role=menu], [role=option], [role=dialog], [role=grid]';

/** Rows that were taken for options. A list may open inside the field's box, and what it offers is not the value. */
export const offeredRows = new WeakSet<Element>();

function drawsBorder(element: Element): boolean {
  const { borderBottomWidth, borderBottomStyle, borderBottomColor } = getComputedStyle(element);
  return (
    borderBottomStyle !== 'none' && Number.parseFloat(borderBottomWidth) > 0 && !TRANSPARENT.test(borderBottomColor)
  );
}

/** The box that a person takes for the field: the nearest with a border, short of the label and of other fields. */
export function shellOf(view: View, field: Element): Element {
  // A label for screen readers may stand anywhere, also inside the box.
  const labels = labelsOf(field).filter((label) => isSeen(view.layout.boxOf.get(label)));
  let shell = field;
  for (const at of [...selfAndAncestors(field)].slice(0, MAX_LEVELS)) {
    const box = view.layout.boxOf.get(at);
    if (at !== field && (at.matches('form, body, fieldset, td') || (box && box.end - box.index > 400))) break;
    if (at !== field && at.querySelector('[type=submit], h1, h2, h3')) break;
    const others = at === field ? [] : fieldsIn(view, at).filter((other) => other !== field);
    // The two ends of a range share a box, and a label never does.
    if (box && drawsBorder(at) && (others.length === 0 || at.clientHeight < 60)) return at;
    if (labels.some((label) => at.contains(label))) break;
    if (others.length === 0) shell = at;
  }
  return shell;
}

/** The fields in a container that a person can use, without those that libraries add for forms and screen readers. */
function fieldsIn(view: View, container: Element): Element[] {
  const box = view.layout.boxOf.get(container);
  const inside = box
    ? view.layout.boxes.slice(box.index + 1, box.end).map((inner) => inner.element)
    : [...descendants(container)];
  return inside.filter((element) => FIELDS.has(roleOf(element)) && view.listed(element) !== undefined);
}

/** The texts in a shell, each on its own, and its inputs' values. */
export function shownIn(view: View, shell: Element): string[] {
  const box = view.layout.boxOf.get(shell);
  if (!box) return [];
  const isValue = (run: Run) =>
    run.seen &&
    closest(
      run.box.element,
      (at) =>
        at === shell ||
        offeredRows.has(at) ||
        (at.matches(`label, legend, ${LIVE_REGION}, ${POPUP}`) && !isChip(at, box)),
    ) === shell;
  const runs = view.layout.runs.slice(box.from, box.to).filter(isValue);
  const inputs = [shell, ...fieldsIn(view, shell)]
    .filter(isTextInput)
    .filter((input) => isSeen(view.layout.boxOf.get(input)));
  return [
    ...new Set([
      ...linesIn(view.layout, box, 20_000, isValue),
      ...runs.map((run) => run.text),
      ...inputs.map((input) => input.value),
    ]),
  ].filter(Boolean);
}

/** Some widgets mark their chosen values as a list of options. Unlike the real list, that one lies inside the box. */
function isChip(element: Element, shell: Box): boolean {
  return element.matches('[role=listbox], [role=option]') && liesWithin(element, shell.element);
}

export function liesWithin(inner: Element, outer: Element): boolean {
  const [a, b] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
  return a.top >= b.top - 2 && a.bottom <= b.bottom + 2 && a.left < b.right && a.right > b.left;
}

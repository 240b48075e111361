// The controls that an input on an element may be meant for.
import { subjectAt } from '../../cover.ts';
import { contains, isSeen } from '../../layout.ts';
import { FIELDS, roleOf, TOGGLES } from '../../roles.ts';
import { selfAndAncestors } from '../../tree.ts';
import type { View } from '../../view.ts';
import { engine, kit } from './host.ts';

const MAX_LEVELS = 6;
const MAX_ROW_HEIGHT = 150;
/** The two ends of a range, or a date and its time. */
const MAX_BESIDE = 2;

/** The control that the element is, or is a part or the label of. */
export function controlAt(view: View, hit: Element): Element | undefined {
  const replaced = replacedSelectAt(view, hit);
  if (replaced) return replaced;
  const subject = subjectAt(view, hit);
  const role = view.listed(subject)?.role ?? roleOf(subject);
  if (subject.matches('input[type=file]') || isDropdownButton(subject)) return subject;
  if (/^(button|link)$/.test(role) || isLarge(subject, role)) return undefined;
  const holder = kit.valueHolder(view, subject);
  if (!FIELDS.has(roleOf(holder)) && !TOGGLES.has(roleOf(holder)) && !holder.matches('[type=file]')) return undefined;
  // The boxes of a code, and the segments of a date, are one field.
  const [first] = engine.traits(engine.nodeOf(holder)).parts;
  return first && (first.single || first.segment) ? (engine.element(first.node) as Element) : holder;
}

/** The fields in the same row of a form, which a button such as a calendar's may set. */
export function fieldsBeside(view: View, hit: Element): Element[] {
  for (const around of [...selfAndAncestors(hit)].slice(0, MAX_LEVELS)) {
    const box = view.layout.boxOf.get(around);
    if (around.matches('form, body, tr') || isLarge(around)) break;
    const fields = box ? view.items.filter((item) => FIELDS.has(item.role) && contains(box, item.box)) : [];
    const controls = new Set(fields.flatMap(({ element }) => controlAt(view, element) ?? []));
    if (controls.size > 0) return controls.size > MAX_BESIDE ? [] : [...controls];
  }
  return [];
}

const isLarge = (element: Element, role = '') =>
  !FIELDS.has(role) && !TOGGLES.has(role) && element.clientHeight > MAX_ROW_HEIGHT;

const isDropdownButton = (element: Element) =>
  roleOf(element) === 'button' && (element.ariaHasPopup === 'listbox' || kit.labelsOf(element).length > 0);

/** The hidden `<select>` whose widget the element is in. */
function replacedSelectAt(view: View, hit: Element): Element | undefined {
  const around = [...selfAndAncestors(hit)].slice(0, 2 * MAX_LEVELS);
  const hidden = around
    .flatMap((at) => [at.previousElementSibling, at.matches('[aria-haspopup]') ? at.querySelector('select') : null])
    .filter((each) => each instanceof HTMLSelectElement && !isSeen(view.layout.boxOf.get(each))) as Element[];
  return hidden.find((select) =>
    around.some((at) => engine.nodeOf(at) === engine.traits(engine.nodeOf(select)).standIn),
  );
}

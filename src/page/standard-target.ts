// An element's target for an exported test. Other tools know only the standard's roles and names: none that the engine
// guesses from a text nearby, and none less the glyphs of an icon font.
import { tidy } from '../text/text.ts';
import { isSeen } from './layout.ts';
import { FIELDS, roleOf, TOGGLES } from './roles.ts';
import { cssFor, quoted, upBy } from './selectors.ts';
import type { Item } from './structure.ts';
import { closest, labelsOf, referenced, selfAndAncestors } from './tree.ts';
import type { View } from './view.ts';

const OWN_ROLES = /^(|iframe|canvas)$/;
const MAX_INSIDE = 20;
const MAX_LEVELS = 5;

/** It also finds the element's namesakes, which their records tell apart. */
export function standardTargetOf(view: View, item: Item): string {
  const { element, role } = item;
  const label = TOGGLES.has(role) ? labelDrawnFor(view, element) : undefined;
  const namesakes = view.namesakes(item).map((each) => each.element);
  if (label) return byOwnLabel(view, label, namesakes.length) ?? cssFor(view, label);
  // A list that a field opens often has the field's label too.
  const prefersLabel = FIELDS.has(role) && (role !== 'combobox' || element instanceof HTMLSelectElement);
  const ways = prefersLabel ? [byLabel, byRole] : [byRole, byLabel, byText];
  for (const way of ways) {
    const target = way(view, item, Math.max(1, namesakes.length));
    if (target) return target;
  }
  const css = cssFor(view, element, { alsoFinds: namesakes });
  return (!/^[#[]|^\w+\[/.test(css) && besideLabel(view, item, namesakes.length)) || css;
}

/** A field whose label is joined to it only by standing near is found from that label. */
function besideLabel(view: View, { element, name }: Item, most: number): string | undefined {
  for (const around of [...selfAndAncestors(element)].slice(1, MAX_LEVELS)) {
    const label = Array.from(around.querySelectorAll('label')).find((each) => name && textOf(each).startsWith(name));
    const own = label && !label.contains(element) && byOwnLabel(view, label, most);
    if (!label || !own) continue;
    // A text finds the smallest element that has it.
    const inner = Array.from(label.querySelectorAll('*')).findLast((each) => textOf(each) === textOf(label)) ?? label;
    const levels = [...selfAndAncestors(inner)].indexOf(around);
    return `${own} >> ${upBy(levels)} >> ${cssFor(view, element, { scope: around })}`;
  }
  return undefined;
}

/** The label that takes the press for a box which does not show itself. */
export function labelDrawnFor({ layout }: View, element: Element): Element | undefined {
  const shows = isSeen(layout.boxOf.get(element)) && element.clientWidth > 1;
  return shows ? undefined : labelsOf(element).find((label) => isSeen(layout.boxOf.get(label)));
}

/** The role by which the standard knows an element, if it knows the element at all. */
export function standardRoleOf(view: View, element: Element): string | undefined {
  const role = roleOf(element);
  if (OWN_ROLES.test(role) || closest(element, '[aria-hidden=true]') || !view.layout.boxOf.get(element)?.drawn)
    return undefined;
  if (element.hasAttribute('role')) return element.getAttribute('role') === role ? role : undefined;
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? 'listbox' : role;
  return element.matches('summary, th, [contenteditable]') || element.localName.includes('-') ? undefined : role;
}

const textOf = (element: Element) => tidy(element.textContent ?? '');

function labelTextsOf(element: Element): string[] {
  const labelledBy = referenced(element, 'aria-labelledby');
  if (labelledBy.length > 0) return labelledBy.map(textOf);
  const own = tidy(element.getAttribute('aria-label') ?? '');
  return own ? [own] : Array.from((element as HTMLInputElement).labels ?? [], textOf);
}

function byLabel({ layout }: View, { element, name }: Item, most: number): string | undefined {
  const [text] = labelTextsOf(element);
  // A label that wraps its field has the field's options in its text.
  if (!text || !name || !(name.includes(text) || text.replace(/[\s:*]+$/, '') === name)) return undefined;
  const candidates = [document, ...layout.roots].flatMap((root) => [
    ...root.querySelectorAll('[aria-label], [aria-labelledby]'),
    ...Array.from(root.querySelectorAll('label')).flatMap((label) => (textOf(label) === text && label.control) || []),
  ]);
  const labelled = new Set(candidates.filter((each) => labelTextsOf(each).includes(text)));
  return labelled.size <= most ? `label=${quoted(text)}` : undefined;
}

function byRole(view: View, item: Item): string | undefined {
  const { element, name, states } = item;
  const role = standardRoleOf(view, element);
  if (!role || !name || name.endsWith('…') || states.includes('unlabelled')) return undefined;
  const { text, sources } = standardNameOf(element, FIELDS.has(item.role));
  if (text === name && !sources.some(hasMoreThanText)) return `role=${role}[name=${quoted(name)}]`;
  const isInName = (other: string) => other.toLowerCase().includes(name.toLowerCase());
  const isRival = (other: Item) => other.role === item.role && other.name !== name && isInName(other.name);
  // The dots stand for the rest of the name.
  return isInName(text) && !view.items.some(isRival) ? `role=${role}[name=${quoted(`${name}…`)}]` : undefined;
}

/** The name as far as it is plain text, and the elements that it is read from. */
function standardNameOf(element: Element, isField: boolean): { text: string; sources: Element[] } {
  const labelledBy = referenced(element, 'aria-labelledby');
  const labels = labelledBy.length > 0 ? labelledBy : [...((element as HTMLInputElement).labels ?? [])];
  const own = tidy(element.getAttribute('aria-label') ?? '');
  if (own && labelledBy.length === 0) return { text: own, sources: [] };
  if (labels.length > 0)
    return { text: labels.map((label) => label.ariaLabel ?? textOf(label)).join(' '), sources: labels };
  if (element instanceof HTMLInputElement && !isField) return { text: tidy(element.value || element.alt), sources: [] };
  const inside = isField ? '' : textOf(element) || element.querySelector('[alt]')?.getAttribute('alt');
  const fallback = element.getAttribute('title') ?? element.getAttribute('placeholder') ?? '';
  // An icon's glyph is a name too, and then the title is none.
  if (!inside) return { text: !isField && hasMoreThanText(element) ? '' : tidy(fallback), sources: [] };
  return { text: tidy(inside), sources: [element] };
}

/** Whether its name has a part that is not in its text: what CSS generates, an image's name, or a hidden part less. */
export function hasMoreThanText(source: Element): boolean {
  const inside = source.querySelectorAll('*');
  if (inside.length > MAX_INSIDE || source.querySelector('[alt], [aria-label], [title], title')) return true;
  return [source, ...inside].some((each) => {
    if (each.ariaHidden === 'true') return textOf(each) !== '';
    return ['::before', '::after'].some((pseudo) => /"[^"\s]/.test(getComputedStyle(each, pseudo).content));
  });
}

function byText(view: View, { element, name, role }: Item, most: number): string | undefined {
  if (FIELDS.has(role) || TOGGLES.has(role) || !name || textOf(element) !== name) return undefined;
  const shown = view.layout.runs.filter(({ seen, text }) => seen && text === name);
  return shown.length <= most ? `text=${quoted(name)}` : undefined;
}

function byOwnLabel(view: View, label: Element, most: number): string | undefined {
  const text = textOf(label);
  const alike = view.layout.boxes.filter((box) => box.tag === 'label' && isSeen(box) && textOf(box.element) === text);
  return text && alike.length <= Math.max(1, most) ? `label >> text=${quoted(text)}` : undefined;
}

import { shorten, tidy } from '../text/text.ts';
import { firstIndexWhere } from './collections.ts';
import { type Box, contains, isSeen, type Layout, type Run, textIn } from './layout.ts';
import { CONTROLS, FIELDS, roleOf, TOGGLES } from './roles.ts';
import { labelsOf, referenced } from './tree.ts';

export interface Name {
  text: string;
  /** The boxes whose text the name repeats, so that the snapshot need not. */
  sources: Box[];
  /** Likewise, a text that stands in no box of its own. */
  run?: Run;
  /** The page gave it no name, and this is a hint from what is around it. */
  guessed?: boolean;
}

export const MAX_NAME_CHARS = 200;

function named(given: string | null, sources: Box[] = []): Name | undefined {
  const text = given && tidy(given);
  if (!given || !text) return undefined;
  return { text: shorten(text, MAX_NAME_CHARS), sources: given.length > MAX_NAME_CHARS ? [] : sources };
}

/** The name that the page gives an element, in the order of the accessible name computation. */
export function nameOf(layout: Layout, element: Element, role: string): Name | undefined {
  const attribute = (name: string) => named(element.getAttribute(name));
  // Dropdowns list the text of their value among their labels.
  const holdsValue = FIELDS.has(role) || element.ariaHasPopup === 'listbox';
  const labelledBy = referenced(element, 'aria-labelledby').filter(
    (label) => !holdsValue || !element.contains(label) || label.ariaLabel,
  );
  return (
    fromElements(layout, labelledBy, element) ??
    attribute('aria-label') ??
    fromElements(layout, captionsOf(element), element) ??
    named(nativeText(element)) ??
    (CONTROLS.has(role) && !FIELDS.has(role) ? fromContent(layout, element) : undefined) ??
    attribute('title') ??
    attribute('placeholder') ??
    attribute('aria-placeholder') ??
    attribute('data-placeholder')
  );
}

function captionsOf(element: Element): Element[] {
  if (element instanceof HTMLTableElement) return element.caption ? [element.caption] : [];
  if (element instanceof HTMLFieldSetElement) return [...element.querySelectorAll(':scope > legend')];
  return labelsOf(element);
}

function nativeText(element: Element): string {
  if (element instanceof HTMLImageElement) return element.alt;
  if (!(element instanceof HTMLInputElement)) return '';
  if (element.type === 'image') return element.alt;
  if (element.type === 'submit') return element.value || 'Submit';
  if (element.type === 'reset') return element.value || 'Reset';
  return element.type === 'button' ? element.value : '';
}

function fromElements(layout: Layout, labels: Element[], control: Element): Name | undefined {
  if (labels.length === 0) return undefined;
  const own = layout.boxOf.get(control);
  const sources: Box[] = [];
  const texts = labels.map((label) => {
    const box = layout.boxOf.get(label);
    if (!box) return label.getAttribute('aria-label') ?? label.textContent ?? '';
    // A label may wrap its control, whose own text is a value.
    const wraps = own && own.index > box.index && own.index < box.end;
    if (label === control && label.ariaLabel) return label.ariaLabel;
    sources.push(box);
    const outside = (run: Run) => !wraps || run.index < own.from || run.index >= own.to;
    return (
      textIn(layout, box, MAX_NAME_CHARS, outside) ||
      (label.getAttribute('aria-label') ?? label.getAttribute('title') ?? '')
    );
  });
  return named([...new Set(texts)].join(' '), sources);
}

function fromContent(layout: Layout, element: Element): Name | undefined {
  const box = layout.boxOf.get(element);
  if (!box) return named(element.textContent ?? '');
  const shown = textIn(layout, box, MAX_NAME_CHARS);
  if (/[\p{L}\p{N}]/u.test(shown)) return named(shown, [box]);
  const icon = element.querySelector('[aria-label], img[alt]:not([alt=""]), svg > title, [title]');
  const iconName =
    icon && (icon.ariaLabel ?? icon.getAttribute('alt') ?? icon.getAttribute('title') ?? icon.textContent);
  return (
    named(
      textIn(layout, box, MAX_NAME_CHARS, (run) => !run.seen),
      [box],
    ) ??
    named(iconName ?? '', [box]) ??
    named(element.getAttribute('title') ?? '', [box]) ??
    named(shown.replace(/\p{Co}/gu, ''), [box])
  );
}

/** A hint for a control with no name: the text beside it, or else what its markup calls it. */
export function guessName(layout: Layout, box: Box, role: string, isControl: (box: Box) => boolean): Name {
  const beside =
    FIELDS.has(role) || TOGGLES.has(role) ? textBeside(layout, box, TOGGLES.has(role), isControl) : undefined;
  return { ...(beside ?? named(markupHint(box.element)) ?? { text: '', sources: [] }), guessed: true };
}

const MAX_LEVELS_TO_LABEL = 6;
const MAX_HINT_CHARS = 80;

function textBeside(layout: Layout, box: Box, followsIt: boolean, isControl: (box: Box) => boolean): Name | undefined {
  let nearest: Name | undefined;
  for (let inner = box, level = 0; inner.parent && level < MAX_LEVELS_TO_LABEL; level++, inner = inner.parent) {
    const outer = inner.parent;
    const [before, after] = [layout.runs[inner.from - 1], layout.runs[inner.to]];
    const sides = !followsIt
      ? [before]
      : inner === box && namesPrecede(layout, box)
        ? [before, after]
        : [after, before];
    for (const run of sides) {
      if (!run?.seen || run.index < outer.from || run.index >= outer.to) continue;
      const source = run.box === outer ? undefined : childOf(outer, run.box);
      if (boxesBetween(layout, box, run, source).some(isControl) || labelsAnother(layout, source)) continue;
      const text = source ? textIn(layout, source, MAX_NAME_CHARS) : run.text;
      const isHeading = run.box.element.closest('h1, h2, h3, h4, h5, h6') !== null;
      const name = named(text, source && !isHeading ? [source] : []);
      if (name && !source && !isHeading) name.run = run;
      if (run.box.element.closest('label')) return name;
      // A sentence before a field is an instruction, and a number there is something else's value.
      const isReadout = run === before && !/\p{L}/u.test(text);
      if (text.length <= MAX_HINT_CHARS && !isReadout && (followsIt || !/\w \w.*\.$|(\S+ ){8}/.test(text)))
        nearest ??= name;
    }
    // A custom dropdown shows its value beside its input, so a real label further out is worth looking for.
    if ((nearest && followsIt) || outer.end - outer.index > 40) break;
  }
  return nearest;
}

/** Whether labels come before their controls, as in "Yes ○ No ○". The sign is that the line ends in a control. */
function namesPrecede({ boxes, runs }: Layout, control: Box): boolean {
  const isOnLine = (run: Run | undefined) => {
    if (!run?.seen || !control.parent || !contains(control.parent, run.box) || run.box.element.closest('a, button'))
      return false;
    const range = document.createRange();
    range.selectNodeContents(run.node);
    const [text, own] = [range.getBoundingClientRect(), control.element.getBoundingClientRect()];
    return text.top < own.bottom - 2 && text.bottom > own.top + 2;
  };
  if (!isOnLine(runs[control.from - 1])) return false;
  const { top } = control.element.getBoundingClientRect();
  const later = boxes.slice(control.index, Math.min(control.parent?.end ?? 0, control.index + 40));
  const last = later.findLast(
    ({ element }) =>
      roleOf(element) === roleOf(control.element) && Math.abs(element.getBoundingClientRect().top - top) < 4,
  );
  return !isOnLine(runs[(last ?? control).to]);
}

function childOf(outer: Box, box: Box): Box {
  let child = box;
  while (child.parent && child.parent !== outer) child = child.parent;
  return child;
}

/** The boxes from a control to a text, and all of the block that holds the text. */
function boxesBetween({ boxes }: Layout, control: Box, run: Run, source: Box | undefined): Box[] {
  const firstAfterText = firstIndexWhere(boxes, (box) => box.from > run.index);
  const [from, to] =
    run.index < control.from
      ? [source?.index ?? firstAfterText, control.index]
      : [control.end, source?.end ?? firstAfterText];
  return boxes.slice(from, Math.min(to, from + 200)).filter((box) => !contains(box, control));
}

/** A label whose own control is hidden goes to the widget that stands in for it. */
function labelsAnother(layout: Layout, source: Box | undefined): boolean {
  const control = source?.element instanceof HTMLLabelElement ? source.element.control : null;
  return control !== null && isSeen(layout.boxOf.get(control));
}

const FILLER = /^(btn|button|icon|icons|fa[srb]?|mdi|bi|js|ui|css|wrapper|container|active|selected|lucide|svg|img)$/;

function markupHint(element: Element): string {
  const image = element instanceof HTMLImageElement ? element : element.querySelector('img');
  const icon = element.querySelector('[data-icon], [data-testid], [class]');
  const clues = [
    element.getAttribute('name'),
    element.getAttribute('id'),
    element.getAttribute('data-testid'),
    image?.getAttribute('src')?.match(/([\w-]+)\.\w{3,4}(?:\?|$)/)?.[1],
    icon?.getAttribute('data-icon') ?? icon?.getAttribute('data-testid'),
    element.getAttribute('class'),
    icon?.getAttribute('class'),
    element.getAttribute('href')?.match(/([\w-]+)\/?$/)?.[1],
  ];
  for (const clue of clues) {
    // Generated ids and classes mix digits with letters, and differ from one load to the next.
    const words = (clue ?? '')
      .split(/\s+/)
      .filter((token) => !/[:«]|\d[a-z]|^css-/i.test(token))
      .flatMap((token) => token.replace(/([a-z])([A-Z])/g, '$1 $2').split(/[\s_-]+/))
      .map((word) => word.toLowerCase())
      .filter((word) => word && !FILLER.test(word));
    if (words.some((word) => word.length > 1)) return [...new Set(words)].slice(0, 4).join(' ');
  }
  return '';
}

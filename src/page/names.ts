import { shorten, tidy } from '../text/text.ts';
import { ariaOf } from './aria.ts';
import { contentOf, hiddenContentOf } from './content.ts';
import { type Box, type Layout, type Run, textIn } from './layout.ts';
import { CONTROLS, FIELDS } from './roles.ts';
import { labelsOf, referenced } from './tree.ts';

export interface Name {
  text: string;
  /** The boxes whose text the name repeats, so that the snapshot need not. */
  sources: Box[];
  /** Likewise, a text that stands in no box of its own. */
  run?: Run;
  /** The page gave it no name, and this is a hint from what is around it. */
  guessed?: boolean;
  isPlaceholder?: boolean;
}

export const MAX_NAME_CHARS = 200;

export function named(given: string | null, sources: Box[] = []): Name | undefined {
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
    named(ariaOf(element, 'ariaLabel')) ??
    fromElements(layout, captionsOf(element), element) ??
    named(nativeText(element)) ??
    (CONTROLS.has(role) && !FIELDS.has(role) ? fromContent(layout, element) : undefined) ??
    attribute('title') ??
    placeholderOf(element)
  );
}

function placeholderOf(element: Element): Name | undefined {
  const texts = ['placeholder', 'aria-placeholder', 'data-placeholder'].map((name) => element.getAttribute(name));
  const name = named(texts.find(Boolean) ?? null);
  return name && { ...name, isPlaceholder: true };
}

function captionsOf(element: Element): Element[] {
  if (element instanceof HTMLTableElement) return element.caption ? [element.caption] : [];
  if (element instanceof HTMLFieldSetElement) return [...element.querySelectorAll(':scope > legend')];
  return labelsOf(element);
}

function nativeText(element: Element): string {
  if (element instanceof HTMLImageElement || element instanceof HTMLAreaElement) return element.alt;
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
    if (!box?.drawn) return hiddenContentOf(label);
    // A label may wrap its control, whose own text is a value.
    const wraps = own && own.index > box.index && own.index < box.end;
    if (label.ariaLabel?.trim() && (label === control || !label.matches('label, legend, caption')))
      return label.ariaLabel;
    sources.push(box);
    const { text } = contentOf(layout, box, MAX_NAME_CHARS, { unseenToo: true, without: wraps ? own : undefined });
    return text || nativeText(label) || (label.getAttribute('aria-label') ?? label.getAttribute('title') ?? '');
  });
  return named([...new Set(texts)].join(' '), sources);
}

function fromContent(layout: Layout, element: Element): Name | undefined {
  const box = layout.boxOf.get(element);
  if (!box) return named(element.textContent ?? '');
  const { text: shown, sources } = contentOf(layout, box, MAX_NAME_CHARS);
  if (/[\p{L}\p{N}]/u.test(shown)) return named(shown, sources);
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

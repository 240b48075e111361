// Elements as the page wrote them, less passwords.
import type { ElementDetails } from '../../contracts/reading.ts';
import { shorten, tidy } from '../../text/text.ts';
import { loneLine } from '../handles.ts';
import { textIn } from '../layout.ts';
import { isVisible } from '../locate.ts';
import { secretIn } from '../secret-fields.ts';
import { descendants, shadowOf } from '../tree.ts';
import type { View } from '../view.ts';

const MASK = '********';
const MAX_TEXT_CHARS = 300;
const MAX_ATTRIBUTES = 30;
const ENTITIES: Record<string, string> = { amp: '&', quot: '"', lt: '<', gt: '>', nbsp: '\u00a0' };

/** Frameworks copy what is typed into `value`, on the field and on the component around it. */
function masker(): (attribute: string, value: string) => string {
  const fields = [...descendants(document.documentElement)].filter(
    (element) => secretIn(element) || element.matches('input[type=hidden][name*=passw i]'),
  );
  const secrets = new Set(fields.flatMap((field) => [(field as HTMLInputElement).value, field.getAttribute('value')]));
  return (attribute, value) => (value && /value$/i.test(attribute) && secrets.has(value) ? MASK : value);
}

export function markupOf(element: Element): string {
  const shadowRoots = [element, ...descendants(element)].flatMap((at) => shadowOf(at) ?? []);
  // A copy in a document with no window runs no constructor and loads nothing.
  const shell = document.implementation.createHTMLDocument().importNode(element).outerHTML;
  const end = shell.includes('></') ? shell.lastIndexOf('</') : shell.length;
  const mask = masker();
  return (shell.slice(0, end) + element.getHTML({ shadowRoots }) + shell.slice(end)).replace(
    /value="([^"]+)"/gi,
    (whole, escaped: string) => {
      const value = escaped.replace(/&(amp|quot|lt|gt|nbsp);/g, (_, name) => ENTITIES[name] as string);
      return mask('value', value) === value ? whole : `value="${MASK}"`;
    },
  );
}

export function attributeOf(elements: Element[], name: string): string[] {
  const mask = masker();
  return elements.flatMap((element) => element.getAttribute(name) ?? []).map((value) => mask(name, value));
}

export function detailsOf(view: View, element: Element, maxChars = MAX_TEXT_CHARS): ElementDetails {
  const box = view.layout.boxOf.get(element);
  const visible = isVisible(view, element);
  const text = box && visible ? textIn(view.layout, box, maxChars) : tidy(element.textContent ?? '');
  const mask = masker();
  const { x, y, width, height } = element.getBoundingClientRect();
  return {
    line: loneLine(view, view.itemFor(element)),
    tag: element.localName,
    text: shorten(text, maxChars),
    attributes: element
      .getAttributeNames()
      .slice(0, MAX_ATTRIBUTES)
      .map((name) => [name, shorten(mask(name, element.getAttribute(name) ?? ''), MAX_TEXT_CHARS)]),
    box: { x, y, width, height },
    visible,
  };
}

// What the markup calls a control's icon, for a control whose name does not tell what it does.
import type { Item } from './structure.ts';
import { descendants } from './tree.ts';

const NAMING_ATTRIBUTE = /^(class|id|name|icon|alt|data-.*(icon|test|lucide|feather|action|tip|title).*)$/;
const FILE_NAME = /([\w-]+)(\.\w+)*([?"]|$)/;
/** An icon font draws a word such as `delete_forever` as a picture. */
const LIGATURE = /^[a-z_-]+$/;
const MAX_PARTS = 12;
const MAX_NAME_CHARS = 60;

export function iconNamesOf({ element, name, states }: Item): string[] {
  if (LIGATURE.test(name) && !states.includes('unlabelled')) return [name];
  const isWordless = states.includes('unlabelled') || !/[\p{L}\p{N}]/u.test(name);
  if (!isWordless) return isNamedByIcon(element) ? [name] : [];
  const parts = [element, ...descendants(element)].slice(0, MAX_PARTS);
  return [name, ...parts.flatMap(namesOf)].filter((each) => each && each.length <= MAX_NAME_CHARS);
}

/** An icon's own `alt` or `<title>` says what it shows, such as "Paper plane", rather than what its control does. */
function isNamedByIcon(element: Element): boolean {
  const hasLabel = element.matches('[aria-label], [aria-labelledby], [title]');
  const shownText = element instanceof HTMLElement ? element.innerText.trim() : '';
  return !hasLabel && !shownText && element.querySelector('svg, img') !== null;
}

function namesOf(part: Element): string[] {
  const { backgroundImage, maskImage } = getComputedStyle(part);
  const sources = [part.getAttribute('src') ?? '', backgroundImage, maskImage];
  const files = sources.filter((source) => !source.includes('data:')).map((source) => source.split('/').at(-1));
  const attributes = [...part.attributes].flatMap(({ localName, value }) => {
    if (localName === 'href' && part.localName === 'use') return value.split(/[#/]/).slice(-1);
    if (!NAMING_ATTRIBUTE.test(localName)) return [];
    return localName === 'class' ? value.split(/\s+/) : value;
  });
  return [part.localName, ...attributes, ...files.flatMap((file) => file?.match(FILE_NAME)?.[1] ?? [])];
}

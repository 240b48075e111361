// What an element says besides its text.
import { tidy } from '../../text/text.ts';
import { type Box, isSeen, type Layout, textIn } from '../layout.ts';
import { roleOf, TOGGLES } from '../roles.ts';
import { holdsSecret } from '../secret-fields.ts';
import { checkedOf, rawValue } from '../states.ts';

/** What a field shows, unless that is a password. */
export function fieldValue(box: Box): string | boolean | undefined {
  const { element } = box;
  if (!box.drawn || !element.matches('input, select, textarea, progress, meter, [aria-checked]')) return undefined;
  // A transparent checkbox is drawn by what stands around it.
  if (TOGGLES.has(roleOf(element))) return isSeen(box.parent) ? checkedOf(element) === true : undefined;
  return isSeen(box) && !holdsSecret(element) ? tidy(rawValue(element) ?? '') : undefined;
}

/** Where a link leads or an image comes from, if that is an address that can be followed. */
export function addressOf(element: Element): string | undefined {
  const given =
    element instanceof HTMLImageElement ? element.currentSrc || element.src : (element as HTMLAnchorElement).href;
  if (typeof given !== 'string' || !URL.canParse(given) || /^(javascript|data|blob):/.test(given)) return undefined;
  const url = new URL(given);
  url.password = '';
  return url.href;
}

export function boxesIn({ boxes }: Layout, box: Box): Box[] {
  return boxes.slice(box.index, box.end);
}

/** The box and those around it, innermost first, short of `outer`. */
export function boxesAround(box: Box, outer?: Box): Box[] {
  const around = [];
  for (let at: Box | undefined = box; at && at !== outer; at = at.parent) around.push(at);
  return around;
}

export function isButton({ element }: Box): boolean {
  return roleOf(element) === 'button' || element.matches('a[role=button]');
}

/** Whether all the text that a box shows is that of one button or link. */
export function isOnlyAControl(layout: Layout, box: Box): boolean {
  const text = textIn(layout, box);
  const isControl = (at: Box) => isButton(at) || at.tag === 'a';
  return text !== '' && boxesIn(layout, box).some((at) => isControl(at) && textIn(layout, at) === text);
}

/** The id of a row's record, from its markup. The `id` attribute is not used, since it often just numbers the rows. */
export function recordIdOf(row: Element): string | undefined {
  const stated = ['data-id', 'data-key', 'data-row-key'].map((name) => row.getAttribute(name)).find(Boolean);
  const chosenBy = row.querySelector('input[type=checkbox][value]')?.getAttribute('value');
  return stated ?? chosenBy ?? row.querySelector('a[href]')?.getAttribute('href') ?? undefined;
}

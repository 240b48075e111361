// The text that names a control from inside: its words, its images' and icons' own names, and what CSS generates.
import { tidy } from '../text/text.ts';
import { memoised } from './collections.ts';
import { type Box, childBoxes, isRun, isSeen, type Layout, type Run, textIn } from './layout.ts';
import { isTextInput } from './roles.ts';
import { childrenOf, referenced } from './tree.ts';

interface Reading {
  /** Text that is only there for screen readers counts too. */
  unseenToo?: boolean;
  /** A control inside its own label, whose text is a value. */
  without?: Box | undefined;
}

const WORDS = /[\p{L}\p{N}]/u;
/** What a set of icons calls one of them, such as `arrow-down`. Beside a text it adds nothing. */
const ICON_NAME = /^[a-z\d_-]+$/;
const ICON_FONT = /icon|symbol|awesome/i;
const CSS_STRING = /"((?:\\.|[^"\\])*)"/g;
/** Asking for generated content is slow, so a long list is given up after this many entries without any. */
const TRIES_FOR_A_KIND = 20;
/** Deeper than this, only plain text is read. */
const MAX_DEPTH = 20;

export function contentOf(
  layout: Layout,
  box: Box,
  max: number,
  { unseenToo, without }: Reading = {},
): { text: string; sources: Box[] } {
  const shown = textIn(layout, box, max);
  const branch = box.element.role === 'treeitem' ? childBoxes(layout, box).find(isGroup) : undefined;
  let text = '';

  /** The text that takes the place of all that an element holds, if any does. */
  const standInFor = (inner: Box): string | undefined => {
    if (inner === without || inner === branch || isTextInput(inner.element)) return '';
    const words = textIn(layout, inner, max);
    if (WORDS.test(words)) return words !== shown && isLigature(inner.element, words) ? '' : undefined;
    if (inner.element.ariaHidden === 'true') return '';
    const own = isSeen(inner) ? ownNameOf(inner.element) : '';
    if (!own) return undefined;
    // With no words in view, a text for screen readers says more than an icon's name.
    if (!WORDS.test(shown))
      return inner.tag !== 'img' && WORDS.test(textIn(layout, box, max, (run) => !run.seen)) ? '' : own;
    const addsNothing = shown.toLowerCase().includes(own.toLowerCase()) || (inner.tag !== 'img' && ICON_NAME.test(own));
    return addsNothing ? '' : own;
  };

  const read = (outer: Box, depth: number) => {
    text += generatedBy(layout, outer, '::before');
    // Boxes and runs are counted together in `order`. Half of the text may be spaces.
    for (let at = outer.index + outer.from + 1; at < outer.end + outer.to && text.length <= 2 * max; at++) {
      const entry = layout.order[at] as Box | Run;
      if (isRun(entry)) text += (entry.gap && ' ') + (entry.seen || unseenToo ? entry.text : '');
      else if (depth < MAX_DEPTH) {
        const standIn = standInFor(entry);
        if (standIn === undefined) read(entry, depth + 1);
        else text += ` ${standIn} `;
        at = entry.end + entry.to - 1;
      }
    }
    text += generatedBy(layout, outer, '::after');
  };
  read(box, 0);
  return { text: tidy(text), sources: [branch ? { ...box, to: branch.from } : box] };
}

const isGroup = ({ element }: Box) => element.matches('[role=group], ul');

/** A word that an icon font draws as a picture, and that the page hides from screen readers. */
function isLigature(element: Element, words: string): boolean {
  if (element.ariaHidden !== 'true' || !ICON_NAME.test(words)) return false;
  return words.includes('_') || ICON_FONT.test(getComputedStyle(element).fontFamily);
}

/** What an image or an icon is called. */
function ownNameOf(element: Element): string {
  const labels = referenced(element, 'aria-labelledby').map((label) => hiddenContentOf(label));
  const title = element instanceof SVGElement ? element.querySelector(':scope > title')?.textContent : undefined;
  const alt = element.matches('img:not([role=none], [role=presentation])') ? element.getAttribute('alt') : undefined;
  return (labels.join(' ') || element.ariaLabel || alt || title || '').trim();
}

/** An element that is not rendered still names whatever refers to it, with all that it holds. */
export function hiddenContentOf(element: Element, depth = 0): string {
  if (element.matches('script, style') || depth > MAX_DEPTH) return '';
  const own = element.ariaLabel?.trim() || element.getAttribute('alt');
  if (own) return ` ${own} `;
  const textOf = (node: Node) =>
    node instanceof Element ? hiddenContentOf(node, depth + 1) : node instanceof Text ? node.data : '';
  const gap = getComputedStyle(element).display.startsWith('inline') ? '' : ' ';
  return gap + Array.from(childrenOf(element), textOf).join('') + gap;
}

const missesIn = memoised((_: Layout) => new Map<string, number>());

/** Glyphs and marks are left out, and so is a tooltip, which floats. */
function generatedBy(layout: Layout, box: Box, pseudo: '::before' | '::after'): string {
  const { element, tag, parent } = box;
  if (!isSeen(box) || element instanceof SVGElement) return '';
  const kind = [pseudo, tag, element.getAttribute('class'), parent?.element.getAttribute('class')].join();
  const misses = missesIn(layout).get(kind) ?? 0;
  if (misses >= TRIES_FOR_A_KIND) return '';
  const style = getComputedStyle(element, pseudo);
  // What follows a slash is the alternative text of what comes before.
  const [drawn = '', alternative] = style.content.replace(/url\(".*?"\)/g, '').split(/(?<=^|["\s)])\s*\/\s*(?=")/);
  const text = Array.from((alternative ?? drawn).matchAll(CSS_STRING), ([, each = '']) =>
    each.replace(/\\(\W)/g, '$1'),
  ).join('');
  const isWords = /[\p{L}\p{N}].*[\p{L}\p{N}]/u.test(text) && !ICON_FONT.test(style.fontFamily);
  if (!isWords) missesIn(layout).set(kind, misses + 1);
  if (!isWords || style.display === 'none' || style.visibility !== 'visible' || /absolute|fixed/.test(style.position))
    return '';
  return style.display === 'inline' && alternative === undefined ? text : ` ${text} `;
}

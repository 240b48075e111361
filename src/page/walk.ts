// The walk: one pass over what is rendered, without recursion. Everything else reads its result.
import { tidy } from '../text/text.ts';
import { memoised } from './collections.ts';
import type { Box, Layout, TextGap } from './layout.ts';
import { restorePrototype } from './nodes.ts';
import { isEditor } from './roles.ts';
import { imageOf } from './shapes.ts';
import { isLegible, rootSight, type Shape, sightOf } from './sight.ts';
import { childrenOf, shadowOf } from './tree.ts';

interface Open {
  box: Box;
  style: CSSStyleDeclaration;
  /** The child to read next. Following siblings is much faster than a list, which only some elements need. */
  next: Node | null | undefined;
  listed: Node[] | undefined;
  gap: TextGap;
  /** Its children stand side by side. */
  row: boolean;
  /** Whether something in it may have a `display` and yet no box. */
  mayOmit: boolean;
  /** Whether its own text can be read, once that has been asked. */
  legible: boolean | undefined;
}

const UNREAD = new Set(['head', 'script', 'style', 'noscript', 'template', 'title', 'desc', 'defs', 'symbol']);
const POINTERS = new Set(['pointer', 'grab', 'move']);
const PHRASES = new Set(
  'a abbr b br cite code em i kbd label mark s samp small span strong sub sup time u var'.split(' '),
);
const GUTTER = '[aria-hidden=true][class*=gutter], [aria-hidden=true] [class*=line-number]';
const OMITTING = new Set('details svg math picture map img input embed hr br ruby'.split(' '));
const OPAQUE = new Set(['select', 'textarea', 'iframe', 'canvas', 'video', 'audio', 'object', 'progress', 'meter']);

/** A computed style is live, and making one costs more than reading a property of it. */
const styleOf = memoised((element: Element) => getComputedStyle(element));

export function readLayout(): Layout {
  const layout: Layout = { boxes: [], runs: [], order: [], boxOf: new Map(), roots: [], canvases: [], omitted: [] };
  const stack: Open[] = [];
  let gap: TextGap = '\n';
  const widen = (to: TextGap) => {
    if (to === '\n' || !gap) gap = to;
  };
  const enter = (element: Element, outer?: Open) => {
    const opened = open(element, outer, layout);
    if (!opened) return;
    stack.push(opened);
    widen(opened.gap);
  };

  if (document.documentElement && restorePrototype(document.documentElement)) enter(document.documentElement);
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const child = top.next;
    top.next = top.listed ? top.listed.pop() : child?.nextSibling;
    if (!child) {
      stack.pop();
      top.box.end = layout.boxes.length;
      top.box.to = layout.runs.length;
      widen(top.gap);
    } else if (child instanceof Element) enter(child, top);
    else if (child instanceof Text && top.box.drawn) {
      const { data } = child;
      const trimmed = data.trimStart();
      if (trimmed.length < data.length) widen(' ');
      if (trimmed && addRun(child, tidy(trimmed), top, gap, layout)) gap = data.trimEnd() === data ? '' : ' ';
    } else if (restorePrototype(child)) enter(child, top);
  }
  return layout;
}

function open(element: Element, outer: Open | undefined, layout: Layout): Open | undefined {
  const tag = element.localName;
  if (UNREAD.has(tag)) return undefined;
  const style = styleOf(element);
  // Each property costs a call into the browser, so none is read that cannot apply.
  const { display } = style;
  const isOmitted =
    tag === 'area'
      ? !imageOf(element)
      : display === 'none' ||
        display === '' ||
        (outer?.mayOmit && display !== 'contents' && !element.checkVisibility());
  if (isOmitted) return void layout.omitted.push(element);
  const shape = shapeOf(tag, style, display);

  const box: Box = {
    element,
    tag,
    parent: outer?.box,
    index: layout.boxes.length,
    end: 0,
    from: layout.runs.length,
    to: 0,
    sight: sightOf(element, style, outer?.box.sight ?? rootSight(), shape),
    drawn: style.visibility === 'visible',
    pointer: POINTERS.has(style.cursor),
    scrolls: scrolls(element, shape),
    editable: outer?.box.editable || isEditor(element),
  };
  layout.boxes.push(box);
  layout.order.push(box);
  layout.boxOf.set(element, box);
  if (tag === 'canvas') layout.canvases.push(box);
  const root = shadowOf(element);
  if (root) layout.roots.push(root);

  const listed = unusualContent(element, tag, shape.isPhrase ? undefined : style, layout)?.reverse();
  return {
    box,
    style,
    next: listed ? listed.pop() : (root ?? element).firstChild,
    listed,
    gap: tag === 'br' ? '\n' : gapAround(display, outer?.row),
    row: display.endsWith('flex') && style.flexDirection.startsWith('row'),
    mayOmit: outer?.mayOmit || OMITTING.has(tag) || display.startsWith('table-column'),
    legible: undefined,
  };
}

function shapeOf(tag: string, style: CSSStyleDeclaration, display: string): Shape {
  const isPhrase = display === 'inline' && PHRASES.has(tag);
  return { display, isPhrase, overflow: isPhrase ? 'visible' : style.overflow };
}

/** `overflow` is two words only if the two directions differ. */
function scrolls(element: Element, { overflow }: Shape): boolean {
  return overflow !== 'visible' && /(auto|scroll)$/.test(overflow) && element.scrollHeight > element.clientHeight + 4;
}

/** What is rendered in an element, if that is not simply its children. */
function unusualContent(
  element: Element,
  tag: string,
  style: CSSStyleDeclaration | undefined,
  { omitted }: Layout,
): Node[] | undefined {
  // A canvas's accessible content says what it shows. Bare text there only says that the browser cannot draw it.
  if (tag === 'canvas' && element.querySelector('[role], table, li, button, input')) return [...element.children];
  if (OPAQUE.has(tag)) return [];
  if (style?.contentVisibility === 'hidden') {
    for (const child of element.children) omitted.push(child);
    return [];
  }
  // The bare text of a closed <details> has no element to tell that it is hidden.
  if (tag === 'details' && !element.hasAttribute('open')) return [...element.children];
  return tag === 'slot' ? Array.from(childrenOf(element)) : undefined;
}

/** Whether a box would be read now as it was, if its parent would. */
export function looksTheSame(box: Box): boolean {
  const { element, tag, parent } = box;
  const style = styleOf(element);
  const shape = shapeOf(tag, style, style.display);
  const { lost, scrolled } = sightOf(element, style, parent?.sight ?? rootSight(), shape);
  return (
    (shape.display === 'contents' || element.checkVisibility()) &&
    (style.visibility === 'visible') === box.drawn &&
    lost === box.sight.lost &&
    scrolled === box.sight.scrolled &&
    scrolls(element, shape) === box.scrolls
  );
}

function gapAround(display: string, inRow = false): TextGap {
  if (display === 'inline' || display === 'contents') return '';
  return inRow || display.startsWith('inline') || display === 'table-cell' ? ' ' : '\n';
}

function addRun(node: Text, text: string, open: Open, gap: TextGap, layout: Layout): boolean {
  const { box, style } = open;
  // A code editor's line numbers are not text, and only their class says what they are.
  if (!text || (/^\d+$/.test(text) && box.element.closest(GUTTER))) return false;
  open.legible ??= isLegible(box.element, style, box.sight, layout.canvases);
  const run = { node, box, index: layout.runs.length, text, gap, seen: open.legible };
  layout.runs.push(run);
  layout.order.push(run);
  return true;
}

// What a walk has read of a page: its boxes and its runs of text.
import type { Sight } from './sight.ts';

/** A rendered element. `boxes[index + 1 … end)` and `runs[from … to)` lie inside it. */
export interface Box {
  element: Element;
  tag: string;
  parent: Box | undefined;
  index: number;
  end: number;
  from: number;
  to: number;
  sight: Sight;
  /** False under `visibility: hidden`, which a child can undo. */
  drawn: boolean;
  pointer: boolean;
  scrolls: boolean;
  /** It is a rich-text editor or inside one, so its text is a field's value. */
  editable: boolean;
}

/** A text node. `gap` is what stands between it and the run before. */
export interface Run {
  node: Text;
  box: Box;
  index: number;
  text: string;
  gap: TextGap;
  seen: boolean;
}

export type TextGap = '' | ' ' | '\n';

export interface Layout {
  boxes: Box[];
  runs: Run[];
  /** Boxes and runs together, in reading order. */
  order: (Box | Run)[];
  boxOf: Map<Element, Box>;
  roots: ShadowRoot[];
  canvases: Box[];
  /** The outermost elements that are not rendered. */
  omitted: Element[];
}

export function isRun(entry: Box | Run): entry is Run {
  return 'node' in entry;
}

export function contains(outer: Box, inner: Box): boolean {
  return inner.index >= outer.index && inner.index < outer.end;
}

export function isSeen(box: Box | undefined): box is Box & { drawn: true } {
  return box?.drawn === true && !box.sight.lost;
}

export function childBoxes({ boxes }: Layout, box: Box): Box[] {
  const children = [];
  for (let child = boxes[box.index + 1]; child && child.index < box.end; child = boxes[child.end]) children.push(child);
  return children;
}

/** The lines of visible text in a box, up to about `max` characters. */
export function linesIn({ runs }: Layout, box: Box, max = 2000, keep = (run: Run) => run.seen): string[] {
  let text = '';
  let gap = '';
  for (let index = box.from; index < box.to && text.length <= max; index++) {
    const run = runs[index] as Run;
    if (run.gap === '\n' || !gap) gap = run.gap;
    if (!keep(run)) continue;
    text += (text ? gap : '') + run.text;
    gap = '';
  }
  return text ? text.split('\n') : [];
}

export function textIn(layout: Layout, box: Box, max?: number, keep?: (run: Run) => boolean): string {
  return linesIn(layout, box, max, keep).join(' ');
}

// Controls that have no role: elements that listen for the pointer, or look as if they did.
import { type Box, childBoxes, isSeen, type Layout, textIn } from './layout.ts';
import { CONTROLS } from './roles.ts';
import { hasSize } from './shapes.ts';
import { areTwins, referenced } from './tree.ts';

export const listeners = new WeakSet<Element>();

export interface Clickables {
  /** By box index: `clickable` or `draggable`. */
  roles: Map<number, string>;
  /** Larger areas with one listener for all that is in them. Each line of their text can be clicked. */
  areas: Set<Box>;
}

const MAX_RUNS_IN_CLICKABLE = 12;
/** A card among others like it is one thing to click, however busy. */
const MAX_RUNS_IN_CARD = 80;
/** A longer handle divides two panes. Each column of a table has a shorter one. */
const MAX_HANDLE_PX = 100;
const PLAIN = new Set(['', 'img', 'listitem', 'heading', 'cell', 'columnheader', 'row', 'article', 'list', 'group']);

export function findClickables(layout: Layout, roles: string[]): Clickables {
  const found: Clickables = { roles: new Map(), areas: new Set() };
  const controlsBefore = [0];
  for (const role of roles) controlsBefore.push((controlsBefore.at(-1) as number) + Number(CONTROLS.has(role)));
  const hasControls = (box: Box) => controlsBefore[box.end] !== controlsBefore[box.index + 1];
  const delegated = new Set<Box>();
  const controls = layout.boxes.filter((box) => CONTROLS.has(roles[box.index] as string));
  const labels = new Set(controls.flatMap(({ element }) => referenced(element, 'aria-labelledby')));
  let insideControlUntil = 0;

  for (const box of layout.boxes) {
    const { element, index } = box;
    const role = roles[index] as string;
    if (CONTROLS.has(role) && role !== 'gridcell') insideControlUntil = Math.max(insideControlUntil, box.end);
    if (index < insideControlUntil || !PLAIN.has(role) || !isSeen(box) || box.editable) continue;
    if (!delegated.has(box) && !invitesPointer(box)) continue;
    if (element.matches('html, body, label[for]') || labels.has(element) || isSeparatorOrHandle(layout, box)) continue;
    if (element instanceof HTMLLabelElement && element.control) continue;

    const children = entriesOf(layout, box);
    if (!delegated.has(box) && isList(box, children)) {
      for (const child of children) delegated.add(child);
    } else if (box.to - box.from > (isCard(box) ? MAX_RUNS_IN_CARD : MAX_RUNS_IN_CLICKABLE) && role !== 'row') {
      if (listeners.has(element) && box.to - box.from < layout.runs.length / 2) found.areas.add(box);
    } else if (
      hasSize(element, 1) &&
      (!hasControls(box) || (box.pointer && hasOwnText(layout, box, roles)) || isDraggable(element))
    ) {
      found.roles.set(index, isDraggable(element) || isHandle(box) ? 'draggable' : 'clickable');
    }
  }
  return withoutWrappers(layout, found);
}

function invitesPointer({ element, pointer, parent, scrolls }: Box): boolean {
  if (listeners.has(element) || (pointer && !parent?.pointer) || isDraggable(element)) return true;
  return !scrolls && element.getAttribute('tabindex') === '0';
}

function hasOwnText(layout: Layout, box: Box, roles: string[]): boolean {
  const isInControl = (inner: Box | undefined): boolean =>
    inner !== undefined && inner !== box && (CONTROLS.has(roles[inner.index] as string) || isInControl(inner.parent));
  return textIn(layout, box, 1, (run) => run.seen && !isInControl(run.box)) !== '';
}

/** Whether it is only a separator, such as the slash in a date, or a small resize handle. */
function isSeparatorOrHandle(layout: Layout, box: Box): boolean {
  return /^[/:.,|]$/.test(textIn(layout, box, 2)) || (isHandle(box) && !isLong(box.element.getBoundingClientRect()));
}

const isHandle = ({ element, from, to }: Box) => from === to && /-resize$/.test(getComputedStyle(element).cursor);
const isLong = ({ width, height }: DOMRect) => Math.max(width, height) > MAX_HANDLE_PX;

function isDraggable(element: Element): boolean {
  return element.getAttribute('draggable') === 'true';
}

/** The children of a box, or of the only wrapper in it. */
function entriesOf(layout: Layout, box: Box): Box[] {
  let children = childBoxes(layout, box);
  for (
    let [only] = children;
    only && children.length === 1 && only.from === box.from && only.to === box.to;
    [only] = children
  ) {
    children = childBoxes(layout, only);
  }
  return children;
}

/** Whether a box is a list, whose listener is meant for its entries. A card with a title and a subtitle is not one. */
function isList({ element }: Box, children: Box[]): boolean {
  const [first] = children;
  if (!first || children.length < 2 || !children.every((child) => areTwins(child.element, first.element))) return false;
  if (first.element instanceof SVGElement && !first.element.matches('svg')) return false;
  if (first.element.matches('li, tr')) return true;
  const siblings = [element.previousElementSibling, element.nextElementSibling];
  if (siblings.some((sibling) => sibling && listeners.has(sibling) && areTwins(sibling, element))) return false;
  return !element.matches('tr, li') && (children.length > 2 || first.element.classList.length > 0);
}

function isCard({ element, pointer }: Box): boolean {
  const siblings = [element.previousElementSibling, element.nextElementSibling];
  return pointer && (!listeners.has(element) || siblings.some((sibling) => sibling && areTwins(sibling, element)));
}

/** A clickable whose text is all in other clickables is only their wrapper. */
function withoutWrappers({ boxes }: Layout, found: Clickables): Clickables {
  const around: { box: Box; runsLeft: number }[] = [];
  for (const index of [...found.roles.keys()]) {
    const box = boxes[index] as Box;
    while (around.length > 0 && (around.at(-1)?.box.end ?? 0) <= index) around.pop();
    const outer = around.at(-1);
    if (outer) outer.runsLeft -= box.to - box.from;
    if (outer?.runsLeft === 0 && found.roles.get(outer.box.index) === 'clickable') found.roles.delete(outer.box.index);
    around.push({ box, runsLeft: box.to - box.from });
  }
  return found;
}

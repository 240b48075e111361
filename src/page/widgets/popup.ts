// What a widget has opened. ARIA seldom leads to it reliably; "what just became visible" does.

import type { Chip, Option, OptionsShown } from '../../contracts/widgets.ts';
import { says, saysOnly } from '../../lexicon/match.ts';
import { type Box, childBoxes, contains, isSeen, linesIn, type Run, textIn } from '../layout.ts';
import { isNoise } from '../mutations.ts';
import { idOf } from '../nodes.ts';
import { isTextInput, LIVE_REGION } from '../roles.ts';
import { isDisabled, labelOfOption, linesOfOption } from '../states.ts';
import { areTwins, closest, referenced, selfAndAncestors } from '../tree.ts';
import type { View } from '../view.ts';
import { liesWithin, offeredRows, shellOf } from './shell.ts';

const OPTION = '[role=option], [role=menuitem], [role=menuitemcheckbox], [role=menuitemradio], [role=treeitem]';
const removes = (name: string) => /^[×✕x]$/i.test(name) || says(name, 'deselect');

let closed = new WeakSet<Node>();
/** Whether the list opened inside the field's own box. The first text to appear decides, since later ones may be chips. */
let opensInside: boolean | undefined;

export function markClosed({ layout }: View): void {
  opensInside = undefined;
  closed = new WeakSet<Node>([
    ...layout.runs.filter((run) => run.seen).map((run) => run.node),
    ...layout.boxes.filter(isSeen).map((box) => box.element),
  ]);
}

export function isFresh(node: Node): boolean {
  return !closed.has(node);
}

/** The text that has appeared since `markClosed`, outside the field's own box. */
export function freshRuns(view: View, field: Element): Run[] {
  const shell = shellOf(view, field);
  const isOwn = (element: Element) => shell.contains(element) && liesWithin(element, shell);
  const fresh = view.layout.runs.filter(
    ({ seen, node, box: { element } }) => seen && isFresh(node) && isFresh(element) && !isNoise(element),
  );
  const outside = fresh.filter((run) => !isOwn(run.box.element));
  if (fresh.length > 1) opensInside ??= outside.length === 0;
  return opensInside ? fresh : outside;
}

export function optionsOf(view: View, field: Element): OptionsShown {
  const native = field instanceof HTMLSelectElement ? field : field instanceof HTMLInputElement ? field.list : null;
  if (native) {
    const options = Array.from(native.options, (option) => ({
      node: idOf(option),
      lines: labelOfOption(option) ? linesOfOption(option) : [native === field ? '' : option.value],
      disabled: option.matches(':disabled'),
      selected: option.selected,
      list: idOf(field),
      value: option.value,
    }));
    return {
      options: options.filter((_, index) => !native.options[index]?.hidden),
      multiple: field.matches('[multiple]'),
      loading: false,
    };
  }

  const { boxOf, boxes, runs } = view.layout;
  const linked = [...selfAndAncestors(field)]
    .slice(0, 3)
    .flatMap((at) => [...referenced(at, 'aria-controls'), ...referenced(at, 'aria-owns')]);
  const inLinked = linked.flatMap((list) =>
    boxOf.has(list) ? runs.slice(boxOf.get(list)?.from, boxOf.get(list)?.to) : [],
  );
  const fresh = freshRuns(view, field);
  const found = new Set<Box>();
  for (const run of new Set([...fresh, ...inLinked.filter((each) => each.seen && closest(each.box.element, OPTION))])) {
    if (!closest(run.box.element, LIVE_REGION) || closest(run.box.element, OPTION)) found.add(optionAround(view, run));
  }
  // Where there are real options, the rest is headings and messages.
  const marked = [...found].filter((box) => box.element.matches(OPTION));
  const rows = marked.length > 0 ? marked : [...found];
  for (const { element } of rows) offeredRows.add(element);
  const search = boxes.find(
    (box) => isSeen(box) && isFresh(box.element) && box.element !== field && isTextInput(box.element),
  );
  return {
    options: rows.map((box) => optionOf(view, box)),
    multiple: rows.some(
      ({ element }) => closest(element, '[aria-multiselectable=true]') || element.querySelector('[type=checkbox]'),
    ),
    loading: fresh.some((run) => says(run.text, 'loading')),
    search: search && idOf(search.element),
  };
}

/** By role if there is one. Else the first block that repeats, or failing that the largest with only this line. */
function optionAround({ layout }: View, run: Run): Box {
  const marked = closest(run.box.element, OPTION);
  const markedBox = marked && layout.boxOf.get(marked);
  if (markedBox) return markedBox;
  let box = run.box;
  while (box.parent && isFresh(box.parent.element) && !box.element.matches('li, tr')) {
    const { element, parent } = box;
    const isBlock = layout.runs[box.from]?.gap === '\n' && (layout.runs[box.to]?.gap ?? '\n') === '\n';
    const repeats = [element.previousElementSibling, element.nextElementSibling].some(
      (other) => other && areTwins(other, element),
    );
    if (isBlock && (repeats || linesIn(layout, parent, 400).length > 2)) break;
    if (
      isBlock &&
      /option|item|choice/i.test(element.getAttribute('class') ?? '') &&
      !/option|item|choice/i.test(parent.element.getAttribute('class') ?? '')
    )
      break;
    box = parent;
  }
  return box;
}

function optionOf({ layout }: View, box: Box): Option {
  const { element } = box;
  const classes = element.getAttribute('class') ?? '';
  const lines = linesIn(layout, box, 400);
  const lead = layout.runs.slice(box.from, box.to).find((run) => run.seen && /[\p{L}\p{N}]/u.test(run.text));
  // A label and its description may stand side by side, and then make one line.
  const side = childBoxes(layout, box).filter((child) => child.to > child.from);
  const isSplit =
    lines.length === 1 &&
    side.length > 1 &&
    layout.runs[(side[1] as Box).from]?.gap === ' ' &&
    getComputedStyle(element).display.endsWith('flex');
  // A bare row may be wider than the label or link in it that takes the click.
  const pressable = lead?.box.element.closest('label, a, button');
  return {
    node: idOf(pressable && element.contains(pressable) && !element.matches(OPTION) ? pressable : element),
    lines:
      isSplit && lead ? side.map((child) => textIn(layout, child)).filter((text) => /[\p{L}\p{N}]/u.test(text)) : lines,
    disabled: looksDisabled(element),
    selected:
      element.ariaSelected === 'true' ||
      element.ariaChecked === 'true' ||
      element.querySelector(':checked') !== null ||
      /(^|[\s_-])selected(\s|$)/.test(classes),
    hasBox: element.querySelector('[type=checkbox]') !== null,
    list: idOf(box.parent?.element ?? element),
  };
}

export function looksDisabled(element: Element): boolean {
  // Rows and days with no role say so only in a class.
  return isDisabled(element) || /(^|[\s_-])disabled(\s|$)/.test(element.getAttribute('class') ?? '');
}

export function turnList(option: Element, to: 'start' | 'next'): boolean {
  const scroller = closest(
    option,
    (at) => at.scrollHeight > at.clientHeight + 4 && getComputedStyle(at).overflowY !== 'visible',
  );
  if (!scroller || !isFresh(scroller)) return false;
  const from = scroller.scrollTop;
  // `option` is the last one rendered, which may be well past what shows.
  const rendered = option.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  scroller.scrollTo({
    top: to === 'start' ? 0 : from + Math.max(rendered, scroller.clientHeight * 0.8),
    behavior: 'instant',
  });
  return scroller.scrollTop !== from;
}

export function chipsOf(view: View, field: Element): Chip[] {
  const { layout } = view;
  const shell = layout.boxOf.get(shellOf(view, field));
  if (!shell) return [];
  const isRemover = ({ element }: Box) =>
    ['aria-label', 'title', 'class', 'data-testid', 'part'].some((name) => removes(element.getAttribute(name) ?? ''));
  const isWords = (run: Run) => run.seen && /[\p{L}\p{N}]/u.test(run.text);
  const chips = new Map<Box, Chip>();
  for (const box of layout.boxes.slice(shell.index + 1, shell.end)) {
    if (!isSeen(box) || !isRemover(box) || textIn(layout, box, 40, isWords).length > 12) continue;
    const outside = (run: Run) => isWords(run) && !contains(box, run.box);
    let chip = box.parent;
    while (chip && chip !== shell && !textIn(layout, chip, 200, outside)) chip = chip.parent;
    // A button that clears the whole field belongs to no one chip.
    if (!chip || chip === shell || chips.has(chip) || chip.element.contains(field)) continue;
    chips.set(chip, { text: textIn(layout, chip, 200, outside), remove: idOf(box.element) });
  }
  return [...chips.values()];
}

export function confirmButtonOf(view: View): Element | undefined {
  const isConfirm = (name: string) => saysOnly(name, 'apply');
  return view.items.find(
    ({ role, name, element }) => role === 'button' && isFresh(element) && isConfirm(name) && !isDisabled(element),
  )?.element;
}

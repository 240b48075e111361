// An element as a workflow stores it, and finds it again: by words, never by ids, classes or position.

import type { ElementMeaning } from '../contracts/engine.ts';
import { ROW, runsAround } from './identity.ts';
import type { Run } from './layout.ts';
import { FIELDS } from './roles.ts';
import { isPasswordField, secretIn } from './secret-fields.ts';
import { standardTargetOf } from './standard-target.ts';
import type { Item } from './structure.ts';
import { closest } from './tree.ts';
import type { View } from './view.ts';

const MAX_COMPARED = 300;
const MAX_PHRASE_CHARS = 200;
const MAX_PHRASE_RUNS = 40;

/** The names of the groups around it, innermost first, and then the texts of its record. A row is its own record. */
export function contextOf(view: View, item: Item): string[] {
  const names = [];
  for (let around = item.parent; around; around = around.parent) if (around.role !== 'row') names.push(around.name);
  const texts = [...names, ...runsAround(view, item).map((run) => phraseAround(view, run))];
  const isOwnName = (text: string) => text === item.name && !item.element.matches(ROW);
  return [...new Set(texts)].filter((text) => text && !isOwnName(text) && text.length < MAX_PHRASE_CHARS);
}

/** The element that stands for `target`. `holder` is the field that a value for it would go to. */
export function meantBy(view: View, target: Element, holder: Element): Element {
  // A widget's wrapper has no name but the value that it shows.
  const isWrapper = (view.listed(target)?.role ?? 'text') === 'text' && view.listed(holder) !== undefined;
  return isWrapper ? holder : target;
}

export function meaningOf(view: View, target: Element, holder: Element): ElementMeaning {
  const item = view.itemFor(meantBy(view, target, holder));
  const context = contextOf(view, item);
  const others = view.namesakes(item).filter((other) => other.element !== item.element);
  const shared = new Set(others.slice(0, MAX_COMPARED).flatMap((other) => contextOf(view, other)));
  const row = closest(item.element, ROW);
  const isField = FIELDS.has(item.role);
  return {
    role: item.role,
    name: item.name,
    listed: item.index >= 0,
    field: isField,
    labelled: isField && !view.items.some((other) => other !== item && other.operable && other.name === item.name),
    secret: isPasswordField(holder) && secretIn(holder) === 'password',
    multiple: [holder, item.element].some((each) => each.matches('[multiple], [aria-multiselectable=true]')),
    oneTime: secretIn(holder) === 'code',
    context,
    row: row && view.itemFor(row).role,
    headsRow: item.role === 'link' && closest(item.element, 'tr:has(> td) > th, [role=rowheader]') !== undefined,
    alone: others.length === 0,
    apart: context.find((text) => !shared.has(text)),
    standard: standardTargetOf(view, item),
  };
}

/** The whole phrase around a run, since a search may highlight just "Ann" in "Anna" or "Ann Lee". */
function phraseAround({ layout: { runs } }: View, { index }: Run): string {
  let [from, to] = [index, index + 1];
  while (index - from < MAX_PHRASE_RUNS && continues(runs[from - 1], runs[from])) from--;
  while (to - index < MAX_PHRASE_RUNS && continues(runs[to - 1], runs[to])) to++;
  return runs
    .slice(from, to)
    .map(({ gap, text }, at) => (at > 0 ? gap : '') + text)
    .join('');
}

function continues(before: Run | undefined, run: Run | undefined): boolean {
  if (!before?.seen || !run?.seen || run.gap === '\n') return false;
  const [left, right] = [before.box.element, run.box.element];
  const isInlineIn = (inner: Element, outer: Element) =>
    outer.contains(inner) && getComputedStyle(inner).display === 'inline';
  const areMarks = left.matches('mark') && right.matches('mark') && left.parentElement === right.parentElement;
  return run.gap === '' || left === right || areMarks || isInlineIn(left, right) || isInlineIn(right, left);
}

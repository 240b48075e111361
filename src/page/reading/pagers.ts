// Finds the controls that lead to more of a list: numbers, "Next" and "Load more".

import type { Pager, PagerControl } from '../../contracts/datasets.ts';
import { says, saysOnly } from '../../lexicon/match.ts';
import { loneLine } from '../handles.ts';
import { type Box, isRun, type Layout, type Run } from '../layout.ts';
import { idOf } from '../nodes.ts';
import { isDisabled } from '../states.ts';
import type { Item } from '../structure.ts';
import type { View } from '../view.ts';
import type { Stretch } from './surroundings.ts';
import { boxesAround } from './values.ts';

/** The surest first: beside a single arrow, a double one leads to the last page. */
const ARROWS = [/^[›>→❯▶]$/, /^(»|>>)$/];
const ELLIPSIS = /^(…|\.{2,3}|•••)$/;
const CONTROLS = /^(link|button|clickable|menuitem)$/;

export const saysMore = (label: string): boolean => label.length < 60 && says(label, 'loadMore');

export function isSpent(element: Element): boolean {
  // A link cannot be disabled, so pagers mark it, or the entry around it, with a class.
  const isMarked = (at: Element | null) => /(^|[\s_-])disabled(\s|$)/.test(at?.getAttribute('class') ?? '');
  return isDisabled(element) || element.hasAttribute('disabled') || [element, element.parentElement].some(isMarked);
}

/** The pager in a stretch, and the texts that are its numbers. "Load more" counts only `below` the rows. */
export function pagerIn(view: View, stretch: Stretch, below: boolean): { pager: Pager; numbers: Run[] } | undefined {
  const controlOf = (box: Box) => {
    const item = view.listed(box.element);
    return item && CONTROLS.test(item.role) ? item : undefined;
  };
  const described = (item: Item): PagerControl => ({
    node: idOf(item.element),
    line: loneLine(view, item),
    spent: isSpent(item.element),
  });
  const controlAround = (run: Run) => boxesOnlyOf(view.layout, run).map(controlOf).find(Boolean);

  const runs = stretch.filter(isRun);
  const numbers = pageNumbersIn(runs).find((group) => group.some(controlAround)) ?? [];
  const plain = numbers.filter((run) => !controlAround(run));
  const current =
    numbers.find((run) => isMarkedCurrent(view.layout, run)) ?? (plain.length === 1 ? plain[0] : undefined);
  const pages = numbers.flatMap((run) => {
    const item = run !== current && controlAround(run);
    return item ? { ...described(item), number: Number(run.text) } : [];
  });

  const controls = stretch.flatMap((entry) => (!isRun(entry) && controlOf(entry)) || []);
  const afterCurrent = current && runs[runs.indexOf(current) + 1];
  const next =
    controls.find(({ name, element }) => saysOnly(name, 'nextPage') || element.matches('[rel~=next]')) ??
    controls.find(({ name }) => below && saysMore(name)) ??
    ARROWS.map((arrow) => controls.find(({ name }) => arrow.test(name))).find(Boolean) ??
    (afterCurrent && ELLIPSIS.test(afterCurrent.text) ? controlAround(afterCurrent) : undefined);
  if (!next && pages.length === 0) return undefined;
  return { pager: { next: next && described(next), pages, current: current && Number(current.text) }, numbers };
}

/** Rising numbers that stand together. A choice of page sizes rises too, but never by one. */
function pageNumbersIn(runs: Run[]): Run[][] {
  const groups: Run[][] = [[]];
  for (const run of runs) {
    const group = groups.at(-1) as Run[];
    if (/^\d{1,7}$/.test(run.text)) {
      if (Number(run.text) > Number(group.at(-1)?.text ?? 0)) group.push(run);
      else groups.push([run]);
    } else if (!ELLIPSIS.test(run.text) && !/^[|·,/[\]-]+$/.test(run.text)) groups.push([]);
  }
  return groups.filter((group) => group.some((run, at) => Number(run.text) + 1 === Number(group[at + 1]?.text)));
}

/** The boxes that show this text and no other. A screen reader may be given more, such as "(current)". */
function boxesOnlyOf({ runs }: Layout, run: Run): Box[] {
  const showsOnlyIt = ({ from, to }: Box) =>
    to - from <= 3 && runs.slice(from, to).every((at) => at === run || !at.seen);
  return boxesAround(run.box).filter(showsOnlyIt);
}

function isMarkedCurrent(layout: Layout, run: Run): boolean {
  // Many pagers mark the current page by nothing but a class.
  const marked = /(^|[\s_-])(active|current|selected)(\s|$)/i;
  return boxesOnlyOf(layout, run).some(
    ({ element }) =>
      element.matches('[aria-current]:not([aria-current=false]), :disabled') ||
      marked.test(element.getAttribute('class') ?? ''),
  );
}

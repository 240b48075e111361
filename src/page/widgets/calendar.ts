// A calendar is a run of cells that count from 1 to a month's end, under a heading that names the month and year.

import type { Calendar } from '../../contracts/widgets.ts';
import { says } from '../../lexicon/match.ts';
import { monthIn } from '../../lexicon/months.ts';
import { type Box, contains, isSeen, type Run } from '../layout.ts';
import { idOf } from '../nodes.ts';
import { rawValue } from '../states.ts';
import { selfAndAncestors } from '../tree.ts';
import type { View } from '../view.ts';
import { freshRuns, isFresh, looksDisabled } from './popup.ts';

export function calendarOf(view: View, field: Element): Calendar | undefined {
  const grids = dayGrids(freshRuns(view, field));
  const first = grids[0]?.[0];
  if (!first) return undefined;
  let popup = first.box;
  while (popup.parent && isFresh(popup.parent.element)) popup = popup.parent;

  const titles = titlesIn(view, popup, grids);
  const months = grids.flatMap((days, index) => {
    const title = titles[index];
    if (!title) return [];
    const dayOf = ({ box }: Run) => ({
      node: idOf(box.element),
      disabled: [...selfAndAncestors(box.element)].slice(0, 3).some(looksDisabled),
    });
    return [{ ...title, days: days.map(dayOf) }];
  });
  const selects = [...popup.element.querySelectorAll('select')].map(idOf);
  return months.length > 0 ? { months, turners: turnersIn(view, popup, grids), selects } : undefined;
}

function dayGrids(runs: Run[]): Run[][] {
  const grids: Run[][] = [];
  let days: Run[] = [];
  for (const run of runs) {
    if (!/^\d{1,2}$/.test(run.text)) continue;
    const day = Number(run.text);
    if (day === days.length + 1) days.push(run);
    else if (day === 1) days = [run];
    if (days.length === 28 && grids.at(-1) !== days) grids.push(days);
  }
  // A column of minutes counts on past 31.
  return grids.filter((grid) => grid.length <= 31);
}

/** The months that the popup names outside its day cells, in order. A month or year may be a field's value. */
function titlesIn({ layout }: View, popup: Box, grids: Run[][]): { year: number; month: number }[] {
  const days = new Set(grids.flat());
  const text = layout.order
    .flatMap((entry) => {
      if ('node' in entry) return entry.seen && contains(popup, entry.box) && !days.has(entry) ? entry.text : [];
      return contains(popup, entry) && entry.element.matches('select, input') ? (rawValue(entry.element) ?? []) : [];
    })
    .join(' ');
  const titles = [];
  const pattern = /(\d{4})\s*[年년./-]\s*(\d{1,2})\b|(\p{L}{3,})\.?,?\s*(?:de\s+)?(\d{4})\b/gu;
  for (const [, leadingYear, number, name, year] of text.matchAll(pattern)) {
    const month = number ? Number(number) : monthIn(name ?? '', document.documentElement.lang);
    if (month) titles.push({ year: Number(leadingYear ?? year), month });
  }
  return titles;
}

function turnersIn({ layout }: View, popup: Box, grids: Run[][]): Calendar['turners'] {
  const days = grids.flat();
  const turners: Calendar['turners'] = [];
  for (let index = popup.index + 1; index < popup.end; index++) {
    const box = layout.boxes[index] as Box;
    const { element } = box;
    const text = element.textContent?.trim() ?? '';
    if (!isSeen(box) || /\d/.test(text) || text.length > 30 || days.some((day) => contains(box, day.box))) continue;
    const markup = [text, ...['aria-label', 'title', 'class', 'name'].map((name) => element.getAttribute(name))].join(
      ' ',
    );
    const [back, forth] = [
      /[‹«<←◀]/.test(markup) || says(markup, 'earlier'),
      /[›»>→▶]/.test(markup) || says(markup, 'later'),
    ];
    if (back === forth) continue;
    index = box.end - 1;
    if (!looksDisabled(element))
      turners.push({
        node: idOf(element),
        months: (back ? -1 : 1) * (/super|[«»]/i.test(markup) || says(markup, 'year') ? 12 : 1),
      });
  }
  // Double arrows turn years only beside single ones.
  const turnsMonths = turners.some(({ months }) => Math.abs(months) === 1);
  return turnsMonths ? turners : turners.map(({ node, months }) => ({ node, months: Math.sign(months) }));
}

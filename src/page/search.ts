// Searches the visible text, however the markup splits it.
import type { TextSighting } from '../contracts/engine.ts';
import type { Line } from '../contracts/lines.ts';
import { escapeRegExp, quote, tidy } from '../text/text.ts';
import { bareLine, loneLine } from './handles.ts';
import { type Box, contains, type Run } from './layout.ts';
import { wasRewritten } from './mutations.ts';
import { LIVE_REGION } from './roles.ts';
import type { Item } from './structure.ts';
import { closest } from './tree.ts';
import type { View } from './view.ts';

export interface Occurrence {
  first: Run;
  last: Run;
  text: string;
}

interface Prose {
  text: string;
  runs: Run[];
  starts: number[];
}

const MAX_OCCURRENCES = 5000;
/** A message is a few lines. More new text than this is a redraw, and says nothing about any one line. */
const MAX_RUNS_IN_MESSAGE = 3;

const proseCache = new WeakMap<View, Prose>();

function proseOf(view: View): Prose {
  let prose = proseCache.get(view);
  if (prose) return prose;
  prose = { text: '', runs: [], starts: [] };
  let parted = false;
  for (const run of view.layout.runs) {
    parted ||= run.gap !== '';
    if (!run.seen || run.box.editable) continue;
    if (parted) prose.text += ' ';
    parted = false;
    prose.runs.push(run);
    prose.starts.push(prose.text.length);
    prose.text += run.text;
  }
  proseCache.set(view, prose);
  return prose;
}

/** "Paid" is not in "Unpaid", nor "12" in "120" or "12.5". Scripts that put no space between words are exempt. */
export function patternOf(text: string, flags = ''): RegExp {
  const wanted = tidy(text);
  const opening = /^\d/.test(wanted) ? '(?<!\\d[.,]?)' : /^\p{Cased}/u.test(wanted) ? '(?<!\\p{Cased})' : '';
  const closing = /\d$/.test(wanted) ? '(?![.,]?\\d)' : '';
  return new RegExp(opening + escapeRegExp(wanted) + closing, `gu${flags}`);
}

export function occurrences(view: View, pattern: RegExp): Occurrence[] {
  const { text, runs, starts } = proseOf(view);
  const found: Occurrence[] = [];
  let at = 0;
  const runAt = (offset: number) => {
    while ((starts[at + 1] ?? Number.POSITIVE_INFINITY) <= offset) at++;
    return runs[at] as Run;
  };
  for (const match of text.matchAll(pattern)) {
    found.push({ first: runAt(match.index), last: runAt(match.index + match[0].length - 1), text: match[0] });
    if (found.length === MAX_OCCURRENCES) break;
  }
  return found;
}

export function boxAround({ first, last }: Occurrence): Box {
  let box = first.box;
  while (box.parent && !contains(box, last.box)) box = box.parent;
  return box;
}

export function searchText(view: View, baseline: View | undefined, text: string): TextSighting {
  const loose = occurrences(view, patternOf(text, 'i'));
  // A stylesheet may have changed the case of what the markup says.
  const found = loose.filter(
    (each) => each.text === tidy(text) || getComputedStyle(each.first.box.element).textTransform !== 'none',
  );
  const buttons = view.items.filter(
    ({ element, name }) => element.matches('input[type=submit], input[type=button]') && patternOf(text).test(name),
  );
  const isLive = ({ first }: Occurrence) => closest(first.box.element, LIVE_REGION) !== undefined;
  const count = found.length + buttons.length;
  if (count === 0) return { count, anew: false, passing: false, hint: hintFor(view, text, loose) };

  const known = new Set(baseline?.layout.runs.map((run) => run.node));
  const isFresh = (run: Run) => !known.has(run.node) || wasRewritten(run.node);
  const isMessage = view.layout.runs.filter(isFresh).length <= MAX_RUNS_IN_MESSAGE;
  const isInRow = ({ first }: Occurrence) => closest(first.box.element, 'tr, li, [role=row]') !== undefined;
  const grew = !baseline || loose.length > occurrences(baseline, patternOf(text, 'i')).length;
  const anew = grew || found.some((each) => isFresh(each.first) && (isLive(each) || (isMessage && !isInRow(each))));
  return { count, anew, passing: found.length > 0 && found.every(isLive) };
}

function hintFor(view: View, text: string, [otherCase]: Occurrence[]): string | undefined {
  if (otherCase) return `${quote(otherCase.text)} is`;
  const field = view.items.find((item) => item.value?.includes(tidy(text)));
  return field && `it is only the value of ${field.role} ${quote(field.name, 40)}`;
}

/** The lines that hold a text, in any case; the ones that are nothing but that text come first. */
export function find(view: View, text: string, max: number): { lines: Line[]; total: number } {
  const wanted = tidy(text).toLowerCase();
  const holds = (item: Item) => `${item.name}\n${item.value ?? ''}`.toLowerCase().includes(wanted);
  const direct = view.items.filter(holds);
  const matches = direct.length > 0 ? direct : spanning(view, wanted);
  const rank = ({ name, operable }: Item) => (name.toLowerCase() === wanted ? 0 : 2) + (operable ? 0 : 1);
  const best = matches.toSorted((a, b) => rank(a) - rank(b)).slice(0, max);
  const lines = best.flatMap((item) => {
    const line = { ...loneLine(view, item), name: excerpt(item.name, wanted) };
    return [
      line,
      ...controlsIn(view, item)
        .filter((control) => !best.includes(control))
        .map((control) => ({ ...bareLine(control), handle: loneLine(view, control).handle, depth: 1 })),
    ];
  });
  return { lines, total: matches.length };
}

/** For a text that runs across a link or a button: the element around all of it. */
function spanning(view: View, wanted: string): Item[] {
  const around = occurrences(view, new RegExp(escapeRegExp(wanted), 'giu')).map((each) => boxAround(each).element);
  return [...new Set(around)].map((element) => view.itemFor(element));
}

/** Whoever looks for a row wants its buttons. */
function controlsIn(view: View, item: Item): Item[] {
  if (item.role !== 'row' && item.role !== 'listitem') return [];
  return view.items.slice(item.index + 1, item.index + 9).filter((other) => other.operable && other.parent === item);
}

function excerpt(name: string, wanted: string): string {
  if (name.length <= 160) return name;
  const from = Math.max(0, name.toLowerCase().indexOf(wanted) - 60);
  const to = from + 120 + wanted.length;
  return (from > 0 ? '…' : '') + name.slice(from, to) + (to < name.length ? '…' : '');
}

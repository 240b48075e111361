// How many records a page says that a list has.

import type { Total } from '../../contracts/datasets.ts';
import { sourceOf } from '../../lexicon/match.ts';
import { isRun, type Run } from '../layout.ts';
import type { Stretch } from './surroundings.ts';

const NUMBER = String.raw`(?<![\d.,$€£¥])(\d{1,3}(?:[,.'’]\d{3})+|\d+)(?![.,]?\d)`;
const OF = `(?:${sourceOf('outOf')}|av|af)`;
const SPACED = String.raw`(\d{1,3}(?:[,.'’ ]\d{3})+|\d+)(?![.,]?\d)`;
const RECORDS = sourceOf('results');
const pattern = (source: string) => new RegExp(source, 'i');

const RANGE = pattern(
  String.raw`${NUMBER} ?(?:[-–—]|${sourceOf('rangeTo')}) ?${NUMBER}(?: \D{1,12}?)? ?(?:${OF} |/ ?)${SPACED}`,
);
const PART = pattern(`(?<!${sourceOf('pageOrStep')} )${NUMBER}(?: ${RECORDS})? ${OF} ${SPACED}`);
const COUNTS = [
  String.raw`(?<!(?:show|display|top|first|last) )${NUMBER} (?:total )?${RECORDS}(?!\w| ?(?:per|a page|/|selected))`,
  `(?:total (?:found|count|${RECORDS}):?|${RECORDS} found:?|${RECORDS}:) ${NUMBER}`,
  `共 ?${NUMBER} ?条`,
].map(pattern);
/** Away from a pager, these are as likely to be a sum of money, or the quantities in a basket. */
const COUNTS_BY_A_PAGER = [
  String.raw`\btotal:? ${NUMBER}(?! ?(?:[$€£¥%]|pages))`,
  `^${NUMBER} (?!pages|per |selected)[a-zà-ÿ]+(?: show all)?$`,
].map(pattern);

const numberIn = (text = '') => Number(text.replace(/\D/g, ''));

/** `count` rows show. `numbers` are those of the pager, if the list has one. */
export function totalIn(stretches: Stretch[], count: number, numbers: Run[] | undefined): Total | undefined {
  const lines = stretches.flatMap((stretch) => linesOf(stretch.filter(isRun), numbers ?? []));
  const found = (patterns: RegExp[]) =>
    patterns.flatMap((each) => lines.flatMap((line) => [each.exec(line)?.slice(1).map(numberIn) ?? []]));

  for (const [from = 0, to = 0, total = 0] of found([RANGE]))
    if (from > 0 && from <= to && to <= total) return { count: total, from };
  for (const [shown, total = 0] of found([PART]))
    if (shown === count && count > 1 && total >= count) return { count: total };
  // A count that is no greater may be of this page alone.
  const [total] = found(numbers ? [...COUNTS, ...COUNTS_BY_A_PAGER] : COUNTS).find(([each = 0]) => each > count) ?? [];
  return total === undefined ? undefined : { count: total };
}

function linesOf(runs: Run[], numbers: Run[]): string[] {
  const texts = runs.map((run) => (numbers.includes(run) ? '\n' : run.gap + run.text));
  return texts
    .join('')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line.length < 200);
}

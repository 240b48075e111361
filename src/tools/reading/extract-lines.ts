// The words for why `extract` stopped, and for what it may have missed.
import { type Advice, adviceIn, advise, flag, inShell } from '../../contracts/advice.ts';
import { lineOf } from '../../contracts/fact-lines.ts';
import type { Failure, Gap, ListEnding } from '../../driver/reading/gaps.ts';
import { plural } from '../../text/text.ts';
import { outcomeLines, withoutPage } from '../reply.ts';

export function endingLine(ending: ListEnding): string {
  switch (ending.reason) {
    case 'disabled':
      return `${ending.control} is disabled`;
    case 'gone':
      return ending.hadPager ? 'the pager leads no further' : 'no pager shows, and scrolling brings no more';
    case 'nothing-new':
      return `${ending.control} brought nothing new`;
    case 'max-pages':
      return `that is the limit of ${plural(ending.limit, 'page')}, and there is more`;
    case 'full':
      return 'no more rows fit';
    case 'failed':
      return failureLine(ending);
  }
}

function failureLine(failure: Failure): string {
  switch (failure.cause) {
    case 'click':
      return 'the click did not go through';
    case 'late':
      return 'the next page did not arrive in time';
    case 'not-loaded':
      return 'the next page failed to load';
    case 'not-turned':
      return 'the pager lists another page, and the click brought no new rows';
    case 'led-away':
      return `it led to ${failure.url}, which has no such rows`;
    case 'request':
      return 'a request failed as the list was scrolled';
    case 'error':
      return failure.error.message;
  }
}

export function adviceOf(failure: Failure): Advice | undefined {
  if (failure.cause === 'request') return undefined;
  return adviceIn(failure.cause === 'error' ? failure.error.advice : failure.outcome);
}

export function evidenceOf(failure: Failure): string[] {
  if (failure.cause === 'request') return failure.requests.slice(0, 3).map(lineOf);
  if (failure.cause !== 'error') return outcomeLines(withoutPage(failure.outcome));
  const advice = adviceOf(failure);
  return [...(failure.error.advice.details ?? []), ...(advice ? [inShell(advice)] : [])];
}

/** `rows` is how many were read. */
export function gapLine(gap: Gap, rows: number): Advice {
  switch (gap.kind) {
    case 'total':
      return gap.total > rows
        ? `! these are only ${rows} of its ${gap.total} rows, by the page's own count`
        : `! the page counts only ${plural(gap.total, 'row')}, so some may be repeated or no records`;
    case 'changed':
      return `! its total went from ${gap.from} to ${gap.to} meanwhile, so a record may be missing or repeated`;
    case 'repeated':
      return `! ${plural(gap.count, 'row')} came on two pages, and counted once; the list may have shifted meanwhile`;
    case 'pager':
      return advise`! ${gap.control} leads to more; ${flag('all')} follows it`;
    case 'pages':
      return `! the pager lists page ${gap.first}, which was not read`;
    case 'undrawn':
      return '! it draws only some of its rows, and scrolling did not bring the others';
    case 'columns':
      return gap.total === undefined
        ? '! it draws only some of its columns'
        : `! these are only ${gap.read} of its ${gap.total} columns`;
    case 'unread':
      return `! ${gap.why}`;
  }
}

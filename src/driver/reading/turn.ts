// Clicks a pager once, and waits for the rows that this brings.
import { isProblem, listOf } from '../../contracts/fact-lines.ts';
import type { Target } from '../../contracts/target.ts';
import { exitCodeOf, type Outcome } from '../../contracts/verdicts.ts';
import { showUrl } from '../../values/urls.ts';
import type { Page } from '../tab/page.ts';
import { type FoundDataset, findAgain } from './datasets.ts';
import type { Failure } from './gaps.ts';
import type { NextControl } from './pager.ts';
import { hashOf, sheetOf } from './sheet.ts';

/** How long rows may take to show after a click has settled, and after one whose work was still pending. */
const LATE_ROWS_MS = 1500;
const PENDING_ROWS_MS = 30_000;

export interface Turning {
  /** What the caller named, if anything. */
  on: Target | undefined;
  click(ref: string): Promise<Outcome>;
}

/** `dataset` is undefined if the new page has no such rows, as with an empty last page. */
export type Turned = { outcome: Outcome; dataset: FoundDataset | undefined } | Failure;

export async function turn(page: Page, before: FoundDataset, control: NextControl, turning: Turning): Promise<Turned> {
  const from = page.tab.navigation.url;
  const outcome = await turning.click(`@${page.refs.of(control.frame.world, control.line)}`);
  if (exitCodeOf(outcome) !== 0) return { cause: 'click', outcome };

  const isPending = outcome.facts.some((fact) => listOf(fact) === 'pending');
  const old = signatureOf(before);
  let dataset: FoundDataset | undefined;
  const changed = await page.deadline.within(isPending ? PENDING_ROWS_MS : LATE_ROWS_MS).poll(async () => {
    dataset = await page.retry(() => findAgain(page, before, turning.on));
    return dataset !== undefined && dataset.count > 0 && !dataset.frame.world.loading && signatureOf(dataset) !== old;
  }, 150);
  if (changed) return { outcome, dataset };
  if (isPending || page.deadline.passed || dataset?.frame.world.loading) return { cause: 'late', outcome };
  if (outcome.facts.some(isProblem) || (page.tab.navigation.status ?? 200) >= 400)
    return { cause: 'not-loaded', outcome };
  // A page at quite another address, such as one to sign in, is no empty last page.
  const { url } = page.tab.navigation;
  if (!dataset && placeOf(url) !== placeOf(from)) return { cause: 'led-away', outcome, url: showUrl(url) };
  return { outcome, dataset };
}

/** A virtual list that has loaded more draws the same rows in more room. */
function signatureOf(dataset: FoundDataset): string {
  const { room, isVirtual } = dataset;
  return `${hashOf(sheetOf(dataset).rows)} ${isVirtual && Math.round(room.bottom - room.top)}`;
}

const placeOf = (url: string) => url.replace(/[?#].*|\d+/g, '');

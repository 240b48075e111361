// Waits for the work that the action started, and for nothing else.
import { hasCode } from '../../contracts/errors.ts';
import { IdleWatch } from '../tab/idle-watch.ts';
import type { Page } from '../tab/page.ts';
import type { Goal } from './goal.ts';
import { isQuiet, type Recording, type Unfinished } from './recording.ts';

/** How long work is waited for when no verdict depends on it. */
const PATIENCE_MS = 3000;
/** How long an expectation that held, and then stopped holding, gets to hold again. */
const COMEBACK_MS = 700;
const REPORT_MS = 500;
const READ_EVERY_MS = 50;
/** How often a page that does not meet its expectations is searched for a refusal. */
const REFUSAL_EVERY_MS = 300;

export interface Settling {
  goals: Goal[];
  /** Whether the verdict can be `verified`. If so, unanswered writes are waited for beyond `patienceMs`. */
  hasClaim: boolean;
  /** Whether a read-back will prove the action, so that no goal has to become true. */
  provenByReadBack?: boolean;
  patienceMs?: number;
  /** Whether the site has said no, after which the goals are not waited for. */
  wasRefused?(): Promise<boolean>;
}

/** Returns what was still unfinished when waiting ended. By then the goals have been read for the last time. */
export async function settle(page: Page, recording: Recording, settling: Settling): Promise<Unfinished> {
  const last: { unfinished?: Unfinished; at: number } = { at: 0 };
  try {
    return await waitForWork(page, recording, settling, (unfinished) =>
      Object.assign(last, { unfinished, at: performance.now() }),
    );
  } catch (error) {
    // If the page had settled just before the deadline, a last check that ran out of time does not undo that.
    if (hasCode(error, 'timeout') && last.unfinished && performance.now() - last.at < 3 * REPORT_MS)
      return last.unfinished;
    throw error;
  }
}

async function waitForWork(
  page: Page,
  recording: Recording,
  settling: Settling,
  onSettled: (unfinished: Unfinished) => void,
): Promise<Unfinished> {
  const { goals, hasClaim, provenByReadBack = false, patienceMs = PATIENCE_MS } = settling;
  const limit = page.deadline.reserving(REPORT_MS);
  let patience = limit.within(patienceMs);
  let comeback = limit;
  let nextReadAt = 0;
  let met = false;
  const idle = new IdleWatch();
  let nextRefusalAt = 0;
  const wasRefused = async () => {
    if (performance.now() < nextRefusalAt) return false;
    nextRefusalAt = performance.now() + REFUSAL_EVERY_MS;
    return settling.wasRefused?.();
  };

  for (let round = 0; ; round++) {
    const unfinished = await recording.unfinished(page);
    if (recording.tab.isHalted) return unfinished;
    if (unfinished.navigating) {
      if (limit.passed || page.tab.dialog) return unfinished;
      patience = limit.within(patienceMs);
      continue;
    }
    const quiet = isQuiet(unfinished);
    const settled = quiet || (patience.passed && !(hasClaim && unfinished.writing));

    if (goals.length > 0 && (settled || limit.passed || performance.now() >= nextReadAt)) {
      const started = performance.now();
      if (!(await readGoals(page, recording, goals))) continue;
      // Reading a large page must not starve it.
      nextReadAt = performance.now() + Math.max(READ_EVERY_MS, 2 * (performance.now() - started));
      const wasMet = met;
      met = goals.every((goal) => goal.holds) && (provenByReadBack || goals.some((goal) => goal.achieved));
      if (met && !wasMet) {
        patience = limit.within(patienceMs);
        // Whatever made it true may have started more, since the page was last asked.
        if (!limit.passed && (!quiet || round > 0)) continue;
      }
    }
    if (limit.passed || (settled && (goals.length === 0 || met))) return unfinished;
    if (!settled) continue;
    onSettled(unfinished);

    const isDecided =
      unfinished.refused ||
      (quiet && !page.deadline.named && goals.some((goal) => goal.unreadable)) ||
      recording.wasFenced ||
      recording.withheldWrites.length > 0 ||
      recording.writes('failed').length > 0 ||
      recording.writes('lost').length > 0 ||
      (await wasRefused());
    if (!goals.some((goal) => goal.rolledBack)) comeback = limit;
    else if (comeback === limit) comeback = limit.within(COMEBACK_MS);
    if (isDecided || comeback.passed || (quiet && (await idle.isIdle(page)))) return unfinished;
    await limit.sleep(nextReadAt - performance.now());
  }
}

/** Returns false if the document was replaced meanwhile. */
async function readGoals(page: Page, recording: Recording, goals: Goal[]): Promise<boolean> {
  const sharedLook = page.withOneLook();
  try {
    for (const goal of goals) await goal.update(sharedLook, recording.hasLeft(page));
    return true;
  } catch (error) {
    if (hasCode(error, 'lost') && !page.tabs.isEmpty) return false;
    throw error;
  }
}

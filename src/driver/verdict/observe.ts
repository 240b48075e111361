// Watches the page after an action's input: lets it settle, reads the action's own value back, and notes what changed.
import { advise, command } from '../../contracts/advice.ts';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import type { Fact } from '../../contracts/facts.ts';
import type { Check } from '../../contracts/verdicts.ts';
import type { Expectation } from '../expectations/kind.ts';
import type { Demands } from '../proof/write-case.ts';
import type { Request } from '../requests/request.ts';
import type { Goal } from '../settle/goal.ts';
import type { Recording, Unfinished } from '../settle/recording.ts';
import { settle } from '../settle/settle.ts';
import type { Page } from '../tab/page.ts';
import { type PageEvidence, pageEvidence } from './evidence.ts';

/** An action whose input is over. `ActionResult` explains the fields that come from it. */
interface Watched {
  page: Page;
  recording: Recording;
  goals: Goal[];
  demands: Demands;
  readBack?: Expectation | undefined;
  wentOn?: boolean | undefined;
  openedPopup?: boolean | undefined;
  afterwards?: ((page: Page) => Promise<Fact[]>) | undefined;
  failure?: SurefootError | undefined;
  /** What ended the input or the watch early. */
  interruption?: SurefootError | undefined;
}

/** Each of these fields is missing if the page stopped answering before it was read. */
export interface Observation extends Watched {
  unfinished?: Unfinished;
  /** `lost` if the field left the page before it could be read. */
  readBackCheck?: Check | 'lost';
  remarks?: Fact[] | undefined;
  evidence?: PageEvidence;
}

interface Watching {
  /** The address that the action opened. */
  opens: string | undefined;
  isGesture: boolean;
  /** The action has sent a press or a key. */
  hasPressed: boolean;
  /** Set if the action has already waited for the page to settle. */
  settled: Unfinished | undefined;
  wasRefused(): Promise<boolean>;
}

export async function observe(watched: Watched, watching: Watching): Promise<Observation> {
  const { opens, isGesture, hasPressed, settled, wasRefused } = watching;
  const { page, recording, demands, readBack } = watched;
  const seen: Observation = { ...watched };
  if (seen.interruption) return seen;
  const goals = watched.failure ? [] : watched.goals;
  const hasClaim = goals.length > 0 || readBack !== undefined || demands.stored === true;
  const provenByReadBack = readBack !== undefined && !watched.wentOn;
  try {
    seen.unfinished =
      (goals.length === 0 && settled) ||
      (await settle(page, recording, { goals, hasClaim, provenByReadBack, wasRefused }));
    if (seen.unfinished.navigating || recording.tab.isHalted) return seen;
    if (readBack) seen.readBackCheck = await check(readBack, page);
    seen.remarks = await watched.afterwards?.(page);
    seen.evidence = await page.retry(() =>
      pageEvidence(page, recording, { opened: opens, fleeting: !watched.openedPopup, isGesture }),
    );
    if (hasPressed) noteSwallowed(seen, seen.evidence);
  } catch (error) {
    if (!(error instanceof SurefootError)) throw error;
    seen.interruption = error;
  }
  return seen;
}

/** The protocol reports input as delivered even when one of Chrome's own prompts has taken it. */
function noteSwallowed(seen: Observation, { isUntouched }: PageEvidence): void {
  const { page, recording } = seen;
  recording.tab.isBehindPrompt = isUntouched === true && !recording.hasWritten && readBackIn(seen)?.holds !== true;
  if (!recording.tab.isBehindPrompt) return;
  seen.failure = new SurefootError(
    'failed',
    "the input never reached the page; one of Chrome's own prompts may be in the way",
    {
      cause: 'browser-prompt',
      next: page.tabs.browser.visible
        ? 'Ask the user to answer the prompt, such as for a password, a passkey or an app.'
        : advise`Run ${command('reload')}, which loads the page in a new tab.`,
    },
  );
}

async function check(readBack: Expectation, page: Page): Promise<Check | 'lost'> {
  try {
    const { holds, actual } = await readBack.read(page);
    return { expected: readBack.expected, actual, holds, value: readBack.value, readBack: true };
  } catch (error) {
    if (!hasCode(error, 'lost')) throw error;
    return 'lost';
  }
}

export const readBackIn = ({ readBackCheck }: Observation): Check | undefined =>
  readBackCheck === 'lost' ? undefined : readBackCheck;

/** A dialog, or a tab that closes itself, ends the watch too, but is a result in itself. */
export function interruptionIn({ page, recording, goals, interruption }: Observation): SurefootError | undefined {
  const isAnswered = ({ exchange, thirdParty }: Request) => exchange.status !== undefined || thirdParty;
  // A tab that goes while the page still waits for its server was more likely closed by a person.
  const closedItself = page.tabs.isEmpty && page.tabs.browser.connected && recording.requests.every(isAnswered);
  return page.hasDialog || (closedItself && goals.length === 0) ? undefined : interruption;
}

// A page may save what was typed some seconds later. Leaving it before that would drop the save without a word.
import { advise, flag } from '../../contracts/advice.ts';
import { orNothing, SurefootError } from '../../contracts/errors.ts';
import { lineOf } from '../../contracts/fact-lines.ts';
import type { Fact } from '../../contracts/facts.ts';
import { requestFacts } from '../requests/facts.ts';
import { fateOf, type Request } from '../requests/request.ts';
import { carriedBy } from '../requests/writes.ts';
import type { Page } from '../tab/page.ts';

/** The share of the command's time that the save may take, since the next page must load too. */
const SHARE = 0.6;
const MAX_WAIT_MS = 30_000;
/** A timer that is due later than this is more likely an idle timeout. */
const MAX_AUTOSAVE_MS = 60_000;
const ASK_MS = 500;

/** Waits for the timers that typing has set, and for their writes. Refuses once to leave if such a write has failed. */
export async function finishAutosave(page: Page): Promise<Fact[]> {
  const { network, navigation } = page.tab;
  const unsaved = network.entries.all.filter(({ submitted }) => !submitted);
  if (unsaved.length === 0 || page.tab.dialog || navigation.destination) return [];
  const limit = page.deadline.within(Math.min(MAX_WAIT_MS, page.deadline.left * SHARE));
  const saves = () => network.lateWrites.filter((write) => carriedBy(write).some((entry) => unsaved.includes(entry)));
  const isOpen = (write: Request) => fateOf(write) === 'open';

  let timers: number[] = [];
  await limit.poll(async () => {
    // It must be possible to leave a page that is stuck.
    const ask = async () => (await typingTimers(page.within(ASK_MS)).catch(orNothing)) ?? [];
    timers = unsaved.every(({ sentBy }) => sentBy) || saves().length > 0 ? [] : await ask();
    return !timers.some((ms) => ms < limit.left) && !saves().some(isOpen);
  }, 50);

  const [last] = requestFacts(saves().slice(-1), navigation.url);
  if (last && last.fate !== 'done') {
    network.entries.remove(unsaved);
    throw new SurefootError('refused', 'what was typed has not been saved, and leaving the page would drop it', {
      cause: 'unsaved',
      details: [last.fate === 'open' ? `still pending: ${lineOf(last)}` : lineOf(last)],
      next: advise`Save it first, or give it longer with ${flag('timeout')}. To leave all the same, run this again.`,
    });
  }
  const facts = requestFacts(network.takeLateWrites(), navigation.url).map((write): Fact => ({ ...write, late: true }));
  const late = timers.find((ms) => ms < MAX_AUTOSAVE_MS);
  return late === undefined ? facts : [...facts, { kind: 'autosave-dropped', dueInMs: late }];
}

async function typingTimers(page: Page): Promise<number[]> {
  const answers = await page.ask(await page.look(), ({ engine }) => engine.outlook());
  return answers.flatMap(([, { afterTyping }]) => afterTyping);
}

// An action whose write is held ends with a ticket. Confirming the ticket releases the write and resumes the action.
import { advise, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { listsOf } from '../../contracts/fact-lines.ts';
import type { Fact } from '../../contracts/facts.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { blockedBy, type Outcome } from '../../contracts/verdicts.ts';
import { withheldFacts } from '../gate/facts.ts';
import type { WriteGate } from '../gate/gate.ts';
import { requestFacts } from '../requests/facts.ts';
import { fateOf } from '../requests/request.ts';
import type { SentAction } from './input-gate.ts';
import type { Plan } from './plan.ts';

const EARLIER_WRITES_MS = 1000;
const REPLY_MS = 300;

export async function askAboutHeld(
  { order, action, result, baseline }: SentAction,
  writeGate: WriteGate,
): Promise<Outcome> {
  const { recording } = baseline;
  // A request pauses before the page has told of it, and of what it sent earlier.
  const isKnown = async () =>
    writeGate.holds.every((hold) => hold.isAnnounced) && recording.writes('open').length === 0;
  await order.page.deadline.reserving(REPLY_MS).within(EARLIER_WRITES_MS).poll(isKnown, 5);
  const { holds } = writeGate;
  const held = holds.map(({ write }) => write);
  const shown = withheldFacts(
    held.map((write) => ({ write, why: write.repeats ? 'repeat' : 'approval', from: recording.url })),
    () => true,
  );
  const blocked = blockedBy(await order.hooks.review.ask(held, shown, () => unawaited(writeGate.withdraw(holds))));
  const arrived = recording.writes().filter((write) => fateOf(write) !== 'failed' || write.exchange.status);
  const facts: Fact[] = [
    ...blocked.facts,
    ...requestFacts(arrived, recording.url),
    ...shown.map((fact): Fact => ({ ...fact, held: true })),
  ];
  const notes = [`${result.summary ?? action.summary}, and the page waits for the request`];
  return { ...blocked, ...listsOf(facts), facts, notes, ...(arrived.length > 0 && { wrote: true }) };
}

/** The plan that lets the held writes of an action go, in place of doing that action again. */
export function releasing({ action, result }: SentAction, writeGate: WriteGate): Plan {
  // Drops the failure and its facts: they only say that the hold interrupted the input.
  const { failure, facts, ...progress } = result;
  return {
    resolve: async (actor) => ({
      summary: action.summary,
      clears: 'hold',
      progress,
      async send() {
        await actor.passGate();
        if (await writeGate.release(actor.page.deadline)) return;
        actor.takeBack();
        throw new SurefootError('refused', 'the page did not take its request up again, and nothing was sent', {
          next: advise`Run the action again. It then asks before the press, or give ${flag('yes')}.`,
        });
      },
    }),
  };
}

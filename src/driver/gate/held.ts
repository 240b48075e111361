// An action whose write is held ends with a ticket, and the ticket's action goes on from there.
import { advise, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { listsOf } from '../../contracts/fact-lines.ts';
import type { Fact } from '../../contracts/facts.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { blockedBy, type Outcome } from '../../contracts/verdicts.ts';
import type { Plan } from '../actions/kind.ts';
import { requestFacts } from '../network/facts.ts';
import { fateOf } from '../network/request.ts';
import type { Recording } from '../recording.ts';
import type { Step } from '../step.ts';
import { withheldFacts } from './facts.ts';

export async function askAboutHeld({ gate, review, summary }: Step, recording: Recording): Promise<Outcome> {
  const { holds } = gate;
  const held = holds.map(({ write }) => write);
  const shown = withheldFacts(
    held.map((write) => ({ write, why: write.repeats ? 'repeat' : 'approval', from: recording.url })),
    () => true,
  );
  const blocked = blockedBy(await review.ask(held, shown, () => unawaited(gate.withdraw(holds))));
  const sent = recording.writes().filter((write) => fateOf(write) !== 'failed' || write.exchange.status);
  const facts: Fact[] = [
    ...blocked.facts,
    ...requestFacts(sent, recording.url),
    ...shown.map((fact): Fact => ({ ...fact, held: true })),
  ];
  const notes = [`${summary}, and the page waits for the request`];
  return { ...blocked, ...listsOf(facts), facts, notes, ...(sent.length > 0 && { wrote: true }) };
}

/** The plan that lets the held writes of an action go, in place of doing that action again. */
export function releasing(held: Step): Plan {
  return {
    resumes: true,
    async perform(step) {
      const { summary, readBack, wentOn, readsBackOnce } = held;
      Object.assign(step, { summary, readBack, wentOn, readsBackOnce, releases: true });
      await step.open(true);
      if (await step.gate.release(step.page.deadline)) return;
      step.takeBack();
      throw new SurefootError('refused', 'the page did not take its request up again, and nothing was sent', {
        next: advise`Run the action again. It then asks before the press, or give ${flag('yes')}.`,
      });
    },
  };
}

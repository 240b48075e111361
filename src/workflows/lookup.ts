// Whether a row's data is on the site, by the workflow's lookup.
import { advise, command } from '../contracts/advice.ts';
import { SurefootError } from '../contracts/errors.ts';
import { isProblem, listsOf } from '../contracts/fact-lines.ts';
import type { Fact } from '../contracts/facts.ts';
import { exitCodeOf } from '../contracts/verdicts.ts';
import { createExpectations } from '../driver/expectations/index.ts';
import type { Replayed, Taken } from './attempt.ts';
import { troubleOfRow } from './reason.ts';
import { type Replaying, replay } from './replay.ts';
import type { LookupResult } from './rows.ts';
import { canLookAgain, lookAgain } from './second-look.ts';
import { actionsOf, type Numbered, type Workflow } from './workflow.ts';

export type LookupOutcome = Omit<LookupResult, 'pause'> & Pick<Replayed, 'pause'>;

/** A timer or an animation may run for ever, and says nothing against what the page shows. */
function cloudsLookup(fact: Fact): boolean {
  if (fact.kind === 'pending') return fact.work !== 'timer' && fact.work !== 'animation' && fact.work !== 'rendering';
  return isProblem(fact) || (fact.kind === 'request' && fact.fate === 'open');
}

/** The last step's expectations are read once, on the settled page: waiting for a row that is absent would take the whole deadline. */
export async function lookUp(workflow: Workflow, replaying: Replaying): Promise<LookupOutcome> {
  const { lookup, parameters } = workflow;
  if (!lookup && canLookAgain(workflow)) return lookAgain(workflow, replaying);
  if (!lookup)
    throw new SurefootError('usage', 'this workflow has no lookup', {
      next: advise`Save one with ${command('workflow save NAME --lookup')}.`,
    });
  const actions = actionsOf({ steps: lookup.steps, parameters }, replaying.values);
  const last = actions.at(-1) as Numbered;
  const expectations = createExpectations(last.action.expect);
  const unexpecting = actions.with(-1, { ...last, action: { ...last.action, expect: undefined } });
  const { taken, pause } = await replay(unexpecting, { ...replaying, onlyReads: !lookup.mayPost });

  const { number, outcome } = taken.at(-1) as Taken;
  const trouble = outcome.facts.filter(cloudsLookup);
  const { problems, pending } = listsOf(trouble);
  if (pause || exitCodeOf(outcome) !== 0 || trouble.length > 0 || expectations.length === 0)
    return {
      pause,
      reason: pause
        ? { kind: pause }
        : troubleOfRow(
            taken.map((each) => each.outcome),
            number,
          ),
      evidence: [
        `the lookup could not tell: step ${number}, ${outcome.verdict}: ${outcome.summary}`,
        ...problems,
        ...pending,
      ],
    };
  const page = (await replaying.context.page()).within(replaying.stepMs);
  const evidence = [];
  let found = true;
  for (const expectation of expectations) {
    const { holds, actual } = await page.retry(() => expectation.read(page));
    evidence.push(`${expectation.expected}: ${actual}`);
    found &&= holds;
  }
  return { found, evidence };
}

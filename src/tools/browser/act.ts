import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import { blockedBy, exitCodeOf, type Outcome } from '../../contracts/verdicts.ts';
import { ACTIONS } from '../../driver/actions/index.ts';
import { outcomeLines } from '../reply.ts';
import { defineTool } from '../tool.ts';
import { actionSchema, prepareFor } from './action.ts';
import { commandOf } from './action-commands.ts';

const MAX_ACTIONS = 50;

export const pageAct = defineTool({
  id: 'page_act',
  description:
    'Act on the page, and get a verdict with evidence of what happened. Actions run in order and stop at the first ' +
    'failure. Expect the saved record, not a toast. Do not repeat an action whose verdict is unknown before you have looked.',
  parameters: z.strictObject({ actions: z.array(actionSchema).min(1).max(MAX_ACTIONS) }),
  pack: 'core',
  risk: 'act',
  permissions: ['browser', 'files'],
  commands: ACTIONS.map(commandOf),

  async execute({ actions }, context) {
    // A mistake in the last action must not leave the first ones done.
    const steps = actions.map((action) => ({ ...prepareFor(action, context), record: action }));
    const outcomes: Outcome[] = [];
    for (const [index, step] of steps.entries()) {
      const outcome = await context.act({ ...step, rest: { actions: actions.slice(index) } }).catch((error) => {
        // Some mistakes show only in the page. The verdicts of what has run must not be lost over them.
        if (index === 0 || !(error instanceof SurefootError)) throw error;
        return blockedBy(error);
      });
      outcomes.push(outcome);
      if (exitCodeOf(outcome) !== 0) break;
    }

    const last = outcomes.at(-1) as Outcome;
    const notRun = actions.length - outcomes.length;
    if (notRun > 0) last.notes.push(`${notRun} of the ${actions.length} actions came after this, and did not run`);
    return {
      exit: exitCodeOf(last),
      lines: outcomes.flatMap(outcomeLines),
      data: { ...last, ...(actions.length > 1 ? { preceding: outcomes.slice(0, -1) } : {}) },
    };
  },
});

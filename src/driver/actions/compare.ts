// An action that sets a field can also tell whether the field has that value, with no input.
import { SurefootError } from '../../contracts/errors.ts';
import type { Plan } from './kind.ts';

/** It is `verified` if the field is as the plan would leave it. */
export function comparing(plan: Plan): Plan {
  return {
    async perform(step) {
      step.barrier = new SurefootError('refused', 'the field holds another value');
      try {
        await plan.perform(step);
      } catch (error) {
        // Text is typed whatever the field holds, so its read-back decides. A choice asks for input only to change.
        if (error !== step.barrier || step.entry?.kind !== 'text' || !step.readBack) throw error;
      }
      step.entry = undefined;
    },
  };
}

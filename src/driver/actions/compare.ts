// An action that sets a field can also tell whether the field has that value, with no input.
import { SurefootError } from '../../contracts/errors.ts';
import { Actor } from '../pipeline/actor.ts';
import type { Plan } from '../pipeline/plan.ts';

/** It is `verified` if the field is as the plan would leave it. */
export function comparing(plan: Plan): Plan {
  return {
    async resolve({ page, hooks, notes }) {
      const differs = new SurefootError('refused', 'the field holds another value');
      const shut = { sent: 0, ticketed: false, open: () => Promise.reject(differs), takeBack: () => undefined };
      const { entry, send, ...action } = await plan.resolve(new Actor(page, shut, hooks, notes));
      return {
        ...action,
        async send() {
          await send?.().catch((error) => {
            // Text is typed whatever the field holds, so its read-back decides. A choice asks for input only to change.
            if (error !== differs || entry?.kind !== 'text' || !action.progress?.readBack) throw error;
          });
        },
      };
    },
  };
}

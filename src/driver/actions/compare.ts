// Turns an action that sets a field into a check of that field, which sends no input.
import { SurefootError } from '../../contracts/errors.ts';
import { Actor } from '../pipeline/actor.ts';
import type { Plan } from '../pipeline/plan.ts';

/** It is `verified` if the field is as the plan would leave it. */
export function comparing(plan: Plan): Plan {
  return {
    async resolve({ page, hooks, notes }) {
      const differs = new SurefootError('refused', 'the field holds another value');
      const closedGate = { sent: 0, ticketed: false, open: () => Promise.reject(differs), takeBack: () => undefined };
      const { entry, send, ...action } = await plan.resolve(new Actor(page, closedGate, hooks, notes));
      return {
        ...action,
        async send() {
          await send?.().catch((error) => {
            // A text adapter always tries to type, so its read-back decides. Any other asks for input only if the value
            // differs.
            if (error !== differs || entry?.kind !== 'text' || !action.progress?.readBack) throw error;
          });
        },
      };
    },
  };
}

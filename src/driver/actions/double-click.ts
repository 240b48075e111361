// Turns a click into a person's double click, whose second half comes while the first one's write is on its way.
import type { Plan } from '../pipeline/plan.ts';

/** `between` is awaited after the first click, and `after` is called whatever becomes of the second. */
export function doubleClicking(plan: Plan, between: () => Promise<unknown>, after: () => void): Plan {
  return {
    async resolve(actor) {
      const action = await plan.resolve(actor);
      const { found } = action;
      if (!found) return action;
      return {
        ...action,
        times: 2,
        async send() {
          await actor.mouse.click(found);
          await between();
          await actor.mouse.clickAgain(found).finally(after);
        },
      };
    },
  };
}

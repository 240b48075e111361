// Turns a click into a person's double click, whose second half comes while the first one's write is on its way.
import type { Plan } from '../pipeline/plan.ts';

interface Timing {
  /** It is told when the first click is about to go out, and when the second is over or has been left out. */
  isUnderWay(isUnderWay: boolean): void;
  between(): Promise<unknown>;
}

export function doubleClicking(plan: Plan, { isUnderWay, between }: Timing): Plan {
  return {
    async resolve(actor) {
      const action = await plan.resolve(actor);
      const { found } = action;
      if (!found) return action;
      return {
        ...action,
        times: 2,
        async send() {
          isUnderWay(true);
          try {
            await actor.mouse.click(found);
            await between();
            await actor.mouse.clickAgain(found);
          } finally {
            isUnderWay(false);
          }
        },
      };
    },
  };
}

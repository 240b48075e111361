// How many records a run has left on the site, by the workflow's lookup or by the page that showed its sample.
import { orNothing } from '../../contracts/errors.ts';
import { Claims } from '../../driver/proof/claims.ts';
import { lookUp } from '../lookup.ts';
import { type Replaying, replay } from '../replay.ts';
import { canLookAgain, toNextPage } from '../second-look.ts';
import type { Workflow } from '../workflow.ts';

export interface Count {
  /** How often the page with the record shows each varied value. It is empty if the record was not found. */
  times: number[];
  /** The look itself went wrong, so a miss says nothing. */
  failed?: boolean;
}

/** The workflow as far as one of its writes. Its lookup tells only of the last. */
export function upTo(workflow: Workflow, number: number): Workflow {
  const isLast = !workflow.steps.slice(number).some(({ sample }) => sample);
  return { ...workflow, steps: workflow.steps.slice(0, number), lookup: isLast ? workflow.lookup : undefined };
}

export const canLook = (workflow: Workflow): boolean => workflow.lookup !== undefined || canLookAgain(workflow);

/** With `mayBeSeveral`, the list's next page is counted too, since a twin may stand at its top. */
export async function countStored(
  workflow: Workflow,
  varied: string[],
  replaying: Replaying,
  mayBeSeveral: boolean,
): Promise<Count> {
  const { found, pause } = await lookUp(workflow, replaying);
  if (!found)
    return { times: [], failed: pause !== undefined || (found === undefined && workflow.lookup !== undefined) };
  const more = varied.map((name) => replaying.values[name] ?? '');
  const page = async () => (await replaying.context.page()).within(replaying.stepMs);
  const count = async () => {
    const showing = await new Claims([], []).ask(await page(), { more });
    return more.map((value) => showing?.of(value).content ?? 0);
  };
  const times = await count();
  const action = mayBeSeveral && (await toNextPage(await page()).catch(orNothing));
  if (!action) return { times };
  const from = (await replaying.context.session()).url;
  await replay([{ number: 2, action, opensRow: false }], replaying);
  // "Load more" keeps the rows that were counted.
  const next = await count();
  const hasTurned = (await replaying.context.session()).url !== from;
  return { times: times.map((first, at) => (hasTurned ? first + (next[at] ?? 0) : Math.max(first, next[at] ?? 0))) };
}

/** `one` is the count of a single record, which a page may show in several places. */
export function recordsIn({ times }: Count, one: Count): number {
  if (times.length === 0) return 0;
  const ratios = one.times.flatMap((once, at) => (once > 0 ? Math.round((times[at] ?? 0) / once) : []));
  return Math.max(1, ratios.length > 0 ? Math.min(...ratios) : 1);
}

// What kind of thing an action did, for whoever must decide whether it still needs proving.

import type { Effect, Outcome } from '../contracts/verdicts.ts';
import { says, saysOnly } from '../lexicon/match.ts';
import type { Plan } from './actions/kind.ts';
import type { Recording } from './recording.ts';
import type { Step } from './step.ts';

const turnsPage = (name: string) =>
  /^\d+\W*$/.test(name) ||
  says(name, 'loadMore') ||
  (['nextPage', 'otherPage', 'browse'] as const).some((meaning) => saysOnly(name, meaning));

export function effectOf(step: Step, plan: Plan, recording: Recording): Pick<Outcome, 'effect' | 'mocked'> {
  const mocked = recording.requests.some(
    ({ exchange: { rule } }) => rule?.did === 'mocked' || rule?.did === 'redirected',
  );
  return { effect: kindOf(step, plan, recording), ...(mocked && { mocked }) };
}

/** When in doubt, it is a change: a dead Save button must not pass for a look around. */
function kindOf(step: Step, plan: Plan, recording: Recording): Effect {
  if (step.hasWritten) return 'write';
  if (plan.navigates || plan.looks || step.demands.dryRun || recording.purpose === 'search') return 'navigation';
  if (step.readBack) return step.wentOn ? 'page' : 'field';

  const { role = '', name = '', folds } = step.element ?? {};
  const turns = role === 'tab' || (/^(button|link)$/.test(role) && turnsPage(name));
  return turns || folds || (role === 'link' && hasMoved(step, recording)) ? 'navigation' : 'page';
}

function hasMoved({ page }: Step, recording: Recording): boolean {
  if (page.tabs.isEmpty) return false;
  const { url } = page.tab.navigation;
  // A link to `#` is a button.
  return recording.hasLeft(page) || (url !== recording.url && !/#!?$/.test(url));
}

// What kind of thing an action did, for whoever must decide whether it still needs proving.
import type { Effect, Outcome } from '../contracts/verdicts.ts';
import type { Plan } from './actions/kind.ts';
import type { Recording } from './recording.ts';
import type { Step } from './step.ts';

const TURNS = /^(go|next|prev(ious)?|first|last|(load|show|read) more|(page )?\d+|[上下]一页)( page)?\W*$/i;

export function effectOf(step: Step, plan: Plan, recording: Recording): Pick<Outcome, 'effect' | 'mocked'> {
  const mocked = recording.requests.some(
    ({ exchange: { rule } }) => rule?.did === 'mocked' || rule?.did === 'redirected',
  );
  return { effect: kindOf(step, plan, recording), ...(mocked && { mocked }) };
}

/** When in doubt, it is a change: a dead Save button must not pass for a look around. */
function kindOf(step: Step, plan: Plan, recording: Recording): Effect {
  if (step.hasWritten) return 'write';
  if (plan.navigates || plan.looks || recording.purpose === 'search') return 'navigation';
  if (step.readBack) return step.wentOn ? 'page' : 'field';

  const { role = '', name = '', folds } = step.element ?? {};
  const turns = role === 'tab' || (/^(button|link)$/.test(role) && TURNS.test(name));
  return turns || folds || (role === 'link' && hasMoved(step, recording)) ? 'navigation' : 'page';
}

function hasMoved({ page }: Step, recording: Recording): boolean {
  if (page.tabs.isEmpty) return false;
  const { url } = page.tab.navigation;
  // A link to `#` is a button.
  return recording.hasLeft(page) || (url !== recording.url && !/#!?$/.test(url));
}

// What kind of thing an action did, for whoever must decide whether it still needs proving.
import type { Effect } from '../contracts/verdicts.ts';
import type { Plan } from './actions/kind.ts';
import type { Recording } from './recording.ts';
import type { Step } from './step.ts';

/** The names of buttons that only show something else. */
const SEEKS =
  /^(search|find|go|filter|look up|next|prev(ious)?|first|last|(load|show|read) more|(page )?\d+|搜索|查询|[上下]一页)( page)?\W*$/i;

/** When in doubt, it is a change: a dead Save button must not pass for a look around. */
export function effectOf(step: Step, plan: Plan, recording: Recording): Effect {
  const { page, facts } = step;
  if (step.hasWritten) return 'write';
  if (plan.navigates || plan.looks) return 'navigation';
  const hasLeft = !page.tabs.isEmpty && recording.hasLeft(page);
  const hasMoved = hasLeft || (!page.tabs.isEmpty && page.tab.navigation.url !== recording.url);
  const seeks = facts !== undefined && /^(button|link)$/.test(facts.role) && SEEKS.test(facts.name);

  if (facts?.submits && step.use !== 'edit' && hasLeft && (seeks || facts.role !== 'button')) return 'query';
  if (step.found?.line.role === 'searchbox') return 'navigation';
  if (step.readBack && !step.wentOn) return 'field';
  const unfolds = step.found?.line.states.some((state) => state === 'expanded' || state === 'collapsed');
  return seeks || unfolds || facts?.role === 'tab' || (facts?.role === 'link' && hasMoved) ? 'navigation' : 'page';
}

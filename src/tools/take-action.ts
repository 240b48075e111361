// Hands a tool's action to the driver, with the guardrails' review, and keeps what the session must know of it.
import type { Deadline } from '../contracts/deadline.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import type { Typing } from '../driver/pipeline/actor.ts';
import type { AdapterFinder } from '../driver/pipeline/added-adapter.ts';
import type { WriteTrace } from '../driver/proof/trace.ts';
import type { Session } from '../driver/session.ts';
import type { Tab } from '../driver/tab/tab.ts';
import { ActionReview } from '../guardrails/action-review.ts';
import type { ApprovedPress } from '../guardrails/follow-up.ts';
import type { Approval, AuditStep } from '../guardrails/review.ts';
import type { Tickets } from '../guardrails/tickets.ts';
import type { Call, CallScope } from './call.ts';
import { actionEntry } from './history/entries.ts';
import type { History } from './history/history.ts';
import type { OwnFiles } from './own-files.ts';
import type { Recorder } from './recorder.ts';
import type { ToolContext } from './tool.ts';

/** What a registry keeps from one call to the next. */
export interface RegistryState {
  tickets: Tickets<Call>;
  recorder: Recorder;
  history: History;
  /** By tab, the approved press whose site may yet ask whether one is sure. */
  approvedPresses: WeakMap<Tab, ApprovedPress | undefined>;
  ownFiles: OwnFiles;
  findAdapter: AdapterFinder | undefined;
}

interface Setting {
  call: Call;
  scope: Pick<CallScope, 'number' | 'lane'>;
  state: RegistryState;
  approval: Approval;
  deadline: Deadline;
  /** It comes straight after another action of the same call. */
  follows: boolean;
  journal(): Promise<void>;
}

export async function takeAction(
  session: Session,
  {
    name,
    plan,
    expectations = [],
    demands = {},
    timeoutMs,
    record,
    onInput,
    onWrite,
  }: Parameters<ToolContext['act']>[0],
  { call, scope, state, approval, deadline, follows, journal }: Setting,
): Promise<Outcome> {
  const { secrets } = call.policy;
  const [url = '', meanings] = [session.url, record && {}];
  const scene = { session, lane: scope.lane, secrets, deadline };
  const at = Date.now();
  let audited: AuditStep | undefined;
  let write: WriteTrace | undefined;
  let typing: Typing | undefined;
  const audit = (step: AuditStep) => {
    audited = step;
    approval.record(step);
  };
  const review = new ActionReview(
    name,
    { ...approval, record: audit },
    session.currentTab && state.approvedPresses.get(session.currentTab),
  );

  secrets.seen.addFromAddress(plan.opens ?? '');
  const seen = await session.act(plan, { expectations, demands }, timeoutMs ? deadline.within(timeoutMs) : deadline, {
    files: call.files,
    findAdapter: state.findAdapter,
    review,
    meanings,
    follows,
    beforeInput: (subject) => state.history.beforeInput(`${name} ${subject}`.trim(), scene),
    journal: () => journal().then(onInput),
    onWrite(trace) {
      write = trace;
      onWrite?.(trace);
    },
    onTyping(given) {
      typing = given;
      secrets.seen.addTyped(given);
    },
  });
  secrets.seen.addFromAddress(session.url ?? '');

  const tab = session.currentTab;
  // The answer to a form may itself be the site's question.
  const isDone = (seen.proof !== undefined || seen.wrote) && tab?.navigation.method === 'GET';
  if (tab) state.approvedPresses.set(tab, isDone ? undefined : review.approvedPress);

  // What needed approval is a write, however it was sent.
  const effect = audited?.risk && !seen.dryRun ? 'write' : seen.effect;
  const outcome = seen.effect ? { ...seen, action: name, effect } : seen;
  const timing = { call: scope.number, at, ms: Date.now() - at };
  const entry = actionEntry({ name, given: record, typing, url: session.url ?? '', outcome }, timing, secrets);
  await state.history.addAction(entry, scene);
  if (!record || !meanings) return outcome;
  const taken = { action: record, meanings, url, after: session.url ?? '', origin: audited?.origin ?? '', write };
  const recorded = seen.dryRun ? undefined : state.recorder.add(outcome, taken, secrets, session.owner, typing);
  // A chat outlives the session: a workflow may be saved from it, and it must not keep what was typed as a secret.
  const forChat = { recorded, secret: typing?.secret || undefined };
  return call.authority.asker === 'agent' ? { ...outcome, ...forChat } : outcome;
}

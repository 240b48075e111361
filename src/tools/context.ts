// What a tool works with. Each of its steps passes the guardrails here.

import { factsOfKind } from '../contracts/facts.ts';
import { patternOfReads } from '../driver/gate/outgoing.ts';
import type { Session } from '../driver/session.ts';
import { boundsOf } from '../guardrails/policy.ts';
import { type Approval, reviewSideEffect } from '../guardrails/review.ts';
import type { Call, CallScope } from './call.ts';
import { type RegistryState, takeAction } from './take-action.ts';
import type { ToolContext } from './tool.ts';

/** All but what leads to another call, which is the registry's to make. */
export function contextOf(call: Call, scope: CallScope, state: RegistryState): Omit<ToolContext, 'call' | 'redeem'> {
  const { parameters, authority, files, policy, ticketed } = call;
  const { host, deadline } = scope;
  const { tickets, recorder, ownFiles } = state;
  const journal = async () => host.journal?.();
  let connecting: Promise<Session> | undefined;
  const session = (opens = false) => {
    // Who begins by opening a page has no use for another's tab, and must not be given the news of it.
    connecting ??= connect(opens && call.tabs ? { ...call, tabs: { ...call.tabs, orLatest: false } } : call, scope);
    return connecting;
  };
  let [steps, actions] = [0, 0];
  let { approvedOn } = authority;
  const nextStep = (rest = parameters): Approval => {
    const index = scope.steps.length++;
    return {
      authority: { ...authority, approvedOn },
      policy,
      ticketed: steps++ === 0 ? ticketed : undefined,
      ask: (ticketed) => tickets.issue({ ...call, parameters: rest, ticketed }),
      record: (step) => {
        scope.steps[index] = { ...step, element: step.element && policy.secrets.redact(step.element) };
      },
      note: (text) => scope.news.push({ kind: 'remark', text }),
    };
  };
  const guardedFiles = (rest?: unknown) =>
    authority.asker === 'user' ? files : ownFiles.guard(files, (effect) => reviewSideEffect(effect, nextStep(rest)));
  return {
    deadline,
    authority,
    files: guardedFiles(),
    env: host.env,
    secrets: policy.secrets,
    objection: boundsOf(policy, authority.asker).objection,
    emit: (line) => host.emit?.(policy.secrets.redact(line)),
    stop: host.stop,
    view: host.view,
    studio: host.studio,
    history: state.history,
    session,
    page: async () => (await session()).page(deadline),
    recorded: recorder.stepsOf(call.tabs?.owner),
    act: async (action) => {
      const { plan, rest } = action;
      if (plan.saves && authority.asker !== 'user') await guardedFiles(rest).writable(plan.saves);
      const approval = nextStep(rest);
      const browser = await session(plan.opens !== undefined);
      const outcome = await takeAction(browser, action, {
        call,
        scope,
        state,
        approval,
        deadline,
        journal,
        follows: actions++ > 0,
      });
      for (const saved of factsOfKind(outcome.facts, 'download'))
        if (saved.fate === 'done' && authority.asker !== 'user') await ownFiles.add(files, saved.path);
      return outcome;
    },
    permit: async (effect) => {
      await reviewSideEffect(effect, nextStep());
      approvedOn = effect.covers ?? approvedOn;
      await journal();
    },
  };
}

async function connect(
  { tool, authority: { asker }, policy, tabs }: Call,
  { host, lane, deadline, news }: CallScope,
): Promise<Session> {
  const { session: main, notes } = await host.connect(deadline);
  const session = main.lane(lane);
  policy.secrets.seen.addFromAddress(session.url ?? '');
  for (const text of notes) news.push({ kind: 'remark', text });
  // A call that runs beside another must neither move that one's bounds nor take its evidence.
  if (tool.jumpsQueue) return session;
  session.httpAuth.stored = policy.secrets.credentialsFor;
  const mode = { readOnly: policy.readOnly, dryRun: policy.dryRun, reads: patternOfReads(policy.readsByPost) };
  await session.keepWithin(boundsOf(policy, asker), mode, deadline);
  if (tabs) await session.select(tabs, deadline);
  // The agent's loop reads right after each action, which is too early to be the last look at a verdict.
  news.push(...(await session.news(deadline, asker === 'agent' && tool.risk !== 'dangerous')));
  return session;
}

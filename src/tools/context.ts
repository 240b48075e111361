// What a tool works with. Each of its steps passes the guardrails here.

import { factsOfKind } from '../contracts/facts.ts';
import { patternOfReads } from '../driver/gate/outgoing.ts';
import type { Typing } from '../driver/pipeline/actor.ts';
import type { AdapterFinder } from '../driver/pipeline/added-adapter.ts';
import type { WriteTrace } from '../driver/proof/trace.ts';
import type { Session } from '../driver/session.ts';
import type { Tab } from '../driver/tab/tab.ts';
import { ActionReview } from '../guardrails/action-review.ts';
import type { ApprovedPress } from '../guardrails/follow-up.ts';
import { boundsOf } from '../guardrails/policy.ts';
import { type Approval, reviewSideEffect } from '../guardrails/review.ts';
import type { Tickets } from '../guardrails/tickets.ts';
import type { Call, CallScope } from './call.ts';
import type { OwnFiles } from './own-files.ts';
import type { Recorder } from './recorder.ts';
import type { ToolContext } from './tool.ts';

/** What a registry keeps from one call to the next. */
export interface RegistryState {
  tickets: Tickets<Call>;
  recorder: Recorder;
  unfinished: WeakMap<Tab, ApprovedPress | undefined>;
  ownFiles: OwnFiles;
  findAdapter: AdapterFinder | undefined;
}

/** All but what leads to another call, which is the registry's to make. */
export function contextOf(
  call: Call,
  visit: CallScope,
  { tickets, recorder, unfinished, ownFiles, findAdapter }: RegistryState,
): Omit<ToolContext, 'call' | 'redeem'> {
  const { parameters, authority, files, policy, ticketed } = call;
  const { host, deadline } = visit;
  const journal = async () => host.journal?.();
  let connecting: Promise<Session> | undefined;
  const session = (opens = false) => {
    // Who begins by opening a page has no use for another's tab, and must not be given the news of it.
    connecting ??= connect(opens && call.tabs ? { ...call, tabs: { ...call.tabs, orLatest: false } } : call, visit);
    return connecting;
  };
  let [steps, actions] = [0, 0];
  const nextStep = (rest = parameters): Approval => {
    const index = visit.steps.length++;
    return {
      authority,
      policy,
      ticketed: steps++ === 0 ? ticketed : undefined,
      ask: (ticketed) => tickets.issue({ ...call, parameters: rest, ticketed }),
      record: (step) => {
        visit.steps[index] = { ...step, element: step.element && policy.secrets.redact(step.element) };
      },
      note: (text) => visit.news.push({ kind: 'remark', text }),
    };
  };
  const guardedFiles = (rest?: unknown) =>
    authority.asker === 'user' ? files : ownFiles.guard(files, (deed) => reviewSideEffect(deed, nextStep(rest)));
  return {
    deadline,
    authority,
    files: guardedFiles(),
    env: host.env,
    secrets: policy.secrets,
    objection: boundsOf(policy, authority.asker).objection,
    emit: (line) => host.emit?.(policy.secrets.redact(line)),
    stop: host.stop,
    session,
    page: async () => (await session()).page(deadline),
    recorded: recorder.stepsOf(call.tabs?.owner),
    act: async ({ name, plan, expectations = [], demands = {}, rest, timeoutMs, record, onInput, onWrite }) => {
      if (plan.saves && authority.asker !== 'user') await guardedFiles(rest).writable(plan.saves);
      const approval = nextStep(rest);
      const index = visit.steps.length - 1;
      const browser = await session(plan.opens !== undefined);
      const [url = '', meanings] = [browser.url, record && {}];
      const review = new ActionReview(name, approval, browser.currentTab && unfinished.get(browser.currentTab));
      let write: WriteTrace | undefined;
      let typing: Typing | undefined;
      policy.secrets.seen.addFromAddress(plan.opens ?? '');
      const seen = await browser.act(
        plan,
        { expectations, demands },
        timeoutMs ? deadline.within(timeoutMs) : deadline,
        {
          files,
          meanings,
          findAdapter,
          follows: actions++ > 0,
          journal: () => journal().then(onInput),
          onWrite: (trace) => {
            write = trace;
            onWrite?.(trace);
          },
          onTyping: (given) => {
            typing = given;
            policy.secrets.seen.addTyped(given);
          },
          review,
        },
      );
      policy.secrets.seen.addFromAddress(browser.url ?? '');
      // The answer to a form may itself be the site's question.
      const isDone = (seen.proof !== undefined || seen.wrote) && browser.currentTab?.navigation.method === 'GET';
      if (browser.currentTab) unfinished.set(browser.currentTab, isDone ? undefined : review.unfinished);
      if (seen.dryRun) return { ...seen, action: name };
      for (const saved of factsOfKind(seen.facts, 'download'))
        if (saved.fate === 'done' && authority.asker !== 'user') await ownFiles.add(files, saved.path);
      const { risk, origin = '' } = visit.steps[index] ?? {};
      // What needed approval is a write, however it was sent.
      const outcome = seen.effect ? { ...seen, action: name, effect: risk ? 'write' : seen.effect } : seen;
      if (!record || !meanings) return outcome;
      const taken = { action: record, meanings, url, after: browser.url ?? '', origin, write };
      const recorded = recorder.add(outcome, taken, policy.secrets, browser.owner, typing);
      // A chat outlives the session: a workflow may be saved from it, and it must not keep what was typed as a secret.
      return authority.asker === 'agent' ? { ...outcome, recorded, secret: typing?.secret || undefined } : outcome;
    },
    permit: async (deed) => {
      await reviewSideEffect(deed, nextStep());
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
  const mode = { readOnly: policy.readOnly, reads: patternOfReads(policy.readsByPost) };
  await session.keepWithin(boundsOf(policy, asker), mode, deadline);
  if (tabs) await session.select(tabs, deadline);
  // The agent's loop reads right after each action, which is too early to be the last look at a verdict.
  news.push(...(await session.news(deadline, asker === 'agent' && tool.risk !== 'dangerous')));
  return session;
}

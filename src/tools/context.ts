// What a tool works with. Each of its steps passes the guardrails here.
import type { Session } from '../driver/session.ts';
import type { AdapterFinder } from '../driver/widgets/added.ts';
import type { WriteTrace } from '../driver/writes/trace.ts';
import { boundsOf } from '../guardrails/policy.ts';
import { type Approval, reviewAction, reviewDeed } from '../guardrails/review.ts';
import type { Tickets } from '../guardrails/tickets.ts';
import type { Call, Visit } from './call.ts';
import type { Recorder } from './recorder.ts';
import type { ToolContext } from './tool.ts';

/** What a registry keeps from one call to the next. */
interface Holdings {
  tickets: Tickets<Call>;
  recorder: Recorder;
  findAdapter: AdapterFinder | undefined;
}

/** All but what leads to another call, which is the registry's to make. */
export function contextOf(
  call: Call,
  visit: Visit,
  { tickets, recorder, findAdapter }: Holdings,
): Omit<ToolContext, 'call' | 'redeem'> {
  const { parameters, asker, files, policy, ticketed } = call;
  const { caller, deadline } = visit;
  let connecting: Promise<Session> | undefined;
  const session = () => {
    connecting ??= connect(call, visit);
    return connecting;
  };
  let [steps, actions] = [0, 0];
  const nextStep = (rest = parameters): Approval => {
    const index = visit.steps.length++;
    return {
      asker,
      yes: caller.yes,
      approvedOn: caller.human || !policy.humanOnly ? caller.approvedOn : undefined,
      policy,
      ticketed: steps++ === 0 && ticketed ? { ...ticketed, always: caller.always === true } : undefined,
      ask: (fingerprint, question) => tickets.issue({ ...call, parameters: rest, ticketed: { fingerprint, question } }),
      record: (step) => {
        visit.steps[index] = { ...step, element: step.element && policy.secrets.redact(step.element) };
      },
      note: (text) => visit.news.push({ kind: 'remark', text }),
    };
  };
  return {
    deadline,
    asker,
    human: ticketed !== undefined && caller.human === true,
    files,
    env: caller.env,
    secrets: policy.secrets,
    objection: boundsOf(policy, asker).objection,
    emit: (line) => caller.emit(policy.secrets.redact(line)),
    stop: caller.stop,
    session,
    page: async () => (await session()).page(deadline),
    recorded: recorder.steps,
    act: async ({ name, plan, expectations = [], demands = {}, rest, timeoutMs, record, onWrite }) => {
      const approval = nextStep(rest);
      const index = visit.steps.length - 1;
      const browser = await session();
      const [url = '', meanings] = [browser.url, record && {}];
      let write: WriteTrace | undefined;
      const seen = await browser.act(
        plan,
        { expectations, demands },
        timeoutMs ? deadline.within(timeoutMs) : deadline,
        {
          files,
          meanings,
          findAdapter,
          follows: actions++ > 0,
          journal: caller.journal,
          onWrite: (trace) => {
            write = trace;
            onWrite?.(trace);
          },
          review: (intent) => reviewAction(name, intent, approval),
        },
      );
      const { risk, origin = '' } = visit.steps[index] ?? {};
      // What needed approval is a write, however it was sent.
      const outcome = seen.effect ? { ...seen, action: name, effect: risk ? 'write' : seen.effect } : seen;
      if (!record || !meanings) return outcome;
      const taken = { action: record, meanings, url, after: browser.url ?? '', origin, write };
      const recorded = recorder.add(outcome, taken, policy.secrets);
      // A chat outlives the session, and a workflow may be saved from it.
      return recorded && asker === 'agent' ? { ...outcome, recorded } : outcome;
    },
    permit: async (deed) => {
      await reviewDeed(deed, nextStep());
      await caller.journal();
    },
  };
}

async function connect({ tool, asker, policy }: Call, { caller, deadline, news }: Visit): Promise<Session> {
  const { session: main, notes } = await caller.connect(deadline);
  const session = main.lane(caller.lane ?? 0);
  for (const text of notes) news.push({ kind: 'remark', text });
  // A call that runs beside another must neither move that one's bounds nor take its evidence.
  if (tool.jumpsQueue) return session;
  await session.keepWithin(boundsOf(policy, asker), deadline);
  // The agent's loop reads right after each action, which is too early to be the last look at a verdict.
  news.push(...(await session.news(deadline, asker === 'agent' && tool.risk !== 'dangerous')));
  return session;
}

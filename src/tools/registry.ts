// The one way in. Every call from every door is parsed, queued, guarded and logged here.
import { DEFAULT_TIMEOUT_MS, type Deadline } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import { nearest } from '../contracts/nearest.ts';
import type { AuditPort } from '../contracts/ports.ts';
import { quote } from '../contracts/text.ts';
import type { News, Session } from '../driver/session.ts';
import type { AdapterFinder } from '../driver/widgets/added.ts';
import { challengeIn } from '../guardrails/challenge.ts';
import { boundsOf, narrowed, type Policy } from '../guardrails/policy.ts';
import { type Approval, type AuditStep, reviewAction, reviewDeed } from '../guardrails/review.ts';
import { Tickets } from '../guardrails/tickets.ts';
import { type Call, innerCall, outermost, restOf, timeOf } from './call.ts';
import { ticketConfirm } from './confirm.ts';
import { parseParameters } from './parameters.ts';
import { Recorder } from './recorder.ts';
import { redactResult, redactSaved } from './redaction.ts';
import { resultOfError, withNews } from './reply.ts';
import type { Result, Tool, ToolContext } from './tool.ts';

/** What a door brings to a call. */
export interface Caller extends Pick<ToolContext, 'asker' | 'files' | 'env' | 'emit' | 'stop'> {
  policy: Policy;
  /** A door has asked a person about the ticket that this call confirms. No parameter can say so. */
  human?: boolean | undefined;
  /** The user wants that approval remembered. */
  always?: boolean | undefined;
  /** The origins on which the approval of a batch covers this call. */
  approvedOn?: string[] | undefined;
  /** Calls in different lanes run side by side, in tabs of their own. */
  lane?: number | undefined;
  /** Approves in advance. */
  yes: boolean;
  /** `usualMs` applies if the caller named no time. */
  deadline(usualMs: number): Deadline;
  /** `notes` tells of a restart. */
  connect(deadline: Deadline): Promise<{ session: Session; notes: string[] }>;
  /** Says that input is about to be sent, after which a lost answer means `unknown`. */
  journal(): Promise<void>;
}

/** What a host loads only when it is wanted. */
interface More {
  /** It is asked only for an id that the other tools lack. */
  late(id: string): Promise<Tool[]>;
  findAdapter?: AdapterFinder;
}

/** A call on its way, and what it leaves behind besides its result. */
interface Visit {
  caller: Caller;
  deadline: Deadline;
  news: News;
  steps: AuditStep[];
}

export function toolNamed(tools: Tool[], id: string): Tool {
  const tool = tools.find((each) => each.id === id);
  if (tool) return tool;
  const [guess] = nearest(id, tools, (each) => each.id);
  throw new SurefootError('usage', `there is no tool ${quote(id, 60)}${guess ? `; did you mean ${guess.id}?` : ''}`, {
    next: `The tools are ${tools.map((each) => each.id).join(', ')}.`,
  });
}

export class Registry {
  readonly #tools: Tool[];
  readonly #more: More;
  readonly #audit: AuditPort;
  readonly #tickets = new Tickets<Call>();
  readonly #recorder = new Recorder();
  /** By lane. */
  readonly #queues: Promise<unknown>[] = [];

  constructor(tools: Tool[], audit: AuditPort, more: More = { late: async () => [] }) {
    this.#more = more;
    this.#tools = tools;
    this.#audit = audit;
  }

  get hasTickets(): boolean {
    return !this.#tickets.isEmpty;
  }

  /** Never throws: an error is a result too. */
  async call(id: string, input: unknown, caller: Caller): Promise<Result> {
    const started = Date.now();
    const trail: Pick<Visit, 'news' | 'steps'> = { news: { undoing: [], notes: [] }, steps: [] };
    let tool: Tool | undefined;
    let result: Result;
    try {
      tool = this.#tools.find((each) => each.id === id) ?? (await this.#late(id));
      const { asker, policy } = caller;
      const files = asker === 'user' ? caller.files : redactSaved(caller.files, policy.secrets);
      const call = { tool, parameters: parseParameters(tool, input), asker, files, policy };
      const deadline = caller.deadline(this.#usualMs(call));
      const run = () => this.#execute(call, { ...trail, caller, deadline });
      result = await (tool.jumpsQueue ? run() : this.#inTurn(run, deadline, caller.lane));
    } catch (error) {
      result = resultOfError(error);
    }
    if (tool && !tool.permissions.includes('machine')) {
      this.#audit.append({
        version: 1,
        time: new Date(started).toISOString(),
        tool: id,
        exit: result.exit,
        ms: Date.now() - started,
        steps: trail.steps.filter(Boolean),
      });
    }
    return redactResult(withChallenge(withNews(result, trail.news)), caller.policy.secrets);
  }

  async #late(id: string): Promise<Tool> {
    return toolNamed([...this.#tools, ...(await this.#more.late(id))], id);
  }

  /** A confirmation gets the time of the call that it runs. */
  #usualMs(call: Call): number {
    const { tool, parameters } = outermost(
      call.tool === ticketConfirm ? this.#tickets.peek((call.parameters as { ticket: string }).ticket) : call,
    );
    return tool.timeoutMs?.(parameters) ?? DEFAULT_TIMEOUT_MS;
  }

  async #inTurn(run: () => Promise<Result>, deadline: Deadline, lane = 0): Promise<Result> {
    const before = this.#queues[lane] ?? Promise.resolve();
    const result = deadline
      .race(
        before,
        () =>
          new SurefootError('timeout', 'an earlier command of this session is still running; nothing was sent', {
            next: 'Wait for it, give this one longer with --timeout, or use another --session.',
          }),
      )
      .then(run);
    this.#queues[lane] = Promise.allSettled([before, result]).then(() => undefined);
    return result;
  }

  #redeem(ticket: string, { asker, policy, human }: Caller): Call {
    const details = this.#tickets.peek(ticket).ticketed?.question;
    if (human || (asker !== 'agent' && !policy.humanOnly)) {
      const call = this.#tickets.redeem(ticket);
      return { ...call, policy: narrowed(policy, call.policy) };
    }
    throw new SurefootError('refused', 'only a person can approve this, at a terminal or through a client that asks', {
      details,
      ticket,
    });
  }

  /** Runs a call that a ticket stood for, and then the rest of each call that was waiting for it. */
  async #resume(call: Call, visit: Visit): Promise<Result> {
    const { within, policy } = call;
    if (!within) return this.#execute(call, visit);
    const result = await this.#executeInner(call, visit);
    return result.data.ticket ? result : this.#resume({ ...restOf(within, result), policy }, visit);
  }

  async #executeInner(call: Call, visit: Visit): Promise<Result> {
    const result = await this.#execute(call, { ...visit, deadline: timeOf(call, visit.deadline) }).catch(resultOfError);
    return redactResult(result, call.policy.secrets);
  }

  async #execute(call: Call, visit: Visit): Promise<Result> {
    const { tool, parameters, asker, files, policy, ticketed } = call;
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
        ask: (fingerprint, question) =>
          this.#tickets.issue({ ...call, parameters: rest, ticketed: { fingerprint, question } }),
        record: (step) => {
          visit.steps[index] = { ...step, element: step.element && policy.secrets.redact(step.element) };
        },
        note: (text) => visit.news.notes.push(text),
      };
    };
    return tool.execute(parameters, {
      deadline,
      asker,
      files,
      env: caller.env,
      secrets: policy.secrets,
      objection: boundsOf(policy, asker).objection,
      emit: (line) => caller.emit(policy.secrets.redact(line)),
      stop: caller.stop,
      session,
      page: async () => (await session()).page(deadline),
      redeem: async (ticket) => this.#resume(this.#redeem(ticket, caller), visit),
      call: async ({ tool: id, input, timeoutMs }, resume) => {
        try {
          const inner = this.#tools.find((each) => each.id === id) ?? (await this.#late(id));
          return await this.#executeInner(innerCall(inner, input, { call, resume, timeoutMs }), visit);
        } catch (error) {
          return resultOfError(error);
        }
      },
      recorded: this.#recorder.steps,
      act: async ({ name, plan, expectations = [], rest, timeoutMs, record }) => {
        const approval = nextStep(rest);
        const index = visit.steps.length - 1;
        const browser = await session();
        const [url = '', meanings] = [browser.url, record && {}];
        const seen = await browser.act(plan, expectations, timeoutMs ? deadline.within(timeoutMs) : deadline, {
          files,
          meanings,
          findAdapter: this.#more.findAdapter,
          follows: actions++ > 0,
          journal: caller.journal,
          review: (intent) => reviewAction(name, intent, approval),
        });
        const { risk, origin = '' } = visit.steps[index] ?? {};
        // What needed approval is a write, however it was sent.
        const outcome = seen.effect ? { ...seen, action: name, effect: risk ? 'write' : seen.effect } : seen;
        const recorded =
          record &&
          meanings &&
          this.#recorder.add(
            outcome,
            { action: record, meanings, url, after: browser.url ?? '', origin },
            policy.secrets,
          );
        // A chat outlives the session, and a workflow may be saved from it.
        return recorded && asker === 'agent' ? { ...outcome, recorded } : outcome;
      },
      permit: async (deed) => {
        await reviewDeed(deed, nextStep());
        await caller.journal();
      },
    });
  }
}

async function connect({ tool, asker, policy }: Call, { caller, deadline, news }: Visit): Promise<Session> {
  const { session: main, notes } = await caller.connect(deadline);
  const session = main.lane(caller.lane ?? 0);
  news.notes.push(...notes);
  // A call that runs beside another must neither move that one's bounds nor take its evidence.
  if (tool.jumpsQueue) return session;
  await session.keepWithin(boundsOf(policy, asker), deadline);
  // The agent's loop reads right after each action, which is too early to be the last look at a verdict.
  const since = await session.news(deadline, asker === 'agent' && tool.risk !== 'dangerous');
  news.undoing.push(...since.undoing);
  news.notes.push(...since.notes);
  return session;
}

function withChallenge(result: Result): Result {
  const challenge = challengeIn(result.lines);
  if (!challenge) return result;
  const lines = result.lines.toSpliced(1, 0, '! the page shows a bot challenge, which is for the user to answer');
  return { ...result, lines, data: { ...result.data, challenge } };
}

// The one way in. Every call from every door is parsed, queued, guarded and logged here.

import { advise, flag } from '../contracts/advice.ts';
import { DEFAULT_TIMEOUT_MS, type Deadline } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import { factsOfKind } from '../contracts/facts.ts';
import type { AuditPort } from '../contracts/ports.ts';
import type { AdapterFinder } from '../driver/pipeline/added-adapter.ts';
import { type Authority, mayConfirm } from '../guardrails/authority.ts';
import { narrowed } from '../guardrails/policy.ts';
import { SeenSecrets } from '../guardrails/seen-secrets.ts';
import { Tickets } from '../guardrails/tickets.ts';
import { nearest } from '../text/nearest.ts';
import { quote } from '../text/text.ts';
import { type Call, type CallScope, type Host, innerCall, outermost, restOf, type ToolCall, timeOf } from './call.ts';
import { ticketConfirm } from './confirm.ts';
import { contextOf } from './context.ts';
import { callEntry } from './history/entries.ts';
import { History } from './history/history.ts';
import { OwnFiles } from './own-files.ts';
import { parseParameters } from './parameters.ts';
import { Recorder } from './recorder.ts';
import { redactResult, redactSaved } from './redaction.ts';
import { CHALLENGE_LINE, factsIn, resultOfError, withNews } from './reply.ts';
import type { RegistryState } from './take-action.ts';
import type { Result, Tool } from './tool.ts';

/** What a host loads only when it is wanted. */
interface LazyTools {
  /** It is asked only for an id that the other tools lack. */
  load(id: string): Promise<Tool[]>;
  findAdapter?: AdapterFinder;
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
  readonly history = new History();
  readonly #tools: Tool[];
  readonly #lazy: LazyTools;
  readonly #audit: AuditPort;
  readonly #tickets = new Tickets<Call>();
  readonly #recorder = new Recorder();
  readonly #seen = new SeenSecrets();
  readonly #approvedPresses: RegistryState['approvedPresses'] = new WeakMap();
  readonly #ownFiles = new OwnFiles();
  /** By lane. */
  readonly #queues: Promise<unknown>[] = [];

  constructor(tools: Tool[], audit: AuditPort, lazy: LazyTools = { load: async () => [] }) {
    this.#lazy = lazy;
    this.#tools = tools;
    this.#audit = audit;
  }

  get hasTickets(): boolean {
    return !this.#tickets.isEmpty;
  }

  /** Never throws: an error is a result too. */
  async call({ tool: id, input, authority, timeoutMs, lane = 0 }: ToolCall, given: Host): Promise<Result> {
    const host = { ...given, policy: { ...given.policy, secrets: given.policy.secrets.with(this.#seen) } };
    const started = Date.now();
    const trail: Pick<CallScope, 'number' | 'news' | 'steps'> = { number: ++this.history.calls, news: [], steps: [] };
    let tool: Tool | undefined;
    let parameters: unknown;
    let result: Result;
    try {
      tool = await this.#find(id);
      const { policy, tabs } = host;
      const files = authority.asker === 'user' ? host.files.user : redactSaved(host.files.model, policy.secrets);
      parameters = parseParameters(tool, input);
      const call = { tool, parameters, authority, timeoutMs, files, policy, tabs };
      const deadline = this.#deadlineOf(call, host);
      const run = () => this.#execute(call, { ...trail, host, lane, deadline });
      result = await (tool.jumpsQueue ? run() : this.#inTurn(run, deadline, lane));
    } catch (error) {
      result = resultOfError(error);
    }
    const { secrets } = host.policy;
    const told = redactResult(withChallenge(withNews(result, trail.news)), secrets);
    if (!tool || tool.permissions.includes('machine')) return told;
    const [time, ms] = [new Date(started).toISOString(), Date.now() - started];
    this.#audit.append({ version: 1, time, tool: id, exit: result.exit, ms, steps: trail.steps.filter(Boolean) });
    if (tool.pack !== 'recording')
      this.history.addCall(callEntry(tool, parameters, told, { call: trail.number, at: started, ms }, secrets));
    return told;
  }

  async #find(id: string): Promise<Tool> {
    return (
      this.#tools.find((each) => each.id === id) ?? toolNamed([...this.#tools, ...(await this.#lazy.load(id))], id)
    );
  }

  /** A confirmation that names no time gets that of the call that it runs. */
  #deadlineOf(call: Call, host: Host): Deadline {
    const { tool, parameters, timeoutMs } = outermost(
      call.tool === ticketConfirm ? this.#tickets.peek((call.parameters as { ticket: string }).ticket) : call,
    );
    const named = call.timeoutMs ?? timeoutMs;
    return host.deadline(named ?? tool.timeoutMs?.(parameters) ?? DEFAULT_TIMEOUT_MS, named !== undefined);
  }

  async #inTurn(run: () => Promise<Result>, deadline: Deadline, lane: number): Promise<Result> {
    const before = this.#queues[lane] ?? Promise.resolve();
    const result = deadline
      .race(
        before,
        () =>
          new SurefootError('timeout', 'an earlier command of this session is still running; nothing was sent', {
            cause: 'unsent',
            next: advise`Wait for it, give this one longer with ${flag('timeout')}, or use another ${flag('session')}.`,
          }),
      )
      .then(run);
    this.#queues[lane] = Promise.allSettled([before, result]).then(() => this.history.betweenCalls(lane));
    return result;
  }

  /** The call keeps its original asker, whoever approves it. */
  async #redeem(ticket: string, confirmer: Authority, scope: CallScope): Promise<Result> {
    const { policy } = scope.host;
    const { question, need = 'approval' } = this.#tickets.peek(ticket).ticketed ?? {};
    if (!mayConfirm(confirmer, need, policy)) {
      throw new SurefootError(
        'refused',
        'only a person can approve this, at a terminal or through a client that asks',
        {
          details: question,
          ticket,
        },
      );
    }
    const call = this.#tickets.redeem(ticket);
    if (confirmer.declined) call.ticketed?.withdraw?.();
    if (confirmer.declined) throw new SurefootError('refused', 'the user did not approve it');
    const authority = { ...confirmer, asker: call.authority.asker };
    const ticketed = call.ticketed && { ...call.ticketed, ticket };
    return this.#resume({ ...call, authority, ticketed, policy: narrowed(policy, call.policy) }, scope);
  }

  /** Runs a call that a ticket stood for, and then the rest of each call that was waiting for it. */
  async #resume(call: Call, scope: CallScope): Promise<Result> {
    const { within, authority, policy } = call;
    if (!within) return this.#execute(call, scope);
    const result = await this.#executeInner(call, scope);
    return result.data.ticket ? result : this.#resume({ ...restOf(within, result), authority, policy }, scope);
  }

  async #executeInner(call: Call, scope: CallScope): Promise<Result> {
    const result = await this.#execute(call, { ...scope, deadline: timeOf(call, scope.deadline) }).catch(resultOfError);
    return redactResult(result, call.policy.secrets);
  }

  async #execute(call: Call, scope: CallScope): Promise<Result> {
    const state = {
      approvedPresses: this.#approvedPresses,
      tickets: this.#tickets,
      recorder: this.#recorder,
      history: this.history,
      ownFiles: this.#ownFiles,
      findAdapter: this.#lazy.findAdapter,
    };
    return call.tool.execute(call.parameters, {
      ...contextOf(call, scope, state),
      redeem: (ticket) => this.#redeem(ticket, call.authority, scope),
      call: ({ tool, input, timeoutMs }, resume) =>
        this.#find(tool)
          .then((inner) => this.#executeInner(innerCall(inner, input, { call, resume, timeoutMs }), scope))
          .catch(resultOfError),
    });
  }
}

function withChallenge(result: Result): Result {
  const challenge = factsOfKind(factsIn(result), 'challenge')[0]?.line;
  if (!challenge) return result;
  const lines = result.lines.toSpliced(1, 0, CHALLENGE_LINE);
  return { ...result, lines, data: { ...result.data, challenge } };
}

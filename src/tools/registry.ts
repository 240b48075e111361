// The one way in. Every call from every door is parsed, queued, guarded and logged here.
import type { Deadline } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import { nearest } from '../contracts/nearest.ts';
import type { AuditPort, FilesPort } from '../contracts/ports.ts';
import { quote } from '../contracts/text.ts';
import type { News, Session } from '../driver/session.ts';
import { type AuditStep, review } from '../guardrails/review.ts';
import { Tickets } from '../guardrails/tickets.ts';
import { parseParameters } from './parameters.ts';
import { resultOfError, withNews } from './reply.ts';
import type { Result, Tool, ToolContext } from './tool.ts';

/** What a door brings to a call. */
export interface Caller {
  deadline: Deadline;
  files: FilesPort;
  /** Approves in advance. */
  yes: boolean;
  /** `notes` tells of a restart. */
  connect(): Promise<{ session: Session; notes: string[] }>;
  journal(): Promise<void>;
  stop(): Promise<boolean>;
}

interface Call {
  tool: Tool;
  parameters: unknown;
  files: FilesPort;
  /** Set when a ticket runs it: what its first step must still look like. */
  fingerprint?: string;
}

/** What a call leaves behind besides its result. */
interface Trail {
  news: News;
  steps: AuditStep[];
}

function toolNamed(tools: Tool[], id: string): Tool {
  const tool = tools.find((each) => each.id === id);
  if (tool) return tool;
  const [guess] = nearest(id, tools, (each) => each.id);
  throw new SurefootError('usage', `there is no tool ${quote(id, 60)}${guess ? `; did you mean ${guess.id}?` : ''}`, {
    next: `The tools are ${tools.map((each) => each.id).join(', ')}.`,
  });
}

export class Registry {
  readonly #tools: Tool[];
  readonly #audit: AuditPort;
  readonly #tickets = new Tickets<Call>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(tools: Tool[], audit: AuditPort) {
    this.#tools = tools;
    this.#audit = audit;
  }

  /** Never throws: an error is a result too. */
  async call(id: string, input: unknown, caller: Caller): Promise<Result> {
    const started = Date.now();
    const trail: Trail = { news: { undoing: [], notes: [] }, steps: [] };
    let tool: Tool | undefined;
    let result: Result;
    try {
      tool = toolNamed(this.#tools, id);
      const call = { tool, parameters: parseParameters(tool, input), files: caller.files };
      const run = () => this.#execute(call, caller, trail);
      result = await (tool.jumpsQueue ? run() : this.#inTurn(run, caller.deadline));
    } catch (error) {
      result = resultOfError(error);
    }
    if (tool) {
      const steps = trail.steps.filter(Boolean);
      this.#audit.append({
        version: 1,
        time: new Date(started).toISOString(),
        tool: id,
        exit: result.exit,
        ms: Date.now() - started,
        steps,
      });
    }
    return withNews(result, trail.news);
  }

  async #inTurn(run: () => Promise<Result>, deadline: Deadline): Promise<Result> {
    const before = this.#queue;
    const result = deadline
      .race(
        before,
        () =>
          new SurefootError('timeout', 'an earlier command of this session is still running; nothing was sent', {
            next: 'Wait for it, give this one longer with --timeout, or use another --session.',
          }),
      )
      .then(run);
    this.#queue = Promise.allSettled([before, result]).then(() => undefined);
    return result;
  }

  #execute({ tool, parameters, files, fingerprint }: Call, caller: Caller, trail: Trail): Promise<Result> {
    const { deadline } = caller;
    let connecting: Promise<Session> | undefined;
    const connect = async () => {
      const { session, notes } = await caller.connect();
      const news = await session.news(deadline);
      trail.news = { undoing: news.undoing, notes: [...notes, ...news.notes] };
      return session;
    };
    const session = () => {
      connecting ??= connect();
      return connecting;
    };
    const context: ToolContext = {
      deadline,
      files,
      session,
      page: async () => (await session()).page(deadline),
      journal: caller.journal,
      stop: caller.stop,
      redeem: async (ticket) => this.#execute(this.#tickets.redeem(ticket), caller, trail),
      review: ({ index, action, intent, rest }) => {
        const ask = (of: string) => this.#tickets.issue({ tool, parameters: rest, files, fingerprint: of });
        return review(
          action,
          intent,
          { yes: caller.yes, ticketed: index === 0 ? fingerprint : undefined, ask },
          (step) => {
            trail.steps[index] = step;
          },
        );
      },
    };
    return tool.execute(parameters, context);
  }
}

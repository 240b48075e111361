// The loop: ask the model, run its calls, and again, until it stops calling or something stops it.
import { adviceIn } from '../contracts/advice.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { plural } from '../text/text.ts';
import type { Approver } from '../tools/approval.ts';
import { untrusted } from '../tools/for-models.ts';
import { errorIn, newsIn } from '../tools/reply.ts';
import type { Result } from '../tools/tool.ts';
import { offered, perform, whyGivenUp, withheld } from './calls.ts';
import { promptOf } from './context/index.ts';
import type { Briefing, Situation } from './context/provider.ts';
import { describeTime } from './describe.ts';
import type { EventBody, RunEnding, RunEvent } from './events.ts';
import { type Limits, MIN_CONTEXT } from './limits.ts';
import { ContextOverflow, type ModelCall, type ModelPort, type ModelReply } from './model.ts';
import { repetitions, WARN_AT } from './repeats.ts';
import { LOAD_SKILL, SkillCatalogue } from './skill-catalogue.ts';
import { conclude, HAND_OVER, overLimit, type Stop, stopAfter } from './stops.ts';
import type { Toolbox } from './toolbox.ts';

/** The loop's own reads do not take the user's `--timeout`, which is meant for the model's calls. */
const LIST_TABS = { do: 'list', timeout: 45 };
const TAKE_PICTURE = { timeout: 3 };

export interface Agent {
  model: ModelPort;
  toolbox: Toolbox;
  approver: Approver;
  briefing: Briefing;
  limits: Limits;
  /** Whether the trace gets a picture of the page after each action. */
  pictures: boolean;
  onEvent(event: RunEvent): void;
}

/** Does one task. `events` is the chat so far, and grows. An error is an ending too, unless `onEvent` throws it. */
export function runTask(agent: Agent, task: string, events: RunEvent[], signal: AbortSignal): Promise<RunEnding> {
  return new Run(agent, task, events, signal).toItsEnd();
}

class Run {
  readonly #agent: Agent;
  readonly #task: string;
  readonly #events: RunEvent[];
  /** Its reason is a `Stop`. */
  readonly #halt = new AbortController();
  readonly #signal: AbortSignal;
  readonly #usage = { input: 0, cached: 0, output: 0 };
  readonly #shelf: SkillCatalogue;
  #context: number;
  #steps = 0;
  #answer = '';

  constructor(agent: Agent, task: string, events: RunEvent[], signal: AbortSignal) {
    this.#agent = agent;
    this.#task = task;
    this.#events = events;
    this.#shelf = new SkillCatalogue(agent.briefing.skills);
    this.#context = agent.limits.context;
    this.#signal = AbortSignal.any([signal, this.#halt.signal]);
  }

  async toItsEnd(): Promise<RunEnding> {
    const started = Date.now();
    this.#tell({ type: 'start', task: this.#task, model: this.#agent.model.name });
    const { ms } = this.#agent.limits;
    const timer = setTimeout(() => this.#halt.abort(overLimit(describeTime(ms))), ms);
    const stop = await this.#loop().catch((error): Stop => {
      const advice: SurefootError['advice'] =
        error instanceof SurefootError ? error.advice : { next: 'Please report this as a bug.' };
      return (
        this.#interruption() ?? {
          status: 'failed',
          reason: messageOf(error),
          cause: advice.cause,
          next: adviceIn(advice),
        }
      );
    });
    clearTimeout(timer);

    const cost = { steps: this.#steps, usage: this.#usage, ms: Date.now() - started };
    const ending = { ...conclude(stop, this.#events), answer: this.#answer, ...cost };
    this.#tell({ type: 'end', ...ending });
    return ending;
  }

  /** Returns nothing if the model says that it is done. */
  async #loop(): Promise<Stop | undefined> {
    for (let wasEmpty = false; ; ) {
      const limit = this.#interruption() ?? this.#limitReached();
      if (limit) return limit;
      const { text, calls } = await this.#ask();
      const isEmpty = calls.length === 0 && !text.trim();
      if (isEmpty && wasEmpty)
        return { status: 'failed', reason: 'the model gave two empty replies', cause: 'model-stuck' };
      wasEmpty = isEmpty;
      if (isEmpty) this.#nudge('the reply was empty', 'Your reply was empty. Call a tool, or give your answer.');
      else if (calls.length === 0) {
        this.#answer = text;
        break;
      }
      const stop = await this.#runCalls(calls);
      if (stop) return stop;
    }
    // A rollback may have come while the model was writing.
    await this.#tabs();
    return undefined;
  }

  async #ask(): Promise<ModelReply> {
    const { model, toolbox, briefing } = this.#agent;
    const read = (tool: string, input: object) => this.#read(tool, input);
    await toolbox.refresh();
    const now = { tabs: await this.#tabs(), loadedSkill: this.#shelf.loaded, hasProviders: toolbox.hasProviders };
    const situation = { ...briefing, ...now, task: this.#task, events: this.#events, read };

    this.#steps++;
    for (;;) {
      const { prompt, tokens, notes } = await promptOf(situation, offered(toolbox, this.#shelf), this.#context);
      this.#tell({ type: 'step', step: this.#steps, tokens });
      if (tokens > this.#context && this.#steps === 1)
        this.#notify(`the task, the rules and the tools alone take about ${tokens} tokens, more than ${this.#context}`);
      const started = Date.now();
      try {
        const reply = await model.reply(prompt, {
          signal: this.#signal,
          onText: (delta) => this.#tell({ type: 'text', delta }),
          onNotice: (message) => this.#notify(message),
        });
        for (const kind of ['input', 'cached', 'output'] as const) this.#usage[kind] += reply.usage[kind];
        this.#tell({ type: 'reply', ...reply, notes, ms: Date.now() - started });
        return reply;
      } catch (error) {
        if (!(error instanceof ContextOverflow) || this.#context <= MIN_CONTEXT) throw error;
        this.#context = Math.max(MIN_CONTEXT, Math.round(Math.min(this.#context, tokens) * error.share));
        const remedy = error.why ? `: ${error.why}. ${error.advice.next}` : '';
        this.#notify(`the prompt was too long for the model, and is now kept to ${this.#context} tokens${remedy}`);
      }
    }
  }

  async #runCalls(calls: ModelCall[]): Promise<Stop | undefined> {
    const { toolbox, approver, pictures } = this.#agent;
    const tell = (event: EventBody) => this.#tell(event);
    let stop: Stop | undefined;
    let hasFailed = false;
    for (const call of calls) {
      const started = Date.now();
      tell({ type: 'call', call, acts: toolbox.acts(call.tool, call.input) });
      // The later calls of a reply were written on the assumption that the earlier ones work.
      const isOff: boolean = stop !== undefined || hasFailed || this.#signal.aborted;
      const result: Result = isOff
        ? withheld('this was not run, because of what came before it', 'skipped')
        : await perform(call, {
            toolbox,
            shelf: this.#shelf,
            approver,
            signal: this.#signal,
            events: this.#events,
            tell,
          });
      // A skill's file is there to be followed, so it is not marked as a page's text is.
      const text = call.tool === LOAD_SKILL.name ? result.lines.join('\n') : toolbox.textOf(result);
      tell({ type: 'result', call, result, text, ms: Date.now() - started });
      if (isOff) continue;

      hasFailed = result.exit !== 0;
      stop = this.#stopAfter(call, result);
      if (!pictures || !result.data.effect || this.#signal.aborted) continue;
      const { image } = await this.#read('page_screenshot', TAKE_PICTURE);
      if (image) tell({ type: 'picture', image });
    }
    return stop;
  }

  #stopAfter(call: ModelCall, result: Result): Stop | undefined {
    if (result.data.gaveUp) this.#answer = whyGivenUp(call);
    const times = repetitions(this.#events);
    const stop = stopAfter(call, result, times, this.#signal.aborted);
    if (stop || times < WARN_AT) return stop;
    const text = `You have made this call ${times} times, with the same result. Do something else, or give up.`;
    this.#nudge('the model is repeating itself', text);
    return undefined;
  }

  async #tabs(): Promise<Situation['tabs']> {
    const result = await this.#read('browser_tabs', LIST_TABS);
    const error = errorIn(result);
    if (error) throw error;
    return result.data.tabs as Situation['tabs'];
  }

  /** A read that the loop makes for itself. Any news that comes with it is passed on to the model and the ledger. */
  async #read(tool: string, input: object): Promise<Result> {
    const result = await this.#agent.toolbox.call(tool, input, this.#signal);
    const news = newsIn(result);
    const lines = news && [...news.undoing.map((line) => `! ${line}`), ...news.notes];
    if (news && lines) this.#tell({ type: 'news', ...news, text: untrusted(lines.join('\n')) });
    if (result.data.challenge) this.#halt.abort(HAND_OVER);
    return result;
  }

  #interruption(): Stop | undefined {
    if (this.#halt.signal.aborted) return this.#halt.signal.reason;
    return this.#signal.aborted ? { status: 'stopped', reason: 'you stopped it' } : undefined;
  }

  #limitReached(): Stop | undefined {
    const { steps, tokens } = this.#agent.limits;
    if (this.#steps >= steps) return overLimit(plural(steps, 'step'));
    return this.#usage.input + this.#usage.output >= tokens ? overLimit(`${tokens} tokens`) : undefined;
  }

  #notify(message: string): void {
    this.#tell({ type: 'notice', message });
  }

  /** `note` is for the user, and `text` for the model. */
  #nudge(note: string, text: string): void {
    this.#tell({ type: 'news', undoing: [], notes: [note], facts: [], text });
  }

  #tell(body: EventBody): void {
    const event = { ...body, at: Date.now() };
    if (body.type !== 'text' && body.type !== 'picture') this.#events.push(event);
    this.#agent.onEvent(event);
  }
}

// One call of a page's tool, from the protocol's side.
import type { Protocol } from 'devtools-protocol';
import { hasCode, messageOf } from '../../contracts/errors.ts';
import type { ToolAnswerFact } from '../../contracts/facts.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { shorten } from '../../text/text.ts';
import { fateOf } from '../requests/request.ts';
import { IdleWatch } from '../tab/idle-watch.ts';
import type { Page } from '../tab/page.ts';
import type { Tab } from '../tab/tab.ts';
import type { Offer } from './offers.ts';

type Answer = Pick<ToolAnswerFact, 'fate' | 'text'>;

const MAX_ANSWER_CHARS = 20_000;
/** The time that is kept for the evidence and the proof. */
const VERDICT_MS = 2000;
const ASK_EVERY_MS = 50;

export class Invocation {
  readonly #tab: Tab;
  readonly #offer: Offer;
  readonly #id: Promise<string>;
  readonly #answered: Promise<Answer>;
  #answer: Answer | undefined;

  /** Calls the tool. */
  constructor(tab: Tab, offer: Offer, input: object) {
    this.#tab = tab;
    this.#offer = offer;
    const { frame, name, toolId } = offer;
    const { session } = frame.renderer;
    this.#id = session
      .send('WebMCP.invokeTool', { frameId: frame.id ?? tab.id, input, ...(toolId ? { toolId } : { toolName: name }) })
      .then(({ invocationId }) => invocationId);
    this.#answered = new Promise<Answer>((resolve) => {
      const end = (answer: Answer) => {
        stop();
        this.#answer = answer;
        resolve(answer);
      };
      const stop = session.on('WebMCP.toolResponded', (event) =>
        unawaited(this.#id.then((id) => id === event.invocationId && end(answerIn(event)))),
      );
      this.#id.catch((error) =>
        end(hasCode(error, 'failed') ? { fate: 'failed', text: jsonOf(messageOf(error)) } : { fate: 'lost' }),
      );
    });
  }

  /**
   * Waits until the tool answers, or until nothing more can come. A dialog or a held write interrupts it. A tool that
   * runs out of time is called off, unless that would abort a write.
   */
  async wait(page: Page): Promise<void> {
    const patience = page.deadline.reserving(VERDICT_MS);
    const idle = new IdleWatch();
    const isOver = () => this.hasAnswered || this.#hasLostPage || this.wasWithheld;
    try {
      while (!isOver() && !patience.passed && !(await idle.isIdle(page)))
        await this.#tab.wait(() => patience.within(ASK_EVERY_MS).allows(this.#answered), page.deadline);
    } finally {
      const isWriting = this.#tab.network.requests.some((request) => request.write && fateOf(request) === 'open');
      if (patience.passed && !isOver() && !isWriting) this.#cancel();
    }
  }

  /** Waits until the browser has handed the call to the page. */
  async arrive({ deadline }: Page): Promise<void> {
    await this.#tab.wait(() => Promise.allSettled([this.#id]), deadline);
  }

  get hasAnswered(): boolean {
    return this.#answer !== undefined;
  }

  /** The gate has kept its write back, as in a dry run, so how the tool ends says nothing about the page. */
  get wasWithheld(): boolean {
    return this.#tab.network.withheldWrites.length > 0;
  }

  /** How the call stands. For a tool that went to another page, Chrome answers with that page's JSON-LD, if any. */
  get facts(): ToolAnswerFact[] {
    if (this.#hasLostPage && (this.#answer?.text ?? '[]') === '[]') return [];
    return [{ kind: 'tool-answer', tool: this.#offer.name, ...(this.#answer ?? { fate: 'open' }) }];
  }

  /** Has a later reply tell of the answer. */
  reportLater(): void {
    const tool = this.#offer.name;
    unawaited(this.#answered.then((answer) => this.#tab.note({ kind: 'tool-answer', tool, ...answer, late: true })));
  }

  /** Aborts the signal that the tool was given. */
  #cancel(): void {
    const { session } = this.#offer.frame.renderer;
    this.#answer ??= { fate: 'lost' };
    unawaited(this.#id.then((invocationId) => session.send('WebMCP.cancelInvocation', { invocationId })));
  }

  get #hasLostPage(): boolean {
    return this.#offer.frame.world.ended;
  }
}

const jsonOf = (value: unknown) => shorten(JSON.stringify(value), MAX_ANSWER_CHARS);

function answerIn({ status, output, errorText, exception }: Protocol.WebMCP.ToolRespondedEvent): Answer {
  if (status === 'Canceled') return { fate: 'lost' };
  if (status === 'Error') {
    const [why] = String(exception?.description ?? exception?.value ?? errorText ?? '').split(/\n\s+at /);
    return { fate: 'failed', text: why ? jsonOf(why) : undefined };
  }
  // That is how Chrome passes on no value.
  if (output === undefined || output === 'undefined') return { fate: 'done' };
  return { fate: output?.isError === true ? 'failed' : 'done', text: jsonOf(unwrapped(output)) };
}

/** Many tools answer as an MCP server does, with their text in a list of parts. */
function unwrapped(output: { content?: unknown } | null): unknown {
  const parts: ({ text?: unknown } | null)[] = Array.isArray(output?.content) ? output.content : [];
  const isWrapped = Object.keys(output ?? {}).every((key) => key === 'content' || key === 'isError');
  const texts = parts.map((part) => part?.text);
  return isWrapped && texts.length > 0 && texts.every((text) => typeof text === 'string') ? texts.join('\n') : output;
}

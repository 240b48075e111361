// A plugin's thread, from Surefoot's side.

import { Worker } from 'node:worker_threads';
import { advise, flag } from '../contracts/advice.ts';
import type { Deadline } from '../contracts/deadline.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { quote } from '../text/text.ts';
import { THREAD_SCRIPT } from './description.ts';
import type { FromThread, ThreadEnding, ThreadJob, ThreadRequest, ToThread } from './messages.ts';

const MAX_HEAP_MB = 256;
const MAX_MESSAGE_CHARS = 4_000_000;
const MAX_REQUESTS = 1000;

/** A running job. It advances only when `next` is called, so it can be paused for an approval. */
export interface WorkerTask {
  /** The job's next request, or its result. Throws if the plugin throws, or stays silent until the deadline. */
  next(deadline: Deadline): Promise<{ ask: ThreadRequest; answer(ending: ThreadEnding): void } | { value: unknown }>;
  end(): void;
}

interface Inbox {
  messages: FromThread[];
  count: number;
  wake(): void;
}

export class PluginWorker {
  /** Why the thread has ended, worded to follow "the plugin". */
  ended: string | undefined;
  readonly #name: string;
  readonly #worker: Worker;
  readonly #inboxes = new Map<number, Inbox>();
  #jobs = 0;

  constructor(name: string, entry: string) {
    this.#name = name;
    this.#worker = new Worker(THREAD_SCRIPT, {
      argv: [entry],
      execArgv: [],
      // The plugin's output is captured and dropped, since it would corrupt a reply or MCP's stream.
      stdout: true,
      stderr: true,
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB, maxYoungGenerationSizeMb: 4 },
    });
    this.#worker.stdout.resume();
    this.#worker.stderr.resume();
    this.#worker
      .on('message', (text) => this.#receive(text))
      .on('error', (error) => this.stop(`crashed: ${quote(messageOf(error), 300)}`))
      .on('exit', (code) => this.stop(`exited with code ${code}`));
  }

  start(job: ThreadJob): WorkerTask {
    const id = ++this.#jobs;
    const inbox: Inbox = { messages: [], count: 0, wake: () => undefined };
    this.#inboxes.set(id, inbox);
    this.#send({ job: id, start: job });
    return {
      next: (deadline) => this.#next(id, inbox, deadline),
      end: () => void (this.#inboxes.delete(id) && this.#send({ forget: id })),
    };
  }

  /** Runs a job to its end. An error from `serve` ends the job too. */
  async do(job: ThreadJob, deadline: Deadline, serve?: (request: ThreadRequest) => Promise<unknown>): Promise<unknown> {
    const task = this.start(job);
    try {
      for (;;) {
        const turn = await task.next(deadline);
        if ('value' in turn) return turn.value;
        turn.answer({ value: await serve?.(turn.ask) });
      }
    } finally {
      task.end();
    }
  }

  stop(why: string): void {
    this.ended ??= why;
    void this.#worker.terminate();
    for (const { wake } of this.#inboxes.values()) wake();
  }

  async #next(id: number, inbox: Inbox, deadline: Deadline): ReturnType<WorkerTask['next']> {
    if (!this.#inboxes.has(id)) throw this.#failure('waited too long for the approval, and did not go on');
    if (inbox.messages.length === 0 && !this.ended) {
      const woken = new Promise<void>((resolve) => {
        inbox.wake = resolve;
      });
      if (!(await deadline.allows(woken))) {
        // The plugin may be in an endless loop, and in any case must do nothing after the reply.
        this.stop('did not answer in time, and was stopped');
        throw new SurefootError('timeout', `the plugin ${this.#name} ${this.ended}`, {
          next: advise`Whatever it did stays done. Give it longer with ${flag('timeout')}, or mend it and add it again.`,
        });
      }
    }
    const message = inbox.messages.shift();
    if (!message || (this.ended && 'ask' in message)) throw this.#failure(this.ended);
    if ('error' in message) throw this.#failure(`threw ${quote(message.error, 300)}`);
    if (!('ask' in message)) return { value: message.value };
    return { ask: message.ask, answer: (ending) => this.#send({ request: message.request, ...ending }) };
  }

  #receive(text: unknown): void {
    try {
      if (String(text).length > MAX_MESSAGE_CHARS) throw new Error(`over ${MAX_MESSAGE_CHARS} characters at once`);
      const message: FromThread = JSON.parse(String(text));
      const inbox = this.#inboxes.get(message.job);
      if (inbox && ++inbox.count > MAX_REQUESTS) throw new Error(`over ${MAX_REQUESTS} requests in one call`);
      inbox?.messages.push(message);
      inbox?.wake();
    } catch (error) {
      this.stop(`was stopped for what it sent: ${quote(messageOf(error), 300)}`);
    }
  }

  #send(message: ToThread): void {
    this.#worker.postMessage(message);
  }

  #failure(why: string | undefined): SurefootError {
    return new SurefootError('failed', `the plugin ${this.#name} ${why}`, {
      next: 'Whatever it did stays done. If the fault is its own, mend it and add it again.',
    });
  }
}

// A worker's end of the queue: it claims a job, does it, and stores what became of it.
import { hostname } from 'node:os';
import { Worker } from 'bullmq';
import type { Runner } from '../../../../batches/runner.ts';
import { Deadline } from '../../../../contracts/deadline.ts';
import { messageOf } from '../../../../contracts/errors.ts';
import { quote } from '../../../../text/text.ts';
import { PAUSES } from '../../../../workflows/attempt.ts';
import { JobClaims } from './claims.ts';
import {
  type Address,
  addressSchema,
  type Claim,
  type JobResult,
  jobSchema,
  oneLine,
  PREFIX,
  QUEUE,
  type QueuedJob,
  termsOf,
  unsent,
} from './format.ts';
import { type Reaching, Server } from './server.ts';

const RETRY_MS = 1000;
/** A stalled job is delivered again, which its claim makes safe. The limit is for a job that crashes every worker. */
const MAX_STALLS = 20;
const NOT_SENT = {
  taken: 'it has been claimed before',
  withdrawn: 'it was withdrawn',
  orphaned: 'its batch no longer runs',
};

export interface Serving extends Reaching {
  lanes: number;
  runnerOf(job: QueuedJob): Runner;
  /** Gets a line for each job. */
  print(line: string): void;
  /** No job is taken after it. Those on their way are finished. */
  signal: AbortSignal;
}

export interface Served {
  rows: number;
  /** Why it stopped by itself: what only a person at its browser can mend. */
  obstacle: string | undefined;
}

export async function serveQueue(serving: Serving): Promise<Served> {
  const server = await Server.reach(serving);
  try {
    return await new Shift(server, serving).toItsEnd();
  } finally {
    server.close();
  }
}

class Shift {
  readonly #name = oneLine(`${hostname()}/${process.pid}/${crypto.randomUUID().slice(0, 4)}`);
  readonly #server: Server;
  readonly #serving: Serving;
  readonly #claims: JobClaims;
  readonly #worker: Worker;
  readonly #served: Served = { rows: 0, obstacle: undefined };
  readonly #freeLanes: number[];
  /** By lane: the row that went through last, which news of a late rollback is about. */
  readonly #lastSent = new Map<number, { job: Address; row: string; claim: Claim }>();
  /** By lane. A runner's `close` closes the tabs of the lanes that it has used. */
  readonly #runners = new Map<number, Runner>();
  readonly #inBrowser = new Set<Promise<unknown>>();
  #stop = () => {};

  constructor(server: Server, serving: Serving) {
    this.#server = server;
    this.#serving = serving;
    this.#claims = new JobClaims(server.redis);
    this.#freeLanes = Array.from({ length: serving.lanes }, (_, lane) => lane);
    this.#worker = new Worker(QUEUE, ({ data }) => this.#take(data), {
      connection: server.redis,
      prefix: PREFIX,
      concurrency: serving.lanes,
      autorun: false,
      skipVersionCheck: true,
      lockDuration: server.stallMs,
      stalledInterval: server.stallMs / 2,
      maxStalledCount: MAX_STALLS,
      runRetryDelay: RETRY_MS,
      removeOnComplete: { count: 0 },
      removeOnFail: { count: 0 },
    });
  }

  async toItsEnd(): Promise<Served> {
    const { signal, say } = this.#serving;
    const { name, stallMs, patienceMs } = this.#server;
    const attend = () => this.#claims.attend(this.#name, stallMs);
    await this.#server.inTime(attend());
    const complain = this.#watchConnection();
    const heartbeat = setInterval(() => attend().catch(complain), stallMs / 4);
    say(`worker ${this.#name} listens at ${name}`);
    await new Promise<void>((resolve, reject) => {
      // Closing at once keeps BullMQ from fetching another job when this one ends.
      this.#stop = () => {
        this.#worker.close().catch(complain);
        resolve();
      };
      this.#worker.run().catch(reject);
      if (signal.aborted) this.#stop();
      signal.addEventListener('abort', this.#stop);
    });

    // A row has its own deadline. Only the wait for Redis needs one here.
    const closed = this.#worker.close();
    do await Promise.all(this.#inBrowser);
    while (!(await new Deadline(patienceMs).allows(closed)) && this.#inBrowser.size > 0);
    clearInterval(heartbeat);
    await new Deadline(RETRY_MS).allows(this.#claims.leave(this.#name).catch(complain));
    await Promise.all([...this.#runners.values()].map((runner) => runner.close()));
    return this.#served;
  }

  /** An outage is told once, and not for each try at a new connection. */
  #watchConnection(): (error: unknown) => void {
    const { say } = this.#serving;
    const { redis, name } = this.#server;
    let isDown = false;
    let last = '';
    redis.on('reconnecting', () => {
      if (!isDown) say(`! ${name} is gone; no job starts until it is back`);
      isDown = true;
    });
    redis.on('ready', () => {
      if (isDown) say(`${name} is back`);
      isDown = false;
    });
    const complain = (error: unknown) => {
      const message = oneLine(messageOf(error));
      if (!isDown && message !== last) say(`! ${message}`);
      last = message;
    };
    this.#worker.on('error', complain).on('failed', (_, error) => complain(error));
    return complain;
  }

  async #take(data: unknown): Promise<void> {
    const { print } = this.#serving;
    const delivery = { worker: this.#name, delivery: crypto.randomUUID() };
    const { data: job, error } = jobSchema.safeParse(data);
    if (!job) {
      const [flaw] = error.issues;
      const why = oneLine(`cannot read a job: ${flaw?.path.join('.')}: ${flaw?.message}`);
      print(`refused: ${why}`);
      const address = addressSchema.safeParse(data).data;
      const answer = unsent(why, `worker ${this.#name} cannot read this batch's jobs, and may need an upgrade`);
      return address && this.#claims.settle(address, { ...delivery, job: address.id, terms: '' }, answer);
    }

    const label = `${job.batch} ${job.row === undefined ? 'lookup' : `row ${quote(job.row, 60)}`}`;
    const claim = { ...delivery, job: job.id, terms: await termsOf(job.workflow, job.values) };
    const askedAt = Date.now();
    const verdict = await this.#claims.claim(job, claim);
    if (verdict !== 'yours') return print(`${label}: left out, since ${NOT_SENT[verdict]}`);
    // After a freeze or an outage, the batch may have given the row up, and its user may have had it sent again.
    const isStale = Date.now() - askedAt > this.#server.stallMs / 2;
    const answer = isStale ? unsent('its worker was held up before it could start') : await this.#do(job, claim);
    const { status, found, evidence, pause } = answer;
    const outcome =
      job.row !== undefined ? status : found === undefined ? 'could not tell' : found ? 'found' : 'not found';
    print(oneLine(`${label}: ${[outcome, ...evidence.slice(0, 2)].join('; ')}`));
    if (pause === PAUSES['signed-out'] || pause === PAUSES.challenged) {
      this.#served.obstacle = pause;
      this.#stop();
    }
    await this.#claims.settle(job, claim, { ...answer, pause: pause && `worker ${this.#name}: ${pause}` });
  }

  async #do(job: QueuedJob, claim: Claim): Promise<JobResult> {
    const { row, attempt, values } = job;
    const lane = this.#freeLanes.shift() as number;
    const runner = this.#serving.runnerOf(job);
    this.#runners.set(lane, runner);
    // A lookup sends nothing, so it keeps no claim.
    const doing =
      row === undefined
        ? runner.lookUp(values, lane).then((finding) => ({ status: 'unsent' as const, ...finding }))
        : runner.send({ row, attempt, values }, lane);
    this.#inBrowser.add(doing);
    const { undoing = [], ...answer } = await doing;
    this.#inBrowser.delete(doing);

    const before = this.#lastSent.get(lane);
    this.#lastSent.delete(lane);
    if (row !== undefined && /verified$/.test(answer.status)) this.#lastSent.set(lane, { job, row, claim });
    if (row !== undefined) this.#served.rows++;
    this.#freeLanes.unshift(lane);
    if (before && undoing.length > 0) {
      await this.#claims.settle(before.job, before.claim, { status: 'in-doubt', evidence: undoing, lost: true });
      await this.#claims.reportUndone(before.job.run, { row: before.row, undoing });
    }
    return answer;
  }
}

// A batch's end of the queue: it offers each row to the workers, and waits for what becomes of it.
import { Queue } from 'bullmq';
import { type Job, type Runner, rowTimeOf, type Task } from '../../../../batches/runner.ts';
import { Deadline } from '../../../../contracts/deadline.ts';
import { messageOf } from '../../../../contracts/errors.ts';
import type { Attempt, LookupResult } from '../../../../workflows/rows.ts';
import { clientKey, JobClaims, type JobKey, type JobState } from './claims.ts';
import {
  type JobResult,
  lost,
  PREFIX,
  QUEUE,
  type QueuedJob,
  recordOf,
  termsOf,
  type Undone,
  unsent,
  VERSION,
} from './format.ts';
import { type Reaching, Server, seconds } from './server.ts';

/** Results arrive by pub/sub. Polling covers every other change, and a missed message. */
const POLL_MS = 500;
/** When Redis comes back, the workers need a moment to say that they are still there. */
const GRACE_MS = 2000;
const MAX_IDLE_MS = 10 * 60_000;
const LOOKUP_TRIES = 3;

export interface Queueing extends Reaching {
  /** The journal's name. */
  batch: string;
  task: Task;
  approvedOn(): string[];
}

export async function queueRunner(queueing: Queueing): Promise<Runner> {
  const server = await Server.reach(queueing);
  const runner = new QueueRunner(server, queueing);
  await server.inTime(runner.ready).catch(async (error) => {
    await runner.close();
    throw error;
  });
  return runner;
}

class QueueRunner implements Runner {
  readonly queued = true;
  readonly ready: Promise<unknown>;
  readonly #run = crypto.randomUUID();
  readonly #server: Server;
  readonly #queueing: Queueing;
  readonly #claims: JobClaims;
  readonly #queue: Queue;
  readonly #lease: NodeJS.Timeout;
  /** By job. */
  readonly #wakers = new Map<string, () => void>();
  #isCalledOff = false;
  /** Why the queue is of no more use to this run. */
  #failure: string | undefined;
  #lastStart = performance.now();
  #saidNoWorker = false;

  constructor(server: Server, queueing: Queueing) {
    this.#server = server;
    this.#queueing = queueing;
    this.#claims = new JobClaims(server.redis);
    this.#queue = new Queue(QUEUE, {
      connection: server.redis,
      prefix: PREFIX,
      skipVersionCheck: true,
      streams: { events: { maxLen: 100 } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    });
    // Whatever goes wrong with the connection shows in the next command.
    this.#queue.on('error', () => undefined);
    const renew = () => server.redis.set(clientKey(this.#run), '', 'PX', server.stallMs);
    this.#lease = setInterval(() => renew().catch(() => undefined), server.stallMs / 4);
    const listener = server.another().on('message', (_, job) => this.#wakers.get(job)?.());
    this.ready = Promise.all([renew(), listener.subscribe(clientKey(this.#run))]);
  }

  async send({ row, attempt, values }: Job): Promise<Attempt> {
    const { batch, task } = this.#queueing;
    return (await this.#ask({ record: await recordOf(batch, task, row), attempt, row, values })) as Attempt;
  }

  /** It only reads, so one whose worker was lost is asked again. */
  async lookUp(values: Record<string, string>): Promise<LookupResult> {
    for (let tries = 1; ; tries++) {
      const record = `lookup:${crypto.randomUUID()}`;
      const { found, evidence, pause, lost } = await this.#ask({ record, attempt: 1, values });
      if (!lost || pause || tries === LOOKUP_TRIES) return { found, evidence, pause };
    }
  }

  async recover({ row, attempt, values }: Job): Promise<Attempt | undefined> {
    if (this.#failure) return undefined;
    const { batch, task } = this.#queueing;
    const jobKey = { record: await recordOf(batch, task, row), attempt };
    const { pause, ...answer } = await this.#outcomeOf(jobKey, values);
    return answer as Attempt;
  }

  callOff(): void {
    this.#isCalledOff = true;
    for (const wake of this.#wakers.values()) wake();
  }

  async undone(): Promise<Undone[]> {
    if (this.#server.redis.status !== 'ready') return [];
    return this.#server.inTime(this.#claims.undoneIn(this.#run)).catch(() => []);
  }

  async close(): Promise<void> {
    clearInterval(this.#lease);
    this.#server.close();
  }

  async #ask(what: Pick<QueuedJob, 'record' | 'attempt' | 'row' | 'values'>): Promise<JobResult> {
    if (this.#isCalledOff) return unsent('it was not queued', this.#failure);
    const { batch, task, approvedOn } = this.#queueing;
    const id = crypto.randomUUID();
    const job: QueuedJob = { version: VERSION, id, run: this.#run, batch, ...task, approvedOn: approvedOn(), ...what };
    let needsWorker: boolean;
    try {
      needsWorker = await this.#server.inTime(this.#claims.offer(job));
    } catch (error) {
      return unsent('it could not be queued', messageOf(error));
    }
    return this.#outcomeOf(job, job.values, async () => {
      if (needsWorker) await this.#queue.add(job.row === undefined ? 'lookup' : 'row', job, { jobId: id });
    });
  }

  async #outcomeOf(jobKey: JobKey, values: Job['values'], enqueue = async () => {}): Promise<JobResult> {
    try {
      await this.#server.inTime(enqueue());
      const reason = jobKey.id
        ? await this.#untilStarted(jobKey)
        : unsent('no worker had started it when its run ended');
      // From here on the job cannot be claimed, so what is read next is final.
      await this.#server.inTime(this.#claims.withdraw(jobKey));
      return await this.#untilSettled(jobKey, await termsOf(this.#queueing.task.workflow, values), reason);
    } catch (error) {
      this.#failure = messageOf(error);
      this.callOff();
      return lost('the queue was lost while it had this row; the next run asks it again', this.#failure);
    } finally {
      this.#wakers.delete(jobKey.id ?? '');
    }
  }

  /** Returns what to answer if it turns out that no worker has claimed the job. */
  async #untilStarted(jobKey: JobKey): Promise<JobResult> {
    const { name, patienceMs } = this.#server;
    const why = 'no worker started it';
    const queuedAt = performance.now();
    const deserted = stopwatch();
    for await (const { claim, isWaiting, hasWorkers } of this.#states(jobKey)) {
      if (!isWaiting) this.#lastStart = performance.now();
      if (claim || !isWaiting || this.#isCalledOff) break;
      const desertedMs = deserted(!hasWorkers);
      if (desertedMs > patienceMs)
        return unsent(why, `no worker has listened at ${name} for ${seconds(patienceMs)}: start \`surefoot worker\``);
      if (performance.now() - Math.max(queuedAt, this.#lastStart) > MAX_IDLE_MS)
        return unsent(why, `the workers have started no job of this batch for ${seconds(MAX_IDLE_MS)}`);
      if (hasWorkers || this.#saidNoWorker) continue;
      this.#saidNoWorker = true;
      this.#queueing.say(`No worker listens at ${name}. Waiting up to ${seconds(patienceMs)} for one.`);
    }
    return unsent(why);
  }

  async #untilSettled(jobKey: JobKey, terms: string, ifUnclaimed: JobResult): Promise<JobResult> {
    const limit = new Deadline(rowTimeOf(this.#queueing.task) + this.#server.patienceMs);
    const unattended = stopwatch();
    const states = this.#states(jobKey);
    for (let isFirst = true; ; isFirst = false) {
      const { claim, returned, memory } = (await states.next()).value;
      if (!claim) return returned ?? (await this.#unclaimed(jobKey, memory, ifUnclaimed));
      if (claim.terms !== terms) {
        const why = 'a run has queued this row with other values or other steps, so this one sent nothing';
        return jobKey.id ? { status: 'in-doubt', evidence: [why] } : lost(why);
      }
      if (claim.result) return jobKey.id && jobKey.id !== claim.job ? adopted(claim.result) : claim.result;
      const isGone = jobKey.id ? unattended(!claim.isAttended) > GRACE_MS : !claim.isAttended;
      if (isGone || limit.passed)
        return lost(`worker ${claim.worker} took this row, and has not said what became of it`);
      if (isFirst && !jobKey.id)
        this.#queueing.say(`Waiting up to ${seconds(limit.left)} for worker ${claim.worker} to finish an earlier row.`);
    }
  }

  /** A missing claim proves that the row was not sent only if Redis has lost no data. */
  async #unclaimed({ id }: JobKey, memory: JobState['memory'], answer: JobResult): Promise<JobResult> {
    const { name } = this.#server;
    if (id) await this.#server.inTime(this.#queue.remove(id));
    if (memory === 'whole' || (memory === 'restarted' && (await this.#server.isDurable()))) return answer;
    const how = memory === 'none' ? 'has no record of it' : 'has restarted, and may have forgotten';
    return lost(`a worker may have sent this row: the queue ${how}`, `${name} may have lost data`);
  }

  /** Yields the job's state now, and whenever it may have changed. */
  async *#states(jobKey: JobKey): AsyncGenerator<JobState, never> {
    for (;;) {
      const woken = new Promise<void>((wake) => this.#wakers.set(jobKey.id ?? '', wake));
      yield await this.#server.inTime(this.#claims.read(jobKey));
      await new Deadline(POLL_MS).allows(woken);
    }
  }
}

/** The result of another run's job, without its pause, which need not apply to this run. */
function adopted({ pause, evidence, ...result }: JobResult): JobResult {
  return { ...result, evidence: [...evidence, 'another run of this batch sent it'] };
}

/** Tells for how long a condition has held, each time that it is checked. */
function stopwatch(): (holds: boolean) => number {
  let since: number | undefined;
  return (holds) => {
    since = holds ? (since ?? performance.now()) : undefined;
    return since === undefined ? 0 : performance.now() - since;
  };
}

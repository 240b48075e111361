// Who may send a row. BullMQ delivers a job at least once; the claim in the row's record makes that at most once.
// Each change to a record is one script, and so atomic. docs/internals/formats.md lists the fields.
import type { Redis } from 'ioredis';
import {
  type Address,
  answerSchema,
  type Claim,
  claimSchema,
  type JobResult,
  PREFIX,
  type Undone,
  undoneSchema,
} from './format.ts';

const ROW_SECONDS = 30 * 24 * 3600;
const SCRATCH_SECONDS = 24 * 3600;
const WORKERS = `${PREFIX}:workers`;

const PRELUDE = `
  local record, workers = KEYS[1], KEYS[2]
  local job, attempt, keep = 'job:' .. ARGV[1], ARGV[2], ARGV[3]
  local function life() return redis.call('INFO', 'server'):match('run_id:(%x+)') end
  local function now() local time = redis.call('TIME') return time[1] * 1000 + math.floor(time[2] / 1000) end
  local function put(...) redis.call('HSET', record, ...) redis.call('EXPIRE', record, keep) end
  local function isClaimed()
    for _, field in ipairs(redis.call('HKEYS', record)) do
      if tonumber(field:match('^claim:(%d+)') or 0) >= tonumber(attempt) then return true end
    end
  end
  local function isWaiting(state) return state and state:sub(1, 8) == 'waiting ' end
`;

const SCRIPTS = {
  offer: `
    if redis.call('HEXISTS', record, job) == 0 then
      put(job, isClaimed() and 'closed' or 'waiting ' .. life(), 'offered:' .. attempt, life())
    end
    return redis.call('HGET', record, job)`,
  // A Redis that has restarted may have kept a job and lost its claim. A client's subscription ends the moment that
  // it is killed, and its lease soon after it is frozen or cut off.
  claim: `
    local claim, client = ARGV[4], KEYS[3]
    if redis.call('HGET', record, 'claim:' .. attempt) == claim then return 'yours' end
    local isOpen = redis.call('HGET', record, job) == 'waiting ' .. life()
    if isOpen then put(job, 'closed') end
    if isClaimed() then return 'taken' end
    if not isOpen then return 'withdrawn' end
    if redis.call('EXISTS', client) == 0 or redis.call('PUBSUB', 'NUMSUB', client)[2] == 0 then return 'orphaned' end
    put('claim:' .. attempt, claim)
    return 'yours'`,
  // Where Redis has lost the claim, the result brings it back.
  settle: `
    local claim, answer, isUnsent = ARGV[4], ARGV[5], ARGV[6] == 'true'
    local held = redis.call('HGET', record, 'claim:' .. attempt)
    if isUnsent then
      if held == claim then redis.call('HDEL', record, 'claim:' .. attempt) end
      if held == claim or redis.call('HGET', record, job) == 'waiting ' .. life() then put(job, answer) end
    elseif not held or held == claim then
      put('claim:' .. attempt, claim, 'result:' .. attempt, answer)
    end
    redis.call('PUBLISH', KEYS[3], ARGV[1])`,
  withdraw: `
    for _, field in ipairs(redis.call('HKEYS', record)) do
      if (field == job or ARGV[1] == '') and isWaiting(redis.call('HGET', record, field)) then put(field, 'closed') end
    end`,
  read: `return { redis.call('HGETALL', record), redis.call('ZRANGEBYSCORE', workers, now(), '+inf'), life() }`,
  attend: `
    redis.call('ZREMRANGEBYSCORE', workers, '-inf', now())
    redis.call('ZADD', workers, now() + ARGV[5], ARGV[4])`,
};

/** With no `id`, it stands for every job of the row. */
export type JobKey = Pick<Address, 'record' | 'attempt'> & Partial<Address>;

/** What Redis knows of an attempt at a row. */
export interface JobState {
  /** The latest claim on this attempt or a later one. */
  claim?: (Claim & { result: JobResult | undefined; isAttended: boolean }) | undefined;
  isWaiting: boolean;
  /** Why a worker gave the job back without sending anything. */
  returned: JobResult | undefined;
  /** Whether Redis remembers the job, and whether it has restarted since. */
  memory: 'whole' | 'restarted' | 'none';
  hasWorkers: boolean;
}

/** The name of a client's lease, and of the channel on which it hears of results. */
export const clientKey = (run = '') => `${PREFIX}:client:${run}`;
const undoneKey = (run: string) => `${PREFIX}:undone:${run}`;

export class JobClaims {
  readonly #redis: Redis;

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  /** Lets a worker claim the job. Says whether one is needed, which it is not if the attempt is claimed already. */
  async offer(job: Address): Promise<boolean> {
    return (await this.#run('offer', job)) !== 'closed';
  }

  claim(job: Address, claim: Claim) {
    return this.#run('claim', job, JSON.stringify(claim)) as Promise<'yours' | 'taken' | 'withdrawn' | 'orphaned'>;
  }

  /** Stores the result. `unsent` gives the claim up, since the attempt is still to be made. */
  async settle(job: Address, claim: Claim, answer: JobResult): Promise<void> {
    await this.#run('settle', job, JSON.stringify(claim), JSON.stringify(answer), String(answer.status === 'unsent'));
  }

  /** After this, a job that has not been claimed never will be. */
  async withdraw(jobKey: JobKey): Promise<void> {
    await this.#run('withdraw', jobKey);
  }

  async read(jobKey: JobKey): Promise<JobState> {
    const [flat, workers, life] = (await this.#run('read', jobKey)) as [string[], string[], string];
    const fields = new Map(flat.flatMap((name, at) => (at % 2 ? [] : [[name, flat[at + 1] as string] as const])));
    const answerIn = (text = '') => (text.startsWith('{') ? answerSchema.parse(JSON.parse(text)) : undefined);
    const latest = Math.max(...[...fields.keys()].map((name) => Number(/^claim:(\d+)/.exec(name)?.[1] ?? 0)));
    const claim =
      latest >= jobKey.attempt ? claimSchema.parse(JSON.parse(fields.get(`claim:${latest}`) ?? '')) : undefined;
    const state = fields.get(`job:${jobKey.id}`);
    const offeredIn = jobKey.id && !state ? undefined : fields.get(`offered:${jobKey.attempt}`);
    return {
      claim: claim && {
        ...claim,
        result: answerIn(fields.get(`result:${latest}`)),
        isAttended: workers.includes(claim.worker),
      },
      isWaiting: state === `waiting ${life}`,
      returned: answerIn(state),
      memory: offeredIn === life ? 'whole' : offeredIn ? 'restarted' : 'none',
      hasWorkers: workers.length > 0,
    };
  }

  /** Says that a worker is there for the next `ms`, by the server's clock. */
  async attend(worker: string, ms: number): Promise<void> {
    await this.#run('attend', { record: '', attempt: 0 }, worker, ms);
  }

  async leave(worker: string): Promise<void> {
    await this.#redis.zrem(WORKERS, worker);
  }

  async reportUndone(run: string, undone: Undone): Promise<void> {
    const key = undoneKey(run);
    await this.#redis.multi().rpush(key, JSON.stringify(undone)).expire(key, SCRATCH_SECONDS).exec();
  }

  async undoneIn(run: string): Promise<Undone[]> {
    return (await this.#redis.lrange(undoneKey(run), 0, -1)).map((text) => undoneSchema.parse(JSON.parse(text)));
  }

  #run(script: keyof typeof SCRIPTS, { record, id = '', attempt, run }: JobKey, ...rest: (string | number)[]) {
    const keys = [`${PREFIX}:${record}`, WORKERS, clientKey(run)];
    const keep = record.startsWith('row:') ? ROW_SECONDS : SCRATCH_SECONDS;
    return this.#redis.eval(PRELUDE + SCRIPTS[script], keys.length, ...keys, id, attempt, keep, ...rest);
  }
}

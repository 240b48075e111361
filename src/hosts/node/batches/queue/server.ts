// The connection to Redis, and the checks that it is durable enough to send each row at most once.
import { isIP } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import { Redis } from 'ioredis';
import { Deadline, parseDuration } from '../../../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../../../contracts/errors.ts';

const STALL_MS = 15_000;
const CONNECT_MS = 10_000;
const RECONNECT_MS = 250;
const NEEDED = { appendonly: 'yes', appendfsync: 'always', 'no-appendfsync-on-rewrite': 'no' };

export interface Reaching {
  url: string;
  env: NodeJS.ProcessEnv;
  /** Gets warnings, and what is being waited for. */
  say(line: string): void;
}

export class Server {
  readonly redis: Redis;
  /** Its address, without the user and the password. */
  readonly name: string;
  /** A client or a worker that is silent for this long counts as gone. */
  readonly stallMs: number;
  /** How long Redis, or a worker, is waited for. */
  readonly patienceMs: number;
  readonly #connections: Redis[] = [];
  #lastError: unknown;

  private constructor({ url, env }: Reaching) {
    this.name = nameOf(url);
    this.stallMs = env.SUREFOOT_QUEUE_STALL ? parseDuration(env.SUREFOOT_QUEUE_STALL) : STALL_MS;
    this.patienceMs = 2 * this.stallMs;
    // Commands are sent again after a reconnection, so each of our scripts must be idempotent.
    this.redis = this.#watched(
      new Redis(url, {
        lazyConnect: true,
        maxRetriesPerRequest: null,
        retryStrategy: () => RECONNECT_MS,
        tls: tlsOf(url),
      }),
    );
  }

  static async reach(reaching: Reaching): Promise<Server> {
    const server = new Server(reaching);
    try {
      await server.#connect();
      for (const warning of await server.#warnings()) reaching.say(`! ${warning}`);
      return server;
    } catch (error) {
      server.close();
      throw error;
    }
  }

  another(): Redis {
    return this.#watched(this.redis.duplicate());
  }

  /** Stops waiting for a command. It may still be run later. */
  inTime<T>(command: Promise<T>): Promise<T> {
    return new Deadline(this.patienceMs).race(
      command,
      () => new SurefootError('lost', `${this.name} has not answered for ${seconds(this.patienceMs)}`),
    );
  }

  /** Whether all that it acknowledged before a restart must still be there. A replica that took over may lack some. */
  async isDurable(): Promise<boolean> {
    const lapses = await this.#lapses(NEEDED);
    return lapses?.length === 0 && /^master_replid2:0+\s/m.test(await this.inTime(this.redis.info('replication')));
  }

  close(): void {
    for (const connection of this.#connections) connection.disconnect();
  }

  #watched(connection: Redis): Redis {
    this.#connections.push(connection);
    return connection.on('error', (error) => {
      this.#lastError = error;
    });
  }

  async #connect(): Promise<void> {
    const silence = () => new SurefootError('lost', `no answer in ${seconds(CONNECT_MS)}`);
    const failure = await new Deadline(CONNECT_MS).race(this.redis.connect(), silence).catch((error) => error);
    // A database that does not exist is only an event, and the connection goes on in database 0.
    const error = this.#lastError ?? failure;
    if (!error) return;
    const cause = messageOf(error) || String(error.code);
    if (/WRONGPASS|NOAUTH/.test(cause))
      throw new SurefootError('refused', `${this.name} needs a password, or another than the one given`, {
        next: 'Set SUREFOOT_QUEUE to redis://:PASSWORD@HOST:PORT, with signs such as @ and / percent-encoded.',
      });
    throw new SurefootError('failed', `cannot reach ${this.name}: ${cause}`, {
      next: 'Check the address, and that Redis 6.2 or later runs there.',
    });
  }

  async #warnings(): Promise<string[]> {
    const lapses = await this.#lapses({ ...NEEDED, 'maxmemory-policy': 'noeviction' });
    if (!lapses) return [`${this.name} does not show its settings; docs/details/queue.md says what they must be`];
    return lapses.length > 0 ? [`${this.name} may forget which rows were sent: it needs ${lapses.join(', ')}`] : [];
  }

  /** The needed settings that this Redis lacks, as far as it lets us read them. */
  async #lapses(needed: Record<string, string>): Promise<string[] | undefined> {
    const lapses = [];
    for (const [name, value] of Object.entries(needed)) {
      const reply = await this.inTime(this.redis.config('GET', name).catch(() => undefined));
      if (!reply) return undefined;
      if (Object.values(reply).at(-1) !== value) lapses.push(`${name} ${value}`);
    }
    return lapses;
  }
}

export const seconds = (ms: number) => `${Math.round(ms / 1000)} s`;

/** Node names no server unless it is told to, and a hosted Redis is routed by that name. An IP address may not be one. */
function tlsOf(url: string): ConnectionOptions | undefined {
  const { protocol, hostname } = new URL(url);
  if (protocol !== 'rediss:') return undefined;
  return isIP(hostname.replace(/^\[|\]$/g, '')) ? {} : { servername: hostname };
}

/** An address that does not parse is not repeated, since any part of it may be the password. */
function nameOf(url: string): string {
  const { protocol = '', host = '', pathname = '', search = '', hash = '' } = URL.canParse(url) ? new URL(url) : {};
  const isPlain = /^(\/\d*)?$/.test(pathname + search + hash) && !/%(?![\da-f]{2})/i.test(url);
  if (/^rediss?:$/.test(protocol) && host && isPlain) return `${protocol}//${host}${pathname}`;
  throw new SurefootError('usage', "the queue's address is not a Redis URL", {
    next: 'Write redis://[USER:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS. Percent-encode signs in the password.',
  });
}

// A real Redis, the practice site, and machines that each have a home of their own.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { freePort } from '../../fixtures/server/free-port.js';
import { startSite } from '../../fixtures/server/site.js';
import { createCli, ROOT, startProcess, until } from '../support/cli.js';

export const PASSWORD = 'hush-4711';
const DURABLE = ['--appendonly', 'yes', '--appendfsync', 'always'];

const isAlive = ({ child }) => child.exitCode === null && child.signalCode === null;

export async function kill(started) {
  started.child.kill('SIGKILL');
  await started.reply;
}

async function redisIn(folder) {
  const port = await freePort();
  const data = join(folder, 'redis');
  let server;
  const redis = {
    url: `redis://:${PASSWORD}@127.0.0.1:${port}`,
    async start(settings = DURABLE) {
      mkdirSync(data, { recursive: true });
      const place = ['--bind', '127.0.0.1', '--port', port, '--dir', data, '--requirepass', PASSWORD];
      server = startProcess(['redis-server', ...place, '--save', '', ...settings]);
      await until('Redis is ready', () => server.output.stdout.includes('Ready to accept'));
    },
    kill: () => kill(server),
    wipe: () => rmSync(data, { recursive: true }),
    async ask(...words) {
      const env = { ...process.env, REDISCLI_AUTH: PASSWORD };
      return (await startProcess(['redis-cli', '-h', '127.0.0.1', '-p', port, ...words], { env }).reply).stdout.trim();
    },

    keys: async (pattern) => (await redis.ask('keys', `surefoot:1:${pattern}`)).split('\n').filter(Boolean),
    waiting: async () => Number(await redis.ask('llen', 'surefoot:1:jobs:wait')),
  };
  await redis.start();
  return redis;
}

export function addCustomer(origin) {
  const open = { do: 'open', value: `${origin}/customers` };
  return {
    parameters: { name: {}, email: {} },
    steps: [
      open,
      { do: 'fill', on: 'label=Name', value: '{{name}}' },
      { do: 'fill', on: 'label=Email', value: '{{email}}' },
      { do: 'click', on: 'role=button[name="Save"]', expect: { text: '{{email}}' } },
    ],
    lookup: {
      steps: [
        open,
        { do: 'fill', on: 'label=Search', value: '{{email}}', expect: { element: 'role=row[name="{{email}}"]' } },
      ],
    },
  };
}

/** Call it at the top of a test file. Each test gets an empty Redis and site, and leaves no process but daemons. */
export function useRig() {
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-queue-'));
  const machines = new Map();
  const running = [];
  let clients = 0;

  function machine(name) {
    if (machines.has(name)) return machines.get(name);
    const cli = createCli({ command: [process.execPath, join(folder, 'dist', 'cli.cjs')] });
    Object.assign(cli.env, { SUREFOOT_QUEUE: rig.redis.url, SUREFOOT_QUEUE_STALL: '4s' });
    mkdirSync(join(cli.home, 'workflows'), { recursive: true, mode: 0o700 });
    const { start } = cli;
    cli.start = (...argv) => running[running.push(start(...argv)) - 1];
    machines.set(name, cli);
    return cli;
  }

  const rig = {
    machine,

    /** A worker that listens. The machine of that name keeps its browser from test to test. */
    async worker(name, ...flags) {
      const worker = machine(name).start('worker', ...flags);
      await until('the worker listens', () => !isAlive(worker) || worker.output.stderr.includes(' listens at '));
      return worker;
    },

    /** A new machine with a workflow and a file of `count` rows. Without `lookup`, only the queue settles a row. */
    client(count, { lookup = false, workflow = addCustomer(rig.site.origin), name = 'Customer' } = {}) {
      const cli = machine(`client ${++clients}`);
      const stored = { version: 1, ...workflow, lookup: lookup ? workflow.lookup : undefined };
      writeFileSync(join(cli.home, 'workflows', 'add.json'), JSON.stringify(stored));
      const rows = Array.from({ length: count }, (_, at) => `${name} ${at},row${at}x@queue.test\n`);
      writeFileSync(join(cli.folder, 'rows.csv'), `name,email\n${rows.join('')}`);
      const start = (...flags) =>
        cli.start('batch', 'add', 'rows.csv', '--key', 'email', '--yes', '--timeout', '30s', ...flags);
      const statuses = () => {
        const report = parse(readFileSync(join(cli.folder, 'rows.report.csv')), { bom: true, columns: true });
        return new Map(report.map((row) => [row.email, row['surefoot status']]));
      };
      return {
        cli,
        start,
        run: (...flags) => start(...flags).reply,
        /** Holds the report against the site, and counts its statuses. */
        audit() {
          const counts = {};
          expect(statuses().size).toBe(count);
          for (const [email, status] of statuses()) {
            const allowed = /^(verified|found)$/.test(status) ? [1] : status === 'in-doubt' ? [0, 1] : [0];
            expect(allowed, `${email} is ${status}`).toContain(rig.writes(email).length);
            counts[status] = (counts[status] ?? 0) + 1;
          }
          return counts;
        },
      };
    },

    /** Requests and not records, since the site itself turns away an address that it has. */
    writes: (email = '') => rig.site.requests.filter(({ method, body }) => method === 'POST' && body.includes(email)),

    /** The id of the process that is this machine's daemon. */
    daemonOf(name) {
      const record = join(machine(name).home, 'sessions', 'default', 'session.json');
      return existsSync(record) ? Number.parseInt(JSON.parse(readFileSync(record, 'utf8')).owner, 10) : undefined;
    },
  };

  beforeAll(async () => {
    // Away from node_modules, so that only what was bundled can be loaded.
    cpSync(join(ROOT, 'dist'), join(folder, 'dist'), { recursive: true });
    rig.site = await startSite();
    rig.redis = await redisIn(folder);
  });

  afterEach(async () => {
    const replies = await Promise.all(running.splice(0).map((each) => kill(each).then(() => each.reply)));
    await rig.redis.kill();
    rig.redis.wipe();
    await rig.redis.start();
    rig.site.reset();
    for (const { text } of replies) expect(text).not.toMatch(new RegExp(`${PASSWORD}|\\n +at `));
  });

  afterAll(async () => {
    await Promise.all(
      [...machines].map(([name, cli]) => (rig.daemonOf(name) ? cli.close() : rmSync(cli.folder, { recursive: true }))),
    );
    await rig.redis.kill();
    await rig.site.close();
    rmSync(folder, { recursive: true });
  });

  return rig;
}

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { describe, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../fixtures/server/free-port.js';
import { until } from '../support/cli.js';
import { addCustomer, PASSWORD, useRig } from './rig.js';

const rig = useRig();

/** A workflow over a page whose one button posts the row. */
function posting(html, ...steps) {
  const post = `fetch('/lab/save', { method: 'POST', body: email.value }).then(() => { out.textContent = 'Saved ' + email.value })`;
  const url = rig.site.page(`<input id=email aria-label=Email><p id=out></p>${html.replace('POST', post)}`);
  const fill = { do: 'fill', on: '#email', value: '{{email}}' };
  const click = { do: 'click', on: 'button', expect: { text: 'Saved {{email}}' } };
  return { workflow: { parameters: { email: {} }, steps: [{ do: 'open', value: url }, fill, ...steps, click] } };
}

describe('a queued batch', () => {
  test('keeps to --limit and --encoding', async () => {
    await rig.worker('a');
    const client = rig.client(3);
    const file = join(client.cli.folder, 'rows.csv');
    writeFileSync(file, Buffer.from('name,email\n\xd5\xc5\xc8\xfd,a@queue.test\nBo,b@queue.test\n', 'latin1'));
    const reply = await client.run('--limit', '1', '--encoding', 'gbk');
    expect(reply.exit, reply.text).toBe(0);
    expect(rig.writes().map(({ body }) => JSON.parse(body).name)).toEqual(['张三']);
  });

  test('goes through two workers, and its report agrees with the site', async () => {
    const workers = await Promise.all([rig.worker('a', '--parallel', '2'), rig.worker('b')]);
    const client = rig.client(6, { lookup: true });
    const reply = await client.run();
    expect(reply.text).toContain('done: 6 rows: 6 verified');
    expect(reply.text).not.toContain('!');
    expect(client.audit()).toEqual({ verified: 6 });
    expect(rig.site.records.customers).toHaveLength(3 + 6);

    for (const { child } of workers) child.kill('SIGINT');
    const ended = await Promise.all(workers.map(({ reply }) => reply));
    expect(ended.map(({ exit }) => exit)).toEqual([0, 0]);
    expect(
      ended
        .map(({ stdout }) => stdout)
        .join('')
        .match(/^add row ".*": verified/gm),
    ).toHaveLength(6);
    for (const { stdout } of ended) expect(stdout).toMatch(/: (verified|found)/);
    expect(await rig.redis.keys('jobs:*-*-*')).toEqual([]);
    const records = await rig.redis.keys('row:*');
    expect(records).toHaveLength(6);
    expect(Number(await rig.redis.ask('ttl', records[0]))).toBeGreaterThan(29 * 24 * 3600);
  });

  test('is sent once by two clients, and not mistaken for a namesake', async () => {
    await rig.worker('a', '--parallel', '2');
    const clients = [rig.client(4), rig.client(4)];
    await Promise.all(clients.map(({ run }) => run()));
    expect(clients.map(({ audit }) => audit())).toEqual([{ verified: 4 }, { verified: 4 }]);

    const workflow = addCustomer(rig.site.origin);
    const otherSteps = { workflow: { ...workflow, steps: workflow.steps.toSpliced(1, 0, workflow.steps[1]) } };
    for (const difference of [{ name: 'Somebody else' }, otherSteps]) {
      const reply = await rig.client(1, difference).run();
      expect(reply.text).toContain('in-doubt: a run has queued this row with other values or other steps');
    }
    expect(rig.writes()).toHaveLength(4);

    rig.site.reset();
    const elsewhere = rig.client(1, { workflow: addCustomer(rig.site.otherOrigin) });
    await elsewhere.run();
    expect(elsewhere.audit()).toEqual({ verified: 1 });
  });

  test('sends a failed row again once, however many clients ask', async () => {
    await rig.worker('a');
    const { workflow } = posting('<button onclick="POST">Save</button>');
    const failing = { workflow: { ...workflow, steps: workflow.steps.with(-1, { do: 'click', on: 'p >> button' }) } };
    const clients = [rig.client(1, failing), rig.client(1, failing)];
    for (const { cli, audit } of clients) {
      await cli.run('batch', 'add', 'rows.csv', '--key', 'email', '--yes', '--timeout', '4s');
      expect(audit()).toEqual({ failed: 1 });
      writeFileSync(join(cli.home, 'workflows', 'add.json'), JSON.stringify({ version: 1, ...workflow }));
    }
    await Promise.all(clients.map(({ run }) => run('--retry-failed')));
    expect(clients.map(({ audit }) => audit())).toEqual([{ verified: 1 }, { verified: 1 }]);
  });

  test('sends nothing for a job that is duplicated, or that cannot be read', async () => {
    const queue = new Queue('jobs', { prefix: 'surefoot:1', connection: { url: rig.redis.url } });
    onTestFinished(() => queue.disconnect());
    queue.on('error', () => undefined);
    const client = rig.client(1);
    client.cli.env.SUREFOOT_QUEUE_STALL = '30s';
    const { reply } = client.start();
    const { data } = await until('the job waits', async () => (await queue.getWaiting())[0]);
    await queue.addBulk([data, { ...data, version: 2 }, 'nonsense', data].map((data) => ({ name: 'row', data })));
    const { output } = await rig.worker('a', '--parallel', '2');
    await reply;
    await until('the copies are passed over', () => output.stdout.match(/claimed before|^refused/gm)?.length === 4);
    expect(client.audit()).toEqual({ verified: 1 });
  });
});

describe('a worker', () => {
  test("takes a batch's approval, unless only a person may approve there", async () => {
    await rig.worker('a');
    const sending = posting('<button onclick="POST">Send</button>');
    const config = join(rig.machine('a').home, 'config.json');
    onTestFinished(() => rmSync(config, { force: true }));
    writeFileSync(config, JSON.stringify({ approval: 'human' }));
    const client = rig.client(1, sending);
    expect((await client.run()).text).toContain("needs a person's approval");
    expect(client.audit()).toEqual({ failed: 1 });
    rmSync(config);
    await client.run('--retry-failed');
    expect(client.audit()).toEqual({ verified: 1 });
  });

  test('gives a job only the files of the allowed folders', async () => {
    const { folder } = rig.machine('a');
    mkdirSync(join(folder, 'shared'));
    for (const file of ['shared/open.txt', 'private.txt']) writeFileSync(join(folder, file), file);
    await rig.worker('a', '--allow-folder', 'shared');
    const uploading = (value) =>
      posting('<input type=file id=file><button onclick="POST">Save</button>', { do: 'upload', on: '#file', value });
    const opening = { parameters: { email: {} }, steps: [{ do: 'open', value: `file://${folder}/private.txt` }] };
    for (const [at, job] of [uploading('private.txt'), { workflow: opening }].entries())
      expect((await rig.client(1, job).run('--journal', `j${at}`)).text).toContain('not in an allowed folder');
    expect(rig.writes()).toEqual([]);
    expect((await rig.client(1, uploading('shared/open.txt')).run()).exit).toBe(0);
  });

  test('that is signed out stops, and leaves the rows as they were', async () => {
    const worker = await rig.worker('a');
    const workflow = { parameters: { email: {} }, steps: [{ do: 'open', value: `${rig.site.origin}/account` }] };
    const client = rig.client(20, { workflow });
    expect((await client.run()).text).toMatch(/^paused: .*\n! worker .*: the site asks to sign in/);
    expect(client.audit()).toEqual({ pending: 20 });
    expect(await worker.reply).toMatchObject({ exit: 1, stdout: expect.stringContaining('stopped after 1 row') });
  });

  test('finishes its row on Ctrl+C, and the batch pauses when no worker is left', async () => {
    const worker = await rig.worker('a');
    rig.site.setFaults({ slow: 1500 });
    const client = rig.client(3);
    const { reply } = client.start();
    await until('a row is on its way', () => rig.writes().length > 0);
    worker.child.kill('SIGINT');
    expect((await worker.reply).exit).toBe(0);
    expect((await reply).text).toContain('! no worker has listened at redis://127.0.0.1');
    expect(client.audit()).toEqual({ verified: 1, pending: 2 });
    expect(await rig.redis.waiting()).toBe(0);
  });

  test('tells the batch of a row that was undone after its verdict', async () => {
    const { output } = await rig.worker('a');
    const undo = `if (out.textContent && (await (await fetch('/api/faults')).json()).flaky) { out.textContent = ''; fetch('/lab/undone') }`;
    const page = `<button onclick="POST">Save</button><script>setInterval(async () => { ${undo} }, 1000)</script>`;
    const client = rig.client(2, posting(page));
    client.cli.env.SUREFOOT_QUEUE_STALL = '60s';
    const { child, reply } = client.start('--parallel', '1');
    // The page must change its mind between the two rows.
    await until('the first row is on its way', () => rig.site.requests.length > 0);
    child.kill('SIGSTOP');
    await until('it is verified', () => output.stdout.includes('verified'));
    rig.site.setFaults({ flaky: true });
    await until('it is undone', () => rig.site.requests.some(({ path }) => path === '/lab/undone'));
    rig.site.setFaults({});
    child.kill('SIGCONT');
    await reply;
    expect(client.audit()).toEqual({ 'in-doubt': 1, verified: 1 });
  });
});

describe('a queue that will not do', () => {
  test('is explained, without its password', async () => {
    const { run, cli } = rig.client(1);
    const cases = [
      [rig.redis.url.replace(PASSWORD, `${PASSWORD}x`), 'needs a password, or another'],
      [rig.redis.url.replace(`:${PASSWORD}@`, ''), 'needs a password'],
      [`${rig.redis.url}/99`, 'DB index is out of range'],
      [`redis://:${PASSWORD}@127.0.0.1:${await freePort()}`, 'ECONNREFUSED'],
      [`redis://:${PASSWORD}/x@127.0.0.1`, 'not a Redis URL'],
      ['', 'not a Redis URL'],
    ];
    for (const [url, why] of cases) {
      for (const reply of await Promise.all([run('--queue', url), cli.run('worker', '--queue', url)])) {
        expect(reply.stderr).toContain(why);
        expect(reply.exit).not.toBe(0);
      }
    }
    expect((await run('--strict')).stderr).toContain('cannot set the limits of its workers');
    delete cli.env.SUREFOOT_QUEUE;
    expect((await cli.run('worker')).stderr).toContain('a worker needs a queue');
  });

  test('is warned of', async () => {
    await rig.redis.ask('config', 'set', 'appendfsync', 'everysec');
    await rig.redis.ask('config', 'set', 'maxmemory-policy', 'allkeys-lru');
    expect((await rig.worker('a')).output.stderr).toContain('it needs appendfsync always, maxmemory-policy noeviction');
    await rig.redis.ask('acl', 'setuser', 'default', '-config');
    expect((await rig.worker('a')).output.stderr).toContain('does not show its settings');
  });
});

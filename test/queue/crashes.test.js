import { expect, test } from 'vitest';
import { until } from '../support/cli.js';
import { kill, useRig } from './rig.js';

const rig = useRig();

/** One row is at the site, which takes its time over it, and the others wait in the queue. */
async function midway(count) {
  const worker = await rig.worker('a');
  rig.site.setFaults({ slow: 3000 });
  const client = rig.client(count);
  const batch = client.start();
  await until('a row is on its way', async () => rig.writes().length === 1);
  rig.site.setFaults({});
  return { worker, client, batch };
}

const printed = ({ output }, pattern, times) =>
  until(`the worker prints ${pattern}`, () => output.stdout.match(pattern)?.length === times);

test('a worker that is frozen past its lock leaves its row in doubt, until it comes back with the result', async () => {
  const { worker, client, batch } = await midway(1);
  worker.child.kill('SIGSTOP');
  const other = await rig.worker('b');
  expect((await batch.reply).exit).toBe(4);
  await printed(other, /left out, since it has been claimed before/g, 1);
  expect(client.audit()).toEqual({ 'in-doubt': 1 });

  worker.child.kill('SIGCONT');
  worker.child.kill('SIGINT');
  await worker.reply;
  await client.run();
  expect(client.audit()).toEqual({ verified: 1 });
});

test('the jobs of a killed client are not started, and its rerun sends just those', async () => {
  const { worker, client, batch } = await midway(3);
  await kill(batch);
  await printed(worker, /left out, since its batch no longer runs/g, 2);
  expect(rig.writes()).toHaveLength(1);
  expect((await client.run()).exit).toBe(0);
  expect(client.audit()).toEqual({ verified: 3 });
});

test('a rerun at once waits for the row that a worker has, and takes the others back', async () => {
  const { client, batch } = await midway(3);
  await kill(batch);
  expect((await client.run()).exit).toBe(0);
  expect(client.audit()).toEqual({ verified: 3 });
});

test('Ctrl+C finishes the row that a worker has, and takes the others back', async () => {
  const { client, batch } = await midway(14);
  batch.child.kill('SIGINT');
  expect(await batch.reply).toMatchObject({ exit: 130, stdout: expect.not.stringContaining('!') });
  expect(client.audit()).toEqual({ verified: 1, pending: 13 });
  expect(await rig.redis.waiting()).toBe(0);
});

test('a Redis that comes back at once with its data costs nothing', async () => {
  const { client, batch } = await midway(3);
  await rig.redis.kill();
  await rig.redis.start();
  expect((await batch.reply).text).toContain('done: 3 rows');
  expect(client.audit()).toEqual({ verified: 3 });
});

test('a Redis that stays away pauses the batch, and settles its rows when it is back', async () => {
  const { worker, client, batch } = await midway(3);
  await rig.redis.kill();
  expect((await batch.reply).stdout).toMatch(/^paused: .*\n! redis:.* has not answered for 8 s/);
  await rig.redis.start();
  await until('the worker is back', () => worker.output.stderr.includes('is back'));
  await client.run();
  expect(client.audit()).toEqual({ verified: 3 });
});

test('a Redis that has lost its data proves nothing', async () => {
  const { worker, client, batch } = await midway(3);
  await Promise.all([kill(worker), rig.redis.kill()]);
  rig.redis.wipe();
  await rig.redis.start();
  expect((await batch.reply).stdout).toContain('may have lost data');
  await rig.worker('a');
  await client.run();
  expect(client.audit()).toEqual({ 'in-doubt': 3 });
  expect(rig.writes()).toHaveLength(1);
});

test('nor does one that has gone back to a snapshot, in which a row that was sent still waits', async () => {
  await rig.redis.kill();
  await rig.redis.start([]);
  rig.site.setFaults({ slow: 3000 });
  const client = rig.client(1);
  client.cli.env.SUREFOOT_QUEUE_STALL = '30s';
  const batch = client.start();
  await until('the job waits', rig.redis.waiting);
  await rig.redis.ask('save');
  const worker = await rig.worker('a');
  await until('the row is on its way', () => rig.writes().length === 1);
  await Promise.all([kill(worker), rig.redis.kill()]);
  await rig.redis.start([]);
  await rig.worker('a');
  await batch.reply;
  await client.run();
  expect(client.audit()).toEqual({ 'in-doubt': 1 });
});

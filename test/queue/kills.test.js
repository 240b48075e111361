import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { until } from '../support/cli.js';
import { isQuick } from '../support/size.js';
import { kill, useRig } from './rig.js';

const SEED = Number(process.env.SEED ?? 1);
const [KILLS, ROWS] = isQuick ? [6, 20] : [16, 50];

const rig = useRig();

function killIfThere(pid) {
  try {
    if (pid) process.kill(pid, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

test(`${KILLS} kills of workers and their daemons write no row twice, and lose none`, {
  timeout: 400_000,
}, async () => {
  const blow = fc.record({
    machine: fc.constantFrom('a', 'b'),
    victim: fc.constantFrom('worker', 'worker', 'both', 'daemon'),
    // Counting from what the site sees keeps the kills among the rows, however fast the machine is.
    after: fc.constantFrom('GET', 'POST'),
    ms: fc.integer({ min: 0, max: 300 }),
  });
  const blows = fc.sample(blow, { seed: SEED, numRuns: KILLS, unbiased: true });
  rig.site.setFaults({ slow: 150 });
  const workers = { a: await rig.worker('a'), b: await rig.worker('b') };
  const client = rig.client(ROWS, { lookup: true });
  const flags = ['--no-reconcile', '--max-failures', String(ROWS)];
  const batch = client.start(...flags);

  for (const { machine, victim, after, ms } of blows) {
    const seen = () =>
      rig.site.requests.filter(({ method, path }) => method === after && /customers$/.test(path)).length;
    const before = seen();
    await until(`the site sees a ${after}`, () => seen() > before);
    await sleep(ms);
    expect(batch.child.exitCode).toBeNull();
    if (victim !== 'worker') killIfThere(rig.daemonOf(machine));
    if (victim === 'daemon') continue;
    await kill(workers[machine]);
    workers[machine] = await rig.worker(machine);
  }
  await batch.reply;
  await client.run(...flags, '--retry-failed');
  const counts = client.audit();
  console.info(`seed ${SEED}:`, counts, `${rig.writes().length} writes`);
  expect((counts.verified ?? 0) + (counts.found ?? 0) + (counts['in-doubt'] ?? 0)).toBe(ROWS);
  expect(counts['in-doubt'] ?? 0).toBeLessThanOrEqual(KILLS);

  // What the lookup does not find was not written, so deciding on it completes the batch.
  await client.cli.must('batch', 'decide', 'add', 'retry', '--not-found');
  expect((await client.run(...flags)).exit).toBe(0);
  client.audit();
  expect(rig.writes()).toHaveLength(ROWS);
});

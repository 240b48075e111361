import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../support/kills.js';
import { FATES, rowOf, World } from './model.js';

const run = fc.record({
  shuffle: fc.nat(),
  lanes: fc.integer({ min: 1, max: 3 }),
  maxFailures: fc.integer({ min: 1, max: 10 }),
  retryFailed: fc.boolean(),
  reconcile: fc.boolean(),
  skipExisting: fc.boolean(),
  fates: fc.infiniteStream(fc.constantFrom(...Object.keys(FATES))),
  sights: fc.infiniteStream(fc.constantFrom('clear', 'clear', 'behind', 'blind')),
  stopAt: fc.integer({ min: 1, max: 50 }),
  stopBy: fc.constantFrom('death', 'death', 'full disk', 'Ctrl+C'),
  decisions: fc.array(fc.constantFrom('retry', 'done', 'skip', undefined), { maxLength: 3 }),
});

const story = fc.record({
  key: fc.boolean(),
  lookup: fc.boolean(),
  names: fc.array(fc.constantFrom(...'abcdefgh', 'a-2'), { minLength: 1, maxLength: 8 }),
  runs: fc.array(run, { minLength: 1, maxLength: 6 }),
});

const count = (list, name) => list.filter((values) => values.name === name).length;

test('whatever befalls its runs, a batch sends no row twice unless told to, and loses none', async () => {
  const holds = async ({ key, lookup, names, runs }) => {
    const world = new World({ key, lookup });
    const rows = (key ? [...new Set(names)] : names).map((name) => rowOf(name));
    /** By name, kept apart from the journal: one for each row, each decision to retry, and each failure that is retried. */
    const allowed = Object.fromEntries(
      names.map((name) => [name, rows.filter(({ cells }) => cells[0] === name).length]),
    );
    const failures = new Set();
    const sendsWithin = (retryFailed) => (job, attempt) => {
      if (retryFailed && failures.delete(job.row)) allowed[job.values.name]++;
      if (attempt.status === 'failed') failures.add(job.row);
    };

    for (const { shuffle, fates, sights, decisions, ...options } of runs) {
      await world.run(seeded(shuffle).shuffled(rows), {
        ...options,
        fateOf: () => fates.next().value,
        finds: (_, isThere) => ({ clear: isThere, behind: false })[sights.next().value],
        onSend: sendsWithin(options.retryFailed),
      });
      const journal = world.journal();
      const doubts = (await world.known(rows)).filter(({ id }) => journal.stateOf(id).status === 'in-doubt');
      for (const [at, { id, values }] of doubts.entries()) {
        if (!decisions[at]) continue;
        await journal.record({ type: 'decision', row: id, decision: decisions[at] });
        failures.delete(id);
        if (decisions[at] === 'retry') allowed[values.name]++;
      }
    }
    await world.run(rows);

    const statuses = await world.statuses(rows);
    expect(statuses).not.toContain('pending');
    for (const name of names) {
      const having = (status) => rows.filter(({ cells }, at) => cells[0] === name && statuses[at] === status).length;
      expect(count(world.sent, name)).toBeLessThanOrEqual(allowed[name]);
      expect(count(world.stored, name)).toBeGreaterThanOrEqual(
        Math.max(having('verified'), Math.min(1, having('found'))),
      );
    }
  };
  await fc.assert(fc.asyncProperty(story, holds), { seed: 6, numRuns: 400 });
});

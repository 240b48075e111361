// Each guide's commands, on Django's admin. `follow` checks the replies that a guide shows, and these tests the database.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { follow } from './follow.js';

const LONG = { timeout: 10 * 60_000 };
const SEEDED = ['Alder', 'Birch', 'Cedar'];

/** For each command that can write: its exit code, and the plants that were new and gone after it. */
function effectsOf(steps) {
  let before = SEEDED;
  return steps
    .filter(({ stored }) => stored)
    .map(({ exit, stored }) => {
      const added = stored.filter((name, index) => !before.includes(name) || stored.indexOf(name) < index);
      const gone = before.filter((name) => !stored.includes(name));
      before = stored;
      return [exit, ...added.map((name) => `+${name}`), ...gone.map((name) => `-${name}`)].join(' ');
    });
}

test('drive a page', LONG, async () => {
  const { plants, folder } = await follow('drive-a-page');
  expect(plants().slice(SEEDED.length)).toEqual([
    { name: 'Dogwood', code: 'P-4', inStock: true, seasons: ['Spring', 'Summer'], sownOn: '2026-03-14' },
  ]);
  expect(existsSync(join(folder, 'plants.png'))).toBe(true);
});

test('trust a verdict', LONG, async () => {
  const { steps } = await follow('trust-a-verdict');
  expect(effectsOf(steps)).toEqual([
    '0 +Elm',
    '1', // refused
    '0 +Lostleaf',
    '4', // the false success
    '3', // its repeat
    '0 +Ghostweed',
    '3', // the deletion, before its approval
    '0 -Birch',
    '0', // the dry run
    '1', // read-only
  ]);
});

test('run a sheet', LONG, async () => {
  const { steps, plants } = await follow('run-a-sheet');
  expect(effectsOf(steps)).toEqual([
    '0 +Sample fern',
    '0', // --check
    '0 +Hazel',
    '4 +Lostleaf',
    '0', // doubts
    '0', // decide
    '0 +Wild thyme +Failwort',
  ]);
  expect(plants().slice(SEEDED.length + 1)).toEqual([
    { name: 'Hazel', code: 'H-1', inStock: true, seasons: ['Spring', 'Autumn'], sownOn: '2026-04-02' },
    { name: 'Lostleaf', code: 'L-1', inStock: false, seasons: [], sownOn: null },
    { name: 'Wild thyme', code: 'W-1', inStock: true, seasons: ['Summer'], sownOn: '2026-05-14' },
    { name: 'Failwort', code: 'F-1', inStock: true, seasons: ['Spring'], sownOn: '2026-06-20' },
  ]);
});

test('test your application', LONG, async () => {
  const { steps, folder } = await follow('test-your-application');
  // The guide's table has four runs with "1 record".
  expect(effectsOf(steps)).toEqual([
    '0 +Sample fern',
    expect.stringMatching(/^1( \+Sample fern \w+){4}$/),
    expect.stringMatching(/^0 \+Sample fern \w+$/),
  ]);
  const files = ['new-plant.faults.html', 'new-plant.faults.xml', 'tests/new-plant.spec.js', 'results.xml'];
  expect(files.filter((file) => !existsSync(join(folder, file)))).toEqual([]);
});

test('extend it', LONG, async () => {
  const { steps } = await follow('extend-it');
  expect(effectsOf(steps)).toEqual(['0 +Elm', '0', '0 +Gorse']);
});

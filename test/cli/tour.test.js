import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, startProcess, until } from '../support/cli.js';
import { coldCli } from './hooks.js';
import { processesOf } from './processes.js';

function startTour() {
  const { folder, env } = coldCli();
  const tour = startProcess([process.execPath, join(ROOT, 'examples', 'tour.js')], { env: { ...env, TMPDIR: folder } });
  const expectCleanedUp = async () => {
    await until('no process is left', () => processesOf({ home: folder }).length === 0);
    expect(readdirSync(folder).filter((name) => name.startsWith('surefoot-tour-'))).toEqual([]);
  };
  return { ...tour, expectCleanedUp };
}

test('the tour shows a verified save, then an unmet one, and cleans up', { timeout: 120_000 }, async () => {
  const tour = startTour();
  const { exit, text } = await tour.reply;
  expect(exit, text).toBe(0);
  expect(text.match(/^\w+(?=: clicked button "Save")/gm)).toEqual(['verified', 'unmet']);
  await tour.expectCleanedUp();
});

test('the tour cleans up after Ctrl+C', async () => {
  const tour = startTour();
  await until('the page is open', () => tour.output.stdout.includes('changed: opened'));
  tour.child.kill('SIGINT');
  const { exit, text } = await tour.reply;
  expect(exit, text).toBe(130);
  await tour.expectCleanedUp();
});

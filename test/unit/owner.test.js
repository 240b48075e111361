import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { isRunning, isSurelyRunning, stampOf } from '../../src/hosts/node/owner.ts';
import { override } from '../install/machine.js';

/** macOS is asked through `ps`, which Linux has too. */
const SYSTEMS = [...new Set([process.platform, ...(existsSync('/bin/ps') ? ['darwin'] : [])])];

test.each(SYSTEMS)('on %s a stamp holds for its process, and for no other with that id', async (system) => {
  const child = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  onTestFinished(() => child.kill());
  override(process, 'platform', system);
  const stamp = stampOf(child.pid);
  const statesOf = (name) => [isRunning(name), isSurelyRunning(name)];
  expect(statesOf(`profile-${stamp}-x`)).toEqual([true, true]);
  expect(statesOf(`${child.pid}.1`)).toEqual([false, false]);
  expect(statesOf(`${child.pid}.0`)).toEqual([true, false]);
  child.kill();
  await once(child, 'exit');
  expect(statesOf(stamp)).toEqual([false, false]);
});

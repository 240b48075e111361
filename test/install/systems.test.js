// What a browser needs of the system. Each system is made up, in a mount namespace of the test's own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, startProcess } from '../support/cli.js';
import { fakeMachine, SANDBOXLESS_BROWSER, WORKING_BROWSER } from './machine.js';

function installAfter(script, machine, browser) {
  const env = { PATH: process.env.PATH, SUREFOOT_HOME: machine.home, CHROME_PATH: browser };
  const install = [process.execPath, join(ROOT, 'dist', 'cli.cjs'), 'install'];
  return startProcess(['unshare', '-rm', 'sh', '-ec', `${script}; exec "$@"`, 'sh', ...install], { env }).reply;
}

describe.runIf(process.platform === 'linux')('install', () => {
  test.each([
    ['64m', true],
    ['2g', false],
  ])('with a /dev/shm of %s, the browser is kept out of it: %s', async (size, isKeptOut) => {
    const machine = fakeMachine();
    const browser = machine.command('chrome', WORKING_BROWSER);
    expect((await installAfter(`mount -t tmpfs -o size=${size} none /dev/shm`, machine, browser)).exit).toBe(0);
    expect(machine.calls().at(-1).includes('--disable-dev-shm-usage')).toBe(isKeptOut);
  });

  const rule = (value) =>
    `mount -t tmpfs none /proc/sys/kernel; echo ${value} >/proc/sys/kernel/apparmor_restrict_unprivileged_userns`;

  test("under Ubuntu's rule it fails, with a command that allows that one browser", async () => {
    const machine = fakeMachine();
    const browser = machine.program("ada's browsers/chrome", SANDBOXLESS_BROWSER);
    const { exit, text } = await installAfter(rule(1), machine, browser);
    expect([exit, text]).toEqual([1, expect.stringContaining('AppArmor')]);

    const profile = join(machine.root, 'profile');
    machine.command('sudo', `[ $1 != tee ] || /bin/cat >"${profile}"`);
    await startProcess(['/bin/sh', '-c', /printf .*/.exec(text)[0]], { env: machine.env }).reply;
    expect(readFileSync(profile, 'utf8')).toContain(`"${browser}" flags=(unconfined) {\nuserns,\n}`);
    expect(machine.calls().at(-1)).toBe('sudo apparmor_parser -r /etc/apparmor.d/surefoot-chrome');
  });

  test('without that rule, it does not blame AppArmor', async () => {
    const machine = fakeMachine();
    const { exit, text } = await installAfter(rule(0), machine, machine.program('chrome', SANDBOXLESS_BROWSER));
    expect([exit, text]).toEqual([1, expect.stringContaining('user namespaces')]);
    expect(text).not.toContain('AppArmor');
  });
});

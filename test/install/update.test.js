import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { ROOT, startProcess } from '../support/cli.js';
import { downloadHost, VERSION } from './download-host.js';
import { fakeMachine } from './machine.js';

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('install --download', () => {
  let machine;
  beforeEach(() => {
    machine = fakeMachine();
  });

  /** Always names a mirror, so that no test can reach the real download host. */
  async function install(host, ...flags) {
    const env = { ...machine.env, SUREFOOT_HOME: machine.home, SUREFOOT_CHROME_MIRROR: await downloadHost(host) };
    return startProcess([process.execPath, join(ROOT, 'dist/cli.cjs'), 'install', ...flags], { env }).reply;
  }
  const downloads = (channel = '') => readdirSync(join(machine.home, 'browsers', channel));

  test('gets a newer one although there is a browser, and then nothing', async () => {
    machine.program('bin/chromium');
    machine.program('home/browsers/99.0.0.1/chrome-linux64/chrome');
    expect((await install({}, '--download')).text).toContain(`${VERSION} (stable) is installed`);
    expect(downloads()).toEqual([VERSION, '99.0.0.1']);
    const again = await install({ send: (response) => response.writeHead(500).end() }, '--download');
    expect(again).toMatchObject({ exit: 0, text: expect.stringContaining('is up to date') });
  });

  test('--channel keeps its downloads apart', async () => {
    expect((await install({ channel: 'BETA' }, '--download', '--channel', 'beta')).text).toContain(
      '--browser cft-beta',
    );
    expect([downloads(), downloads('beta')]).toEqual([['beta'], [VERSION]]);
    expect((await install({}, '--channel', 'nightly')).exit).toBe(2);
  });

  test('--check writes nothing', async () => {
    const { stdout } = await install({}, '--download', '--check', '--json');
    expect(JSON.parse(stdout)).toMatchObject({ exit: 0, latest: VERSION, upToDate: false });
    expect(existsSync(machine.home)).toBe(false);
  });

  test('explains a failure, and does not call it a bug', async () => {
    const { exit, text } = await install({}, '--download', '--channel', 'dev');
    expect(exit).toBe(1);
    expect(text).toMatch(/^error: Could not get .*404 for LATEST_RELEASE_DEV/);
  });
});

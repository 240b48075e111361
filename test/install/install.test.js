import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { findChrome } from '../../src/hosts/node/chrome/find.ts';
import { installChrome } from '../../src/hosts/node/chrome/install.ts';
import { run } from '../../src/hosts/node/chrome/install-run.ts';
import { downloadHost, VERSION } from './download-host.js';
import { fakeMachine, override, SANDBOXLESS_BROWSER, WORKING_BROWSER } from './machine.js';

vi.mock('which', async (original) => (await import('./hide-browsers.js')).withoutRealBrowsers(await original()));

const BROKEN_BROWSER = 'echo "libnss3.so: cannot open shared object file" >&2; exit 127';

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('installChrome', { timeout: 30_000 }, () => {
  let machine;
  let said;
  const packaged = () => join(machine.root, 'bin/chromium');
  const downloaded = () => join(machine.home, 'browsers', VERSION, 'chrome-linux64/chrome');

  /** Always names a mirror, so that no test can reach the real download host. */
  async function install(host) {
    const env = { ...machine.env, SUREFOOT_CHROME_MIRROR: await downloadHost(host) };
    return installChrome(machine.home, env, (line) => said.push(line));
  }
  const failure = (host) => install(host).then(expect.unreachable, (error) => error);

  function packageManager(name, { browser = WORKING_BROWSER, first = '' } = {}) {
    const source = machine.program('package', browser);
    machine.command(name, `${first}\ncase "$*" in *chromium*) /bin/cp "${source}" "${packaged()}";; esac`);
  }

  function sudo({ needsPassword }) {
    override(process, 'getuid', () => 1000);
    machine.program('bin/env', 'exec /usr/bin/env "$@"');
    const withoutPrompt = needsPassword ? 'echo "a password is required" >&2; exit 1' : 'shift';
    machine.command('sudo', `case $1 in -v) exit;; -n) ${withoutPrompt};; esac\n"$@"`);
  }

  beforeEach(() => {
    machine = fakeMachine();
    said = [];
    machine.program('bin/apt-cache', 'echo "  Candidate: 150.0.1.2-1"');
    vi.stubEnv('no_proxy', '*');
    vi.stubEnv('npm_config_no_proxy', '*');
    override(process, 'getuid', () => 0);
    override(process.stdin, 'isTTY', false);
  });
  afterEach(() => {
    vi.useRealTimers();
    vi.unstubAllEnvs();
  });

  test('installs nothing when there is a browser', async () => {
    packageManager('dnf');
    machine.program('bin/chromium');
    expect(await install()).toBe(packaged());
    expect(said).toEqual([`Found a browser: ${packaged()}`]);
    expect(machine.calls()).toEqual([]);
  });

  test('does not vouch for a browser that cannot start', async () => {
    machine.program('bin/chromium', BROKEN_BROWSER);
    await expect(install()).rejects.toThrow(/does not start.*libnss3/);
  });

  test.each(['apt-get', 'dnf', 'apk', 'pacman', 'zypper'])('installs Chromium and a font with %s', async (name) => {
    packageManager(name);
    expect(await install()).toBe(packaged());
    expect(machine.calls().at(-1)).toMatch(/ chromium \S*liberation/);
  });

  test('updates the lists of apt first, and goes on if that fails', async () => {
    packageManager('apt-get', { first: '[ $1 = update ] && exit 100' });
    expect(await install()).toBe(packaged());
    expect(machine.calls()[0]).toBe('apt-get update');
  });

  test('downloads where apt has only the snap', async () => {
    packageManager('apt-get');
    machine.program('bin/apt-cache', 'echo "  Candidate: (none)"');
    expect(await install()).toBe(downloaded());
    expect(machine.calls()).toEqual(['apt-get update']);
  });

  test('uses sudo when it needs no password', async () => {
    packageManager('dnf');
    sudo({ needsPassword: false });
    expect(await install()).toBe(packaged());
    expect(machine.calls()[1]).toMatch(/^sudo -n .*dnf install/);
  });

  test('lets sudo ask for a password on a terminal', async () => {
    packageManager('dnf');
    sudo({ needsPassword: true });
    Object.defineProperty(process.stdin, 'isTTY', { value: true });
    expect(await install()).toBe(packaged());
    expect(machine.calls()).toContain('sudo -v');
  });

  test('downloads when sudo would ask and nobody can answer', async () => {
    packageManager('dnf');
    sudo({ needsPassword: true });
    expect(await install()).toBe(downloaded());
    expect(machine.calls()).toEqual(['sudo -n true']);
  });

  test('puts a download where findChrome looks, over what is left of a damaged one', async () => {
    machine.write(`home/browsers/${VERSION}/chrome-linux64/ABOUT`, '');
    expect(await install()).toBe(downloaded());
    expect(findChrome(machine.home, machine.env)).toBe(downloaded());
    expect(readdirSync(join(machine.home, 'browsers'))).toEqual([VERSION]);
  });

  test('keeps the browser of an installation that finished first', async () => {
    const send = (response, archive) => {
      machine.program(`home/browsers/${VERSION}/chrome-linux64/chrome`, `# first\n${WORKING_BROWSER}`);
      response.end(archive);
    };
    expect(readFileSync(await install({ send }), 'utf8')).toContain('first');
  });

  test('warns when a broken package would be used in place of the download', async () => {
    packageManager('dnf', { browser: BROKEN_BROWSER });
    expect(await install()).toBe(downloaded());
    expect(said.at(-1)).toContain(`remove ${packaged()}`);
  });

  test('installs the libraries that a download lacks', async () => {
    const library = join(machine.root, 'libnss3');
    machine.command('apt-get', `case $1 in install) exit 100;; satisfy) : > "${library}";; esac`);
    const files = { 'chrome-linux64/deb.deps': 'libnss3 (>= 3.35)\n--purge\n' };
    expect(await install({ browser: `[ -e "${library}" ] || exit\n${WORKING_BROWSER}`, files })).toBe(downloaded());
    expect(machine.calls().at(-1)).toMatch(/^apt-get satisfy .* libnss3 \(>= 3.35\) fonts-liberation$/);
  });

  test('keeps a download that cannot build its sandbox, and does not call it ready', async () => {
    expect((await failure({ browser: SANDBOXLESS_BROWSER })).message).toMatch(/does not let it build its sandbox/);
    expect(findChrome(machine.home, machine.env)).toBe(downloaded());
  });

  test('gives every cause in one error', async () => {
    machine.command('dnf', 'echo "No match for argument: chromium" >&2; exit 1');
    const error = await failure({ send: (response) => response.writeHead(503).end() });
    expect(error.code).toBe('failed');
    expect(error.advice).toEqual({
      details: [expect.stringMatching(/^dnf: .*No match/), expect.stringMatching(/^Chrome for Testing: .*503/)],
      next: expect.stringContaining('CHROME_PATH'),
    });
  });

  const cut = (response, archive) =>
    response.writeHead(200, { 'content-length': archive.length }).write('PK', () => response.destroy());
  test.each([
    ['cannot start', { browser: BROKEN_BROWSER }, /libnss3/],
    [
      'is no archive',
      { send: (response) => response.end('<h1>Sign in to this network</h1>') },
      /Could not fetch and unpack/,
    ],
    ['is cut short', { send: cut }, /connection broke/],
    ['has no version', { version: '../elsewhere' }, /version number/],
  ])('leaves nothing behind of a download that %s', async (_, host, cause) => {
    expect((await failure(host)).advice.details).toEqual([expect.stringMatching(cause)]);
    expect(readdirSync(join(machine.home, 'browsers'))).toEqual([]);
  });

  test('hangs up on a download that stalls', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    let hungUp;
    const send = (response) => {
      hungUp = once(response, 'close');
      vi.advanceTimersByTime(60_000);
    };
    expect((await failure({ send })).advice.details[0]).toContain('no progress for 60 s');
    await hungUp;
  });

  test('ends a command that overruns and ignores SIGTERM', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const stuck = machine.program('stuck', `trap '' TERM; "${machine.command('ready')}"; exec /bin/sleep 60`);
    const outcome = expect(run([stuck], machine.env, 1_000)).rejects.toThrow('did not finish in 1 s');
    while (machine.calls().length === 0) await sleep(10);
    vi.runAllTimers();
    await outcome;
  });
});

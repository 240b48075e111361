import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { findChrome, requireChrome } from '../../src/hosts/node/chrome/find.ts';
import { fakeMachine, override } from './machine.js';

vi.mock('which', async (original) => (await import('./hide-browsers.js')).withoutRealBrowsers(await original()));

describe.skipIf(process.platform === 'win32')('findChrome', () => {
  let machine;
  const find = (env) => findChrome(machine.home, { ...machine.env, ...env });
  beforeEach(() => {
    machine = fakeMachine();
    override(process, 'platform', 'linux');
  });

  test('prefers CHROME_PATH, then Chrome, Chromium, Edge and a download', () => {
    expect(find()).toBeUndefined();
    const download = 'home/browsers/150.0.1.2/chrome-linux64/chrome';
    for (const name of [download, 'bin/microsoft-edge', 'bin/chromium', 'bin/google-chrome']) {
      const better = machine.program(name);
      expect(find()).toBe(better);
    }
    const chosen = machine.program('my browser');
    expect(find({ CHROME_PATH: chosen })).toBe(chosen);
  });

  test('rejects a CHROME_PATH that is missing, a folder or not executable', () => {
    machine.program('bin/chromium');
    for (const CHROME_PATH of [join(machine.root, 'missing'), machine.root, machine.write('plain', '')]) {
      expect(() => find({ CHROME_PATH })).toThrow(`CHROME_PATH is set to ${CHROME_PATH}, which is not an executable`);
    }
  });

  test("passes over Ubuntu's stub and the snap itself", () => {
    machine.program('bin/chromium-browser', 'exec /snap/bin/chromium "$@"');
    symlinkSync(machine.program('snap'), join(machine.root, 'bin/chromium'));
    expect(find()).toBeUndefined();
  });

  test('ignores relative entries of PATH', () => {
    machine.program('bin/chromium');
    expect(find({ PATH: relative('.', machine.env.PATH) })).toBeUndefined();
  });

  test('takes the newest complete download', () => {
    machine.program('home/browsers/99.0.1.2/chrome-linux64/chrome');
    machine.program('home/browsers/partial-x/chrome-linux64/chrome');
    machine.write('home/browsers/151.0.1.2/chrome-linux64/ABOUT', '');
    const newest = machine.program('home/browsers/150.0.1.2/chrome-linux64/chrome');
    expect(find()).toBe(newest);
  });

  test.each([
    ['chrome-stable', 'bin/google-chrome'],
    ['chrome-beta', 'bin/google-chrome-beta'],
    ['chrome-dev', 'bin/google-chrome-unstable'],
    ['chrome-canary', 'bin/google-chrome-canary'],
    ['msedge', 'bin/microsoft-edge'],
    ['Edge-Dev', 'bin/microsoft-edge-dev'],
    ['cft-stable', 'home/browsers/150.0.1.2/chrome-linux64/chrome'],
    ['cft-beta', 'home/browsers/beta/151.0.1.2/chrome-linux64/chrome'],
  ])('--browser %s wins over CHROME_PATH, and is never stood in for', (name, file) => {
    const env = { ...machine.env, CHROME_PATH: machine.program('bin/chromium') };
    const details = [`installed: chromium, at ${env.CHROME_PATH}`];
    expect(() => requireChrome(machine.home, env, name)).toThrow(
      expect.objectContaining({ advice: expect.objectContaining({ details }) }),
    );
    const browser = machine.program(file);
    expect(requireChrome(machine.home, env, name)).toBe(browser);
  });

  test.each([
    ['darwin', 'HOME', 'Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
    ['win32', 'PROGRAMFILES(X86)', 'Microsoft/Edge/Application/msedge.exe'],
    ['win32', 'LocalAppData', 'Google/Chrome/Application/chrome.exe'],
  ])('on %s looks under %s', (platform, variable, name) => {
    const browser = machine.program(name);
    Object.defineProperty(process, 'platform', { value: platform });
    expect(find({ [variable]: machine.root })).toBe(browser);
  });
});

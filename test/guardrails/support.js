import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { ROOT, startProcess, until } from '../support/cli.js';

/** Writes one of the files in a home, such as `config`. */
export function store(home, name, content) {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  writeFileSync(join(home, `${name}.json`), typeof content === 'string' ? content : JSON.stringify(content));
}

/** As `useBrowser`, with settings that last for one test. */
export function useGuardedBrowser() {
  const browser = useBrowser();
  afterEach(() => {
    for (const name of ['config', 'secrets', 'approvals']) rmSync(join(browser.home, `${name}.json`), { force: true });
  });
  return Object.assign(browser, {
    configure: (config) => store(browser.home, 'config', config),
    /** One action of a model's. */
    act: (action, how) => browser.call('page_act', { actions: [action] }, how),
  });
}

/** The same page on the practice site's other origin. */
export const elsewhere = (url) => url.replace('127.0.0.1', 'localhost');

/** The text of every file under a folder, less the browser's profile. */
export function everythingIn(folder, except = /^$/) {
  const read = (entry) => {
    const path = join(folder, entry.name);
    if (except.test(entry.name) || entry.name.startsWith('profile')) return '';
    return entry.isDirectory() ? everythingIn(path, except) : entry.isFile() ? readFileSync(path, 'utf8') : '';
  };
  return readdirSync(folder, { withFileTypes: true }).map(read).join('\n');
}

/** Runs a command line on a terminal of its own, by way of util-linux's `script`, and answers its question. */
export async function atTerminal(cli, argv, question, answer) {
  const line = [process.execPath, join(ROOT, 'dist', 'cli.cjs'), ...argv].map((word) => `'${word}'`).join(' ');
  const options = { cwd: cli.folder, env: { ...cli.env, SHELL: '/bin/sh' }, stdio: 'pipe' };
  const { child, output, reply } = startProcess(['script', '-qec', line, '/dev/null'], options);
  await until('it asks', () => output.stdout.includes(question) || child.exitCode !== null);
  if (child.exitCode === null) child.stdin.write(answer);
  return reply;
}

export const HAS_TERMINAL = process.platform === 'linux';

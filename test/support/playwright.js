// A project that has Playwright's runner and nothing of Surefoot's, in which exported tests are run.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { chromePath, ROOT, startProcess } from './cli.js';

const RUNNER = join(ROOT, 'fixtures/node_modules/@playwright');
/** The lines of a test that end its wait for the write, and that begin its proof. */
export const ANSWERED = 'await expect(page).toHaveURL(';
const FRESH_LOAD = '// The page may only say so.';

/** What the browser should need is generous, however busy the machine is. */
const configOf = () => ({
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: [['json', { outputFile: 'report.json' }]],
  use: {
    actionTimeout: 30_000,
    launchOptions: { executablePath: chromePath(), args: ['--disable-background-networking'] },
  },
});

/** The same test, whose assertions wait only briefly from a line on. For a run in which one of those must fail. */
export function impatient(source, from = FRESH_LOAD) {
  const at = source.indexOf('\n', source.lastIndexOf(from));
  const brief = source.slice(at).replaceAll('await expect', 'await expect.configure({ timeout: 1000 })');
  return source.slice(0, at) + brief;
}

/**
 * Runs tests, given by name, and returns what became of each: `passed`, `not stored` if it failed at its proof from a
 * fresh load, `not shown` if at an expectation between the write and that, or else its error.
 */
export async function runTests(sources, env = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-playwright-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(RUNNER, join(folder, 'node_modules/@playwright'), 'junction');
  writeFileSync(join(folder, 'playwright.config.js'), `module.exports = ${JSON.stringify(configOf())};`);
  for (const [name, source] of Object.entries(sources)) writeFileSync(join(folder, `${name}.spec.js`), source);

  const { PATH, HOME } = process.env;
  const { text } = await startProcess([process.execPath, join(RUNNER, 'test/cli.js'), 'test'], {
    cwd: folder,
    env: { PATH, HOME, FORCE_COLOR: '0', PWTEST_CACHE_DIR: join(folder, 'cache'), ...env },
  }).reply;
  const { suites, errors } = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));
  if (errors.length > 0) throw new Error(`${errors.map(({ message }) => message).join('\n')}\n${text}`);
  return Object.fromEntries(
    suites.map(({ file, specs: [{ tests }] }) => {
      const name = file.replace('.spec.js', '');
      return [name, fateOf(tests[0].results[0], sources[name])];
    }),
  );
}

function fateOf({ status, error }, source) {
  if (status === 'passed') return status;
  const lines = source.split('\n');
  const failedAt = Number([...error.stack.matchAll(/\.spec\.js:(\d+)/g)].at(-1)?.[1]);
  const isPast = (text) =>
    /expect\(/.test(error.message) && lines.slice(0, failedAt - 1).some((line) => line.includes(text));
  if (isPast(FRESH_LOAD)) return 'not stored';
  return isPast(ANSWERED) ? 'not shown' : `${error.stack}\n${lines[failedAt - 1]}`;
}

/** The same fate for each of the tests. */
export const all = (sources, fate) => Object.fromEntries(Object.keys(sources).map((name) => [name, fate]));

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { coldCli } from '../cli/hooks.js';
import { useBrowser } from '../support/browser.js';
import { PATIENT, until } from '../support/cli.js';

const browser = useBrowser();
const evaluate = (...argv) => browser.run('eval', ...argv, ...PATIENT);
const write = (name, content) => writeFileSync(join(browser.folder, name), content);

test.each([
  ['({ a: [1, "b"] })', '{"a":[1,"b"]}'],
  ['await Promise.resolve(2)', '2'],
  ['const n = await 3; return n // the end', '3'],
  ['let twice = 4; twice', '4'],
  ['void 0', 'undefined'],
  ['window.settings = { js: 5 }, settings.js', '5'],
  ['6 // as in lib/app.js', '6'],
  ['"\\u009b2J\\u2028"', '"\\u009b2J\\u2028"'],
])('eval %s prints %s', async (script, printed) => {
  expect(await evaluate(script)).toMatchObject({ exit: 0, text: `${printed}\n` });
});

test('a script with a top-level return runs once', async () => {
  await evaluate('window.runs = (window.runs ?? 0) + 1; return 1');
  expect(await browser.truth('runs')).toBe(1);
});

test.each([
  [['task.js'], 'utf8'],
  [['./my task.mjs'], 'utf16le'],
  [['--file', 'task.txt'], 'utf8'],
])('eval %j runs a file in %s', async (argv, encoding) => {
  write(argv.at(-1), Buffer.from('\ufeffdocument.title = await "Café";\r\nreturn 7;\r\n', encoding));
  expect((await evaluate(...argv)).text).toBe('7\n');
  expect(await browser.truth('document.title')).toBe('Café');
});

test('a name that is no file is a script, and its error speaks of both', async () => {
  expect((await evaluate('missing.js')).text).toMatch(/missing is not defined.*no file/s);
  await browser.truth('window.settings = { js: 8 }');
  expect((await evaluate('settings.js')).text).toBe('8\n');
});

test.each([[[]], [['']], [['1', '--file', 'a.js']], [['lib/missing.js']], [['--file', '.']]])(
  'eval %j is wrong usage',
  async (argv) => {
    expect((await evaluate(...argv)).exit).toBe(2);
  },
);

test('a script that a busy page could not start in time never runs', async () => {
  await browser.open('Busy');
  await browser.truth(`setTimeout(() => {
    const request = new XMLHttpRequest();
    request.open('GET', '/lab/held?delay=2000', false);
    request.send();
  })`);
  await until('the page is held', () => browser.site.requests.some(({ path }) => path === '/lab/held'));
  const { exit } = await browser.run('eval', 'window.ran = true', '--timeout', '500ms');
  expect(await browser.truth('window.ran === true')).toBe(exit === 0);
});

test('a long value is cut, and says so', async () => {
  const { text } = await evaluate('"x".repeat(50_000)');
  expect(text.length).toBeLessThan(20_200);
  expect(text).toContain('cut at 20000 of 50002');
});

test('eval - reads standard input, from cold and with a daemon running', async () => {
  const cli = coldCli();
  for (const count of [1, 2]) {
    const reply = await cli.pipe('window.runs ??= 0;\nreturn ++runs;\n', 'eval', '-', ...PATIENT);
    expect(reply).toMatchObject({ exit: 0, stdout: `${count}\n` });
  }
  expect((await cli.pipe('', 'eval', '-', ...PATIENT)).exit).toBe(2);
  expect((await cli.pipe('{"script": "runs"}', 'call', 'page_eval', '-', ...PATIENT)).stdout).toBe('2\n');
});

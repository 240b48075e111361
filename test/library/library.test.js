// The built library, as a program gets it.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { coldCli, useSite } from '../cli/hooks.js';
import { processesOf } from '../cli/processes.js';
import { createCli, ROOT, startChrome, startProcess, until } from '../support/cli.js';

const { Surefoot, SurefootError } = createRequire(import.meta.url)('surefoot');
const site = await useSite();
const cli = createCli();
for (const name of ['SUREFOOT_HOME', 'CHROME_PATH']) vi.stubEnv(name, cli.env[name]);
afterAll(cli.close);

const poster = (name, path = '/lab/save') => `<button onclick="fetch('${path}', { method: 'POST' })">${name}</button>`;
const posts = () => site.requests.filter(({ method }) => method === 'POST').length;
const evaluate = async (browser, script) => (await browser.call('page_eval', { script })).value;
const nothingRuns = (home) => until('the browser has ended', () => processesOf(home).length === 0);

function runNode(home, ...argv) {
  return startProcess([process.execPath, ...argv], { cwd: ROOT, env: home.env }).reply;
}

test('examples/library.js saves a customer and prints the table', async () => {
  const home = coldCli();
  const { exit, text } = await runNode(home, join('examples', 'library.js'));
  expect(exit, text).toBe(0);
  expect(text).toMatch(/^verified: .*POST \/api\/customers/);
  expect(text).toContain('Ada Lovelace,ada@example.test');
  await nothingRuns(home);
});

describe.each([
  ['a browser of its own', undefined],
  ['a named session', 'default'],
])('with %s', (_, session) => {
  const browser = new Surefoot({ session, timeoutMs: 45_000 });
  afterAll(() => browser.close());

  test('each action resolves to its verdict, whichever that is', async () => {
    await browser.open(
      site.page(`<input><select><option>A<option>B</select>${poster('Save', '/lab/save?status=500')}`),
    );
    expect(await browser.fill('input', 12)).toMatchObject({ ok: true, verdict: 'verified' });
    expect(await browser.select('select', 'B')).toMatchObject({ ok: true, verdict: 'verified' });
    expect(await evaluate(browser, `[...document.querySelectorAll('input, select')].map((e) => e.value)`)).toEqual([
      '12',
      'B',
    ]);
    const saved = await browser.click('button', { expect: { text: 'Saved' } });
    expect(saved).toMatchObject({ ok: false, exit: 1, verdict: 'unmet', problems: [expect.stringContaining('500')] });
    expect(await browser.snapshot()).toContain('button "Save"');
  });

  test.each([
    ['usage', () => browser.click('')],
    ['usage', () => browser.call('page_reed')],
    ['usage', () => browser.call('page_eval', { script: 1n })],
    ['usage', () => browser.snapshot(undefined, { timeoutMs: Number.NaN })],
    ['refused', () => browser.call('page_read', { find: 'no such words' })],
    ['failed', () => evaluate(browser, 'oops()')],
  ])('%s is the code of a SurefootError (%#)', async (code, call) => {
    const error = await call().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SurefootError);
    expect(error, error.message).toMatchObject({ code });
  });

  test('a misspelt or misplaced dryRun or readOnly is refused, and nothing is written', async () => {
    await browser.open(site.page(poster('Save')));
    await expect(browser.click('button', { dryrun: true })).rejects.toThrow('no option "dryrun"');
    await expect(browser.act({ do: 'click', on: 'button' }, { dryRun: true })).rejects.toThrow('no option "dryRun"');
    await expect(browser.click('button', { readOnly: true })).rejects.toThrow('no option "readOnly"');
    expect(() => new Surefoot({ readonly: true })).toThrow('no option "readonly"');
    expect(posts()).toBe(0);
  });

  test('a deletion waits for confirm, or passes with yes', async () => {
    await browser.open(site.page(poster('Delete')));
    const { ticket, exit } = await browser.click('button');
    expect([exit, posts()]).toEqual([3, 0]);
    expect([(await browser.confirm(ticket)).ok, posts()]).toEqual([true, 1]);
    await expect(browser.confirm(ticket)).rejects.toThrow(SurefootError);
    expect([(await browser.click('button', { yes: true })).ok, posts()]).toEqual([true, 2]);
  });

  test('an action that is called off before its input sends nothing', async () => {
    await browser.open(site.page(`${poster('Save')}<p id="late" hidden>${poster('Later')}</p>`));
    await expect(browser.click('text=Save', { signal: AbortSignal.abort() })).rejects.toThrow('called off');
    const signal = AbortSignal.timeout(500);
    const reply = await browser.click('#late button', { signal, timeoutMs: 600_000 }).catch((error) => error);
    expect(reply.verdict ?? reply.message).toMatch(/^blocked|called off; nothing was sent/);
    await evaluate(browser, 'late.hidden = false');
    expect(await browser.snapshot()).toContain('button "Later"');
    expect(posts()).toBe(0);
  });

  test('one that is called off after its input is unknown', async () => {
    await browser.open(site.page(poster('Save', '/lab/hang')));
    const controller = new AbortController();
    const reply = browser.click('button', { expect: { text: 'Saved' }, signal: controller.signal, timeoutMs: 600_000 });
    await until('the server has it', posts);
    controller.abort();
    expect([(await reply).verdict, posts()]).toEqual(['unknown', 1]);
  });
});

test("a named session is the command line's, and stays after close", async () => {
  const browser = new Surefoot({ session: 'default', timeoutMs: 45_000 });
  await browser.open(site.page('<title>Shared</title>'));
  await browser.close();
  expect(await cli.truth('document.title')).toBe('Shared');
});

test('two browsers are apart, and one that was closed starts afresh', async () => {
  const [one, two] = [1, 2].map(() => new Surefoot({ timeoutMs: 45_000 }));
  onTestFinished(() => Promise.all([one.close(), two.close()]));
  for (const browser of [one, two]) await browser.open(site.origin);
  await evaluate(one, 'localStorage.mine = 1');
  expect(await evaluate(two, 'localStorage.length')).toBe(0);
  await one.close();
  expect(await evaluate(one, 'location.href')).toBe('about:blank');
  expect(await evaluate(two, 'location.origin')).toBe(site.origin);
});

test.each([[{ session: '../up' }], [{ cdp: 'nonsense' }]])('the options %j throw at once', (options) => {
  expect(() => new Surefoot(options)).toThrow(SurefootError);
});

test.each([
  ['runs to its end', '', 0],
  ['exits', 'process.exit(7)', 7],
  ['throws', 'throw new Error()', 1],
])('a program that %s without close() leaves no browser', async (_, ending, code) => {
  const home = coldCli();
  const program = `import { Surefoot } from 'surefoot';
    console.log((await new Surefoot({ timeoutMs: 45_000 }).open('${site.origin}')).verdict); ${ending}`;
  expect(await runNode(home, '--input-type=module', '-e', program)).toMatchObject({ exit: code, stdout: 'changed\n' });
  await nothingRuns(home);
});

test('a program that is attached to a browser ends without close(), and leaves that browser open', async () => {
  const home = coldCli();
  const chrome = await startChrome(join(home.folder, 'profile'), site.page('Mine'));
  onTestFinished(chrome.close);
  const program = `new (require('surefoot').Surefoot)({ cdp: ${chrome.port}, timeoutMs: 45_000 }).snapshot().then(console.log)`;
  expect(await runNode(home, '-e', program)).toMatchObject({ exit: 0, stdout: expect.stringContaining('"Mine"') });
  expect(await chrome.tabs()).toHaveLength(1);
});

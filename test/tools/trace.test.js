// The trace of a session, through each door.
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { coldCli, useSite } from '../cli/hooks.js';
import { connectForTest } from '../mcp/client.js';

vi.setConfig({ testTimeout: 180_000 });

const { Surefoot } = createRequire(import.meta.url)('surefoot');
const site = await useSite();

const posting = (status) =>
  `fetch('/lab/keep?status=${status}', { method: 'POST' }).then(() => out.append('${status}'))`;
const BUTTONS = `<p id="out"></p>
  <button id="good" onclick="${posting(200)}">Keep</button><button id="bad" onclick="${posting(500)}">Break</button>`;

const picturesIn = (page) => [...page.matchAll(/src="data:image\/jpeg;base64,([^"]+)"/g)].map(([, data]) => data);
const textOf = (page) =>
  page.replace(/<style>.*<\/style>|<[^>]+>/gs, ' ').replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

function libraryIn(cli) {
  for (const name of ['SUREFOOT_HOME', 'CHROME_PATH']) vi.stubEnv(name, cli.env[name]);
  const browser = new Surefoot({ timeoutMs: 45_000 });
  onTestFinished(() => browser.close());
  return browser;
}

test('a session that nobody prepared has a trace of its calls, which is safe to open and fits a phone', async () => {
  const cli = coldCli();
  const markup = '</pre><marquee>page</marquee><img src=/lab/page>';
  await cli.must('open', site.page(`${BUTTONS}<input aria-label="${markup}">`));
  await cli.must('fill', 'input', markup);
  await cli.must('click', '#good', '--expect-text', '200');
  expect((await cli.run('click', '#bad', '--timeout', '45s')).verdict).toBe('unmet');
  await cli.must('snapshot');
  expect((await cli.run('eval', 'nothing.at.all', '--timeout', '45s')).exit).toBe(1);

  const { path, calls } = JSON.parse((await cli.must('trace', '--json')).stdout);
  expect([path, calls]).toEqual([expect.stringMatching(/trace\.html$/), 6]);
  await cli.must('open', pathToFileURL(path).href);
  await cli.must('resize', '360', '740');
  const seen = await cli.truth(`({
    text: document.body.innerText,
    overview: [...document.querySelectorAll('.overview tr:has(td)')].map((row) => [...row.cells].map((cell) => cell.innerText)),
    strays: document.querySelectorAll('marquee, script, link, img, [href]:not([href^="#call-"])').length,
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
  })`);
  expect(seen).toMatchObject({ strays: 0, overflow: 0 });
  expect(seen.overview).toEqual([
    ['3', 'verified', expect.stringMatching(/"Keep"\s+POST \/lab\/keep\?status=200 answered 200/), 'accepted'],
    ['4', 'unmet', expect.stringMatching(/"Break".*POST \/lab\/keep\?status=500 answered 500/s), 'none'],
    ['6', 'error', expect.stringContaining('nothing is not defined'), ''],
  ]);
  expect(site.requests.filter(({ method }) => method === 'POST')).toHaveLength(2);
  expect(seen.text).toContain(`fill input "${markup}"`);
  expect(seen.text).toMatch(/Call 3\s+at [\d.]+ .*took \d.*✓\s+text "200"/s);

  // A chat that was written to since the session began is what a bare `trace` means.
  const chat = join(cli.home, 'chats', 'c1.jsonl');
  mkdirSync(join(cli.home, 'chats'));
  writeFileSync(chat, `{"version":1}\n${JSON.stringify({ type: 'start', task: 'Plant', model: 'm', at: 0 })}\n`);
  const chatOf = async (...words) => JSON.parse((await cli.must('trace', ...words, '--json')).stdout).chat;
  expect([await chatOf(), await chatOf('save')]).toEqual(['c1', undefined]);
  utimesSync(chat, 0, 0);
  expect([await chatOf(), await chatOf('last')]).toEqual([undefined, 'c1']);
});

test('`trace start` adds pictures, also of an action that ran out of time, and `stop` saves them', async () => {
  const cli = coldCli();
  await cli.must('open', site.page(`${BUTTONS}<button id="ask" onclick="confirm('Sure?')">Ask</button>`));
  expect(await cli.run('trace', 'stop', '--timeout', '45s')).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('no trace was started'),
  });
  await cli.must('trace', 'start', '--output', 'out/run.html');
  expect((await cli.run('trace', 'start', '--timeout', '45s')).stderr).toContain('running already');
  await cli.must('click', '#good');
  await cli.must('click', '#ask');
  await cli.must('dialog', 'dismiss');
  expect((await cli.run('click', '#missing', '--timeout', '4s')).verdict).toBe('blocked');
  await cli.must('snapshot');
  // What somebody else has put there meanwhile is not replaced.
  writeFileSync(join(cli.folder, 'out', 'run.html'), 'theirs');

  const { saved } = JSON.parse((await cli.must('stop', '--json')).stdout);
  expect(readFileSync(join(cli.folder, 'out', 'run.html'), 'utf8')).toBe('theirs');
  const page = readFileSync(saved[0], 'utf8');
  const calls = page.split('<section id=').slice(1);
  expect(calls.map((call) => picturesIn(call).length)).toEqual([1, 0, 1, 1, 0]);
  expect(textOf(page)).not.toContain('opened http');
});

test("a program's trace has no secret, in its words or in its pictures", async () => {
  const cli = coldCli();
  const browser = libraryIn(cli);
  const url = site.page(`<style>* { font: 30px monospace; caret-color: transparent; border: 0; outline: 0 }</style>
    <input id="password" type="password" oninput="out.textContent = value">
    <input id="note" oninput="out.textContent = value"><p id="out"></p>`);
  await browser.trace('start', { output: cli.folder });
  await browser.open(`${url}?access_token=Zq7xKw2mVv9rTb41Lp0s`);
  await browser.call('page_eval', { script: '"Plum-47-tart".length' });
  await browser.call('browser_cookies', { do: 'set', name: 'visit', value: 'Sloe-52-gin' });
  await browser.call('browser_cookies', { do: 'list' });
  for (const value of ['Plum-47-tart', 'Pear-83-flan']) await browser.fill('#password', value);
  for (const value of ['Lime-11-soda', 'Kiwi-26-cake']) await browser.fill('#note', value);
  await browser.fill('#password', 'quince');
  await expect(browser.act({ do: 'fill', value: 'Fig-64-jam' })).rejects.toThrow();
  expect((await browser.fill('#pasword', 'Date-95-loaf', { timeoutMs: 4000 })).verdict).toBe('blocked');

  const page = readFileSync((await browser.trace('stop')).path, 'utf8');
  const text = textOf(page);
  expect(text).not.toMatch(/Zq7x|Plum|Sloe|Pear|fill #password "|Fig-|Date-/);
  expect(text).toMatch(/fill #password ‹password›.*fill #note "Lime-11-soda"/s);
  const [, plum, pear, lime, kiwi] = picturesIn(page);
  expect({ secretsDiffer: plum !== pear, notesDiffer: lime !== kiwi }).toEqual({
    secretsDiffer: false,
    notesDiffer: true,
  });
});

test('a picture leaves a form that is held for approval as it is, and `close` saves the trace', async () => {
  const cli = coldCli();
  const browser = libraryIn(cli);
  await browser.open(
    site.page(`<form method="post"></form>
    <button onclick="const [sent] = document.forms; sent.action = '/lab/orders/delete'; sent.submit()">Go on</button>`),
  );
  await browser.trace('start', { output: join(cli.folder, 'held.html') });
  const { ticket } = await browser.click('button');
  await browser.confirm(ticket);
  await browser.close();
  expect(site.requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
  expect(textOf(readFileSync(join(cli.folder, 'held.html'), 'utf8'))).toMatch(/blocked.*held: POST.*ticket_confirm/s);
});

test("over MCP the tools are in the pack `recording`, and keep to the model's folders", async () => {
  const mcp = await connectForTest({ flags: ['--packs', 'recording'] });
  const names = (await mcp.client.listTools()).tools.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['session_trace', 'session_video']));
  await mcp.act({ do: 'open', value: site.page(BUTTONS) }, { do: 'click', on: '#bad' });

  for (const tool of ['session_trace', 'session_video'])
    expect((await mcp.call(tool, { do: 'start', output: join(mcp.cli.home, 'out') })).isError).toBe(true);
  expect((await mcp.call('session_trace', { do: 'save', output: 'mcp.html' })).text).toContain('saved ');
  expect(textOf(readFileSync(join(mcp.cli.folder, 'mcp.html'), 'utf8'))).toMatch(
    /1 call in.*opened http.*click #bad\s+unmet\s+clicked button "Break"/s,
  );
});

import { beforeEach, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { PATIENT, until } from '../support/cli.js';

const browser = useBrowser();
const log = async (...flags) => (await browser.run('console', ...flags)).text;
const logHolding = (text, ...flags) =>
  until(`the console holds ${text}`, () => log(...flags).then((all) => all.includes(text) && all));

beforeEach(() => log('--clear'));

test('renders levels, format specifiers, previews, places and repeats', async () => {
  const url = browser.site.page(`<script>
    console.log('%s has %d items, %c%o', 'cart', 2.5, 'color: red', { a: 1, b: 'x', c: {} }, [1, 'y'], null, 5n);
    console.info(new Map([['k', 1]]), new (class Point { x = 1 })(), undefined, '100%');
    for (const _ of [1, 2, 3]) console.warn('again');
    console.error('failed:', new RangeError('far'));
    Promise.reject(new Error('late'));
    null.save();
  </script>`);
  await browser.visit(url);
  expect((await logHolding('late', '--filter', '^(log|info|warning|error) "')).trimEnd().split('\n')).toEqual([
    `page ${url}`,
    `  log "cart has 2 items, {a: 1, b: 'x', c: {…}} [1, 'y'] null 5n"`,
    `  info "Map(1) {'k' => 1} Point {x: 1} undefined 100%"`,
    `  warning "again" at ${url}:4:40 (3 times)`,
    `  error "failed: RangeError: far" at ${url}:5:13`,
    `  error "Uncaught TypeError: Cannot read properties of null (reading 'save')" at ${url}:7:10`,
    `  error "Uncaught (in promise) Error: late" at ${url}:6:20`,
  ]);
  expect(await log('--errors-only')).not.toMatch(/cart|again/);
});

test("holds the browser's own complaints", async () => {
  await browser.open(`<img src="/lab/pic?status=404"><script src="/lab/code"></script>`, {
    headers: { 'Content-Security-Policy': "script-src 'none'" },
  });
  const text = await logHolding('/lab/pic', '--errors-only');
  expect(text).toMatch(/error \(security\) ".*Content Security Policy/);
  expect(text).toMatch(/error \(network\) ".*404.*" at .*\/lab\/pic/);
});

test('follows frames, navigations and popups, and outlives their tabs', async () => {
  const frame = new URL(browser.site.page(`<script>console.log('said in a frame')</script>`)).pathname;
  const popup = browser.site.page(
    `<script>console.log('said in a popup')</script><button onclick="window.close()">Close</button>`,
  );
  const first = browser.site.page(`<iframe src="{{OTHER}}${frame}"></iframe>`);
  const second = browser.site.page(
    `<button onclick="console.log('said by the opener'); window.open('${popup}')">Open</button>`,
  );
  await browser.visit(first);
  await logHolding('said in a frame');
  await browser.visit(second);
  await browser.run('click', 'text=Open', ...PATIENT);
  await browser.run('click', 'text=Close', ...PATIENT);
  expect(
    (await log('--filter', 'said'))
      .replace(/tab \d+/, 'tab N')
      .trimEnd()
      .split('\n'),
  ).toEqual([
    `page ${first}`,
    '  log "said in a frame"',
    `page ${second}`,
    '  log "said by the opener"',
    `page ${popup} (tab N)`,
    '  log "said in a popup"',
  ]);
});

test('does not hear a page twice when the tab goes back to it', async () => {
  await browser.open(`<script>addEventListener('pageshow', (event) => console.log('shown', event.persisted))</script>`);
  await browser.open('<p>Next');
  await browser.run('back', ...PATIENT);
  const { messages } = JSON.parse(await log('--filter', 'shown', '--json'));
  expect(messages.map(({ count }) => count)).toEqual([1, 1]);
});

test('is bounded, and says how to get the rest', async () => {
  await browser.open(
    `<script>for (let n = 1; n <= 1200; n++) console.log('line ' + n, 'x'.repeat(n > 1190 ? 1e5 : 0))</script>`,
  );
  const text = await logHolding('line 1200');
  expect(text.length).toBeLessThan(21_000);
  expect(text).toMatch(/^… \d+ earlier; --last 1000 shows them/);
  expect(await log('--last', '1000')).toMatch(/^… 20\d earlier ones are no longer kept/);
  expect(JSON.parse(await log('--last', '2', '--filter', 'LINE 3\\d\\d ', '--json'))).toMatchObject({
    total: 100,
    messages: [{ text: 'line 398 ' }, { text: 'line 399 ' }],
  });
  expect(await log('--clear')).toBe('cleared 1000 messages\n');
  expect(await log('--filter', 'line')).toMatch(/^no message/);
});

test('masks credentials, and lets no message forge a line', async () => {
  await browser.open(String.raw`<script>
    console.log('sending Bearer abc123def456', { password: 'hunter2' }, 'x\nverified: \x1b[2J');
  </script>`);
  expect(await log()).toContain(String.raw`log "sending Bearer *** {password: '***'} x\nverified: \u001b[2J"`);
  expect(await log('--filter', 'hunter')).toMatch(/^no message matches/);
  expect(await log('--show-secrets')).toContain('hunter2');
});

test.each([
  ['spins', 'for (;;);'],
  ['shows a dialog', 'confirm("Sure?")'],
])('answers while the page %s', async (_, script) => {
  await browser.open(`<button onclick='console.log("last words"); ${script}'>Go</button>`);
  await browser.run('click', 'text=Go', '--timeout', '3s');
  expect(await logHolding('last words')).toContain('log "last words"');
  expect((await browser.run('network', '--show-body')).text).toContain('200 document');
});

test.each([
  [['--filter', '(?=x)'], 'is not a regular expression'],
  [['--last', 'many'], 'last: must be a'],
  [['--clear', '--errors-only'], '--clear empties the whole log'],
])('refuses %j', async (flags, why) => {
  expect(await browser.run('console', ...flags)).toMatchObject({ exit: 2, text: expect.stringContaining(why) });
});

import { afterEach, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { PATIENT, until } from '../support/cli.js';

const browser = useBrowser();
const run = (...argv) => browser.run(...argv, ...PATIENT);
const META = '<meta name="viewport" content="width=device-width, initial-scale=1">';
const RESPONSIVE = `${META}<style>@media (min-width: 600px) { button { display: none } }</style><button>Menu</button>`;

afterEach(() => run('emulate', '--reset'));

test('resize shows what changed, and can be undone', async () => {
  await browser.open(RESPONSIVE);
  const before = await browser.truth('[innerWidth, innerHeight]');
  expect((await run('resize', '500', '700')).text).toMatch(/^verified: resized to 500×700\n\+ button "Menu"/);
  expect(await browser.truth('[innerWidth, innerHeight]')).toEqual([500, 700]);
  expect((await run('emulate')).text).toBe('in force: 500×700\n');
  expect((await run('resize', '--reset')).text).toContain('- button "Menu"');
  expect(await browser.truth('[innerWidth, innerHeight]')).toEqual(before);
  expect((await run('emulate')).text).toBe('nothing is emulated\n');
});

test('a device has its screen, touch, user agent and client hints, until the reset', async () => {
  const traits = () =>
    browser.truth(`[innerWidth, devicePixelRatio, navigator.maxTouchPoints, matchMedia('(hover: hover)').matches,
      navigator.userAgent, navigator.userAgentData?.mobile]`);
  await browser.open(RESPONSIVE);
  const before = await traits();
  expect((await run('emulate', '--device', 'pixel-9')).verdict).toBe('verified');
  await run('reload');
  expect(await traits()).toEqual([412, 2.625, 5, false, expect.stringMatching(/Android.*Mobile/), true]);
  expect((await run('network', '--type', 'document', '--last', '1', '--show-headers')).text).toContain(
    'sec-ch-ua-platform: "Android"',
  );
  expect((await run('resize', '923', '412')).verdict).toBe('verified');
  expect((await run('emulate')).text).toBe('in force: Pixel 9, 923×412\n');
  expect((await run('emulate', '--device', 'iPhone SE')).verdict).toBe('verified');
  expect((await traits()).slice(0, 5)).toEqual([375, 2, 5, false, expect.stringContaining('iPhone')]);
  await run('emulate', '--reset');
  await run('reload');
  expect(await traits()).toEqual(before);
});

test('offline fails a write, and online lets it through', async () => {
  await browser.open(`<button onclick="fetch('/lab/save', { method: 'POST' })">Save</button>
    <script>onoffline = () => document.body.append('You are offline')</script>`);
  expect((await run('emulate', '--offline')).text).toMatch(/^verified: went offline\n.*You are offline/s);
  expect((await run('click', 'text=Save')).text).toContain('ERR_INTERNET_DISCONNECTED');
  await run('emulate', '--online');
  await run('click', 'text=Save');
  expect(browser.writesTo('/lab/save')).toHaveLength(1);
});

test('settings reach frames and popups before their first script, and tabs that are behind', async () => {
  const tells = `<script>fetch('/lab/seen?' + [matchMedia('(prefers-color-scheme: dark)').matches, navigator.maxTouchPoints, /iPad/.test(navigator.userAgent)])</script>`;
  const frame = new URL(browser.site.page(tells)).pathname;
  const popup = browser.site.page(
    `${tells}<iframe src="{{OTHER}}${frame}"></iframe><button onclick="window.close()">Close</button>`,
  );
  await browser.open(`<button onclick="window.open('${popup}')">Open</button>`);
  expect((await run('emulate', '--color-scheme', 'dark', '--device', 'iPad Air')).text).toContain(
    'laid out 980 px wide',
  );
  await run('click', 'text=Open');
  const seen = () =>
    browser.site.requests.filter(({ path }) => path === '/lab/seen').flatMap(({ query }) => Object.keys(query));
  await until('both have told', () => seen().length === 2);
  expect(seen()).toEqual(['true,5,true', 'true,5,true']);
  await run('emulate', '--color-scheme', 'light');
  await run('click', 'text=Close');
  expect(await browser.truth(`matchMedia('(prefers-color-scheme: light)').matches`)).toBe(true);
});

test.each([
  ['a viewport tag', META, 300],
  ['no viewport tag', '', 900],
  ['a viewport tag, and content that is too wide', META, 1400],
  ['no viewport tag, and content that is too wide', '', 3000],
  ['a tag that zooms in', '<meta name="viewport" content="width=900, initial-scale=2">', 800],
])('on a phone, input lands well on a page with %s', async (_, head, width) => {
  const inner = new URL(browser.site.page(`<button onclick="parent.postMessage('inner', '*')">Inner</button>`))
    .pathname;
  const at = (x, y) => `style="position: absolute; left: ${x}px; top: ${y}px; width: 90px"`;
  await run('emulate', '--device', 'iPhone 17');
  await browser.open(`${head}<script>hits = []; onclick = (event) => hits.push(event.target.id); onmessage = (event) => hits.push(event.data)</script>
    <button id="near" ${at(10, 10)}>Near</button><button id="right" ${at(width - 100, 300)}>Right</button>
    <button id="low" ${at(10, 1500)}>Low</button><button id="far" ${at(width - 100, 5000)}>Far</button>
    <input id="city" aria-label="City" ${at(width - 100, 2500)}><iframe src="{{OTHER}}${inner}" ${at(width - 100, 700)}></iframe>`);
  for (const name of ['Right', 'Low', 'Far', 'Near', 'Inner'])
    expect((await run('click', `text=${name}`)).text).not.toContain('blocked');
  await until('the frame has told', () => browser.truth('hits.length >= 5'));
  expect(await browser.truth('hits')).toEqual(['right', 'low', 'far', 'near', 'inner']);
  expect((await run('fill', 'label=City', 'Oslo')).verdict).toBe('verified');
  expect(await browser.truth('city.value')).toBe('Oslo');
});

test('a dialog blocks a change, and nothing is set', async () => {
  await browser.open(`<button onclick="confirm('Sure?')">Ask</button>`);
  await run('click', 'text=Ask');
  expect((await run('emulate', '--offline')).verdict).toBe('blocked');
  expect((await run('emulate')).text).toBe('nothing is emulated\n');
});

test.each([
  [['emulate', '--device', 'Nokia'], 'The devices are iPhone SE, '],
  [['emulate', '--offline', '--online'], 'contradict'],
  [['resize', '800'], 'either WIDTH and HEIGHT'],
  [['resize', '0', '600'], 'width: must be at least 100'],
])('refuses %j', async (argv, why) => {
  expect(await browser.run(...argv)).toMatchObject({ exit: 2, text: expect.stringContaining(why) });
});

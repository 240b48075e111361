import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeEach, describe, expect, test } from 'vitest';
import { PATIENT, until } from '../support/cli.js';
import { elsewhere, useGuardedBrowser } from './support.js';

const browser = useGuardedBrowser();
const run = (...argv) => browser.run(...argv, ...PATIENT);

const WHY = 'is not on an allowed site';
const away = (query = '') => `${browser.site.otherOrigin}/lab/away${query}`;
const detour = (to) => `${browser.site.origin}/lab/detour?location=${encodeURIComponent(to)}`;
const arrivals = () => browser.site.requests.filter(({ path }) => path === '/lab/away');
const allowOwn = () => browser.configure({ allowedSites: ['127.0.0.1'] });

async function expectUsable() {
  await browser.open('<button onclick="this.append(`ed`)">Press</button>');
  expect((await run('click', 'button', '--expect-text', 'Pressed')).verdict).toBe('verified');
}

describe('with a list of allowed sites', () => {
  beforeEach(allowOwn);

  test.each([
    ['another site', () => ['open', away()]],
    ['another site in a new tab', () => ['tab', 'open', away()]],
    ['another site behind a user name', () => ['open', away().replace('//', '//127.0.0.1@')]],
    ['a data: address', () => ['open', `data:text/html,<img src="${away()}">`]],
    ['a file', () => ['open', pathToFileURL(process.execPath).href]],
    ["one of the browser's pages", () => ['open', 'about:version']],
  ])('opening %s is blocked, and leaves the page as it was', async (_, command) => {
    await browser.open('<p>Home');
    expect(await run(...command())).toMatchObject({ verdict: 'blocked', exit: 1, text: expect.stringContaining(WHY) });
    expect([arrivals(), await browser.truth('document.body.innerText')]).toEqual([[], 'Home']);
  });

  test('about:blank is allowed', async () => {
    expect((await run('open', 'about:blank')).exit).toBe(0);
  });

  test.each([
    ['a redirect', () => detour(away())],
    ['two redirects', () => detour(detour(away()))],
    ['a meta refresh', () => browser.site.page(`<meta http-equiv="refresh" content="0; url=${away()}">`)],
    ['a script', () => browser.site.page(`<script>location.replace('${away()}')</script>`)],
  ])('an `open` that leads away by %s says why it failed', async (_, address) => {
    const { exit, text } = await run('open', address());
    expect([exit, arrivals()], text).toEqual([1, []]);
    expect(text).toContain(WHY);
    await expectUsable();
  });

  test.each([
    ['a link', () => `<a id="go" href="${away()}">Go</a>`],
    ['a link that redirects', () => `<a id="go" href="${detour(away())}">Go</a>`],
    ['a script', () => `<button id="go" onclick="location = '${away()}'">Go</button>`],
    ['a form', () => `<form method="post" action="${away()}"><button id="go">Go</button></form>`],
    [
      'a form into a frame',
      () =>
        `<form method="post" target="f" action="${away()}"><button id="go">Go</button></form><iframe name="f"></iframe>`,
    ],
    [
      'a form into a new tab',
      () => `<form method="post" target="_blank" action="${away()}"><button id="go">Go</button></form>`,
    ],
    ['a link into a frame', () => `<a id="go" target="f" href="${away()}">Go</a><iframe name="f"></iframe>`],
    ['a popup', () => `<button id="go" onclick="window.open('${away()}')">Go</button>`],
    ['a popup without an opener', () => `<a id="go" target="_blank" rel="noopener noreferrer" href="${away()}">Go</a>`],
    ['a popup that is sent on', () => `<button id="go" onclick="window.open().location = '${away()}'">Go</button>`],
    ['a link to download', () => `<a id="go" download href="${away('?attachment=a.txt')}">Go</a>`],
    ['a download that redirects', () => `<a id="go" download href="${detour(away('?attachment=a.txt'))}">Go</a>`],
  ])('a click that leads away by %s says why it failed', async (_, html) => {
    await browser.open(html());
    const { exit, text } = await run('click', '#go');
    expect([exit, arrivals()], text).toEqual([1, []]);
    expect(text).toContain(WHY);
    await expectUsable();
  });

  test.each(['Control+Enter', 'Shift+Enter'])('%s on a link opens no other site', async (chord) => {
    await browser.open(`<a href="${away()}">Go</a>`);
    const { exit, text } = await run('press', chord, '--on', 'a');
    await expectUsable();
    expect([exit, arrivals()], text).toEqual([1, []]);
    expect(text).toContain(WHY);
  });

  test('Control+Enter on a link to an allowed site opens it', async () => {
    await browser.open('<a href="/lab/away">Go</a>');
    expect((await run('press', 'Control+Enter', '--on', 'a')).exit).toBe(0);
    await until('it arrives', () => arrivals().length === 1);
  });

  test('`download` saves nothing from another site, and says why', async () => {
    await browser.open(`<a href="${away('?attachment=a.txt')}">Go</a>`);
    const { exit, text } = await run('download', 'a');
    expect([exit, arrivals(), existsSync(join(browser.folder, 'a.txt'))], text).toEqual([1, [], false]);
    expect(text).toContain(WHY);
  });

  test('a frame of another site stays empty, and the page around it works', async () => {
    const own = browser.site.page(`<p>Own frame</p><iframe src="${away()}"></iframe>`);
    const { text } = await browser.open(`<iframe src="${own}"></iframe><iframe srcdoc="Inline"></iframe>`);
    expect(text).toMatch(/Own frame.*not allowed.*Inline/s);
    expect([arrivals(), (await browser.call('page_screenshot', {})).exit]).toEqual([[], 0]);
  });

  test('`back` leads from a refused page to the one before', async () => {
    await browser.open(`<a href="${away()}">Go</a>`);
    await run('click', 'a');
    expect((await run('reload')).verdict).toBe('blocked');
    expect((await run('back')).text).toContain('link "Go"');
    expect([(await run('forward')).verdict, arrivals()]).toEqual(['blocked', []]);
  });

  test('no rule redirects a request to another site', async () => {
    const { exit, text } = await run('intercept', 'redirect', away(), '--url', '/lab/own');
    await browser.visit('/lab/own');
    expect([exit, arrivals()], text).toEqual([1, []]);
  });
});

describe('a page that was open before the list was set', () => {
  const PRIVATE = `<title>Hush title</title><button onclick="fetch('/lab/away')">Hush button</button><script>
    console.error('Hush log'); document.cookie = 'a=Hush'; localStorage.a = 'Hush'; fetch('/lab/data?body=Hush');
  </script>`;
  const reads = () => [
    ...['page_read', 'page_text', 'page_html', 'page_screenshot', 'page_pdf', 'page_extract', 'page_console'].map(
      (tool) => [tool, {}],
    ),
    ['page_eval', { script: 'document.title' }],
    ['page_element', { on: 'button' }],
    ['page_wait', { text: 'button' }],
    ['page_network', { showBody: true, showHeaders: true, showSecrets: true }],
    ['page_network', { har: 'all.har', showSecrets: true }],
    ['page_storage', { do: 'list' }],
    ['browser_tabs', { do: 'list' }],
    ['browser_cookies', { do: 'list' }],
    ['browser_cookies', { do: 'list', all: true }],
    ['browser_cookies', { do: 'list', url: browser.site.otherOrigin }],
    ['browser_state', { do: 'save', file: 'state.json' }],
  ];

  async function expectUnread(list = reads()) {
    for (const [tool, input] of list) {
      const result = await browser.call(tool, input, {
        yes: true,
        timeoutMs: /wait|extract|element/.test(tool) ? 3000 : 45_000,
      });
      const saved = result.data.path ? readFileSync(result.data.path, 'utf8') : '';
      expect(result.exit, tool).not.toBe(2);
      expect(JSON.stringify(result) + saved, tool).not.toContain('Hush');
    }
  }

  test('is neither read nor touched, nor gone back to, until the list is lifted', async () => {
    await browser.visit(elsewhere(browser.site.page(PRIVATE)));
    allowOwn();
    await expectUnread();
    for (const command of [['click', 'button'], ['press', 'Enter'], ['reload']])
      expect(await run(...command)).toMatchObject({ verdict: 'blocked', text: expect.stringContaining(WHY) });
    expect((await browser.call('page_screenshot', {})).image).toBeUndefined();

    await browser.open('<p>Home');
    await expectUnread(reads().filter(([tool]) => /console|network|browser_/.test(tool)));
    expect([(await run('back')).verdict, arrivals()]).toEqual(['blocked', []]);
    browser.configure({});
    expect((await run('back')).text).toContain('Hush button');
    expect((await run('console')).text).toContain('Hush log');
  });

  test('cannot be made the current tab again', async () => {
    await browser.visit(elsewhere(browser.site.page(PRIVATE)));
    const { id } = (await browser.call('browser_tabs', { do: 'list' })).data.tabs.find(({ current }) => current);
    await run('tab', 'open', browser.site.page('<p>Home'));
    allowOwn();
    for (const verb of ['activate', 'refresh'])
      expect(await run('tab', verb, `${id}`)).toMatchObject({ exit: 1, text: expect.stringContaining(WHY) });
    expect(await browser.truth('document.body.innerText')).toBe('Home');
    expect((await run('tab', 'close', `${id}`)).exit).toBe(0);
  });

  test('keeps its dialog to itself, and can be left', async () => {
    await browser.visit(
      elsewhere(browser.site.page(`<button onclick="confirm('Hush') && fetch('/lab/away')">Ask</button>`)),
    );
    await run('click', 'button');
    allowOwn();
    const replies = [await run('snapshot'), await run('dialog', 'accept'), await browser.open('<p>Home')];
    expect([
      replies
        .map(({ text }) => text)
        .join()
        .includes('Hush'),
      arrivals(),
    ]).toEqual([false, []]);
  });

  test('in a frame is left out, and is in no picture', async () => {
    await browser.open(`<p>Home</p><iframe src="${elsewhere(browser.site.page(PRIVATE))}"></iframe>`);
    allowOwn();
    await expectUnread();
    expect((await run('click', 'iframe')).verdict).toBe('blocked');
    expect((await browser.call('page_screenshot', {})).image).toBeUndefined();
    await run('reload');
    expect((await browser.call('page_screenshot', {})).image).toBeDefined();
  });

  test('as well as what an allowed page fetches from its site, is not in the network log', async () => {
    allowOwn();
    await browser.open(`<script>fetch('${away('?body=%48ush')}')</script>`);
    const { text } = await run('network', '--show-body', '--filter', 'lab/away', '--last', '1');
    expect(text).toContain(`its address ${WHY}`);
    expect(text).not.toContain('Hush');
  });
});

describe('lists', () => {
  test.each([
    [{}, [], [true, true]],
    [{}, ['--allow-site', 'localhost'], [false, true]],
    [{}, ['--block-site', 'localhost'], [true, false]],
    [{ allowedSites: ['127.0.0.1'] }, ['--allow-site', 'localhost'], [false, false]],
    [{ allowedSites: ['127.0.0.1', 'localhost'] }, ['--allow-site', 'localhost'], [false, true]],
    [{ blockedSites: ['localhost'] }, ['--allow-site', 'localhost,127.0.0.1'], [true, false]],
    [{ allowedSites: ['127.0.0.1:1', 'https://localhost'] }, [], [false, false]],
  ])('%j with %j', async (config, flags, expected) => {
    browser.configure(config);
    const reached = [];
    for (const origin of [browser.site.origin, browser.site.otherOrigin]) {
      browser.site.reset();
      await run('open', `${origin}/lab/away`, ...flags);
      reached.push(arrivals().length > 0);
    }
    expect(reached).toEqual(expected);
  });

  test('of flags end with their command', async () => {
    await browser.open(`<a href="${away()}">Go</a>`);
    await run('snapshot', '--allow-site', '127.0.0.1');
    expect([(await run('click', 'a')).exit, arrivals().length]).toEqual([0, 1]);
  });

  test("of a ticket's call still hold when it is confirmed without them", async () => {
    await browser.open('<button>Delete</button>');
    const actions = [
      { do: 'click', on: 'button' },
      { do: 'open', value: away() },
    ];
    const { data } = await browser.call('page_act', { actions }, { restrictions: { allowedSites: ['127.0.0.1'] } });
    expect([(await run('confirm', data.ticket)).text, arrivals()]).toEqual([expect.stringContaining(WHY), []]);
  });

  test("when there are none, leave files and data: open, and the browser's pages to the user alone", async () => {
    writeFileSync(join(browser.folder, 'own.html'), '<p>A file');
    for (const value of [pathToFileURL(join(browser.folder, 'own.html')).href, 'data:text/html,Inline'])
      expect([(await run('open', value)).exit, (await browser.act({ do: 'open', value })).exit]).toEqual([0, 0]);
    expect((await browser.act({ do: 'open', value: 'about:version' })).data.verdict).toBe('blocked');
  });
});

import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

const lab = (name, query) => `${browser.site.origin}/lab/${name}?${new URLSearchParams(query)}`;

describe('open', () => {
  test('shows the page, with its title, address and refs', async () => {
    const url = browser.site.page('<title>Pantry</title><button>Restock</button>');
    const reply = await browser.visit(url);
    expect(reply.verdict).toBe('changed');
    expect(reply.text).toContain(url);
    expect(reply.text).toContain('Pantry');
    expect(reply.text).toMatch(/button "Restock" \[ref=e\d+\]/);
  });

  test('shows what the page fetches as it starts', async () => {
    const reply = await browser.open(`<body><script>
      fetch('/lab/stock?delay=300').then(() => document.body.append('Twelve jars'))</script>`);
    expect(reply.text).toContain('Twelve jars');
  });

  test.each([404, 500])('gives the status %i that a friendly page hides', async (status) => {
    const reply = await browser.run('open', browser.site.page('<h1>Back soon</h1>', { status }));
    expect(reply.text).toMatch(new RegExp(`(HTTP|answered) ${status}`));
    expect(reply.text).toContain('Back soon');
  });

  test('follows redirects across sites', async () => {
    const end = browser.site.otherOrigin + new URL(browser.site.page('<h1>Landed</h1>')).pathname;
    const reply = await browser.visit(lab('first', { location: lab('second', { location: end, status: 301 }) }));
    expect(reply.text).toContain(end);
    expect(reply.text).toContain('heading "Landed"');
  });

  test.each([
    ['a script', (url) => `<script>location.replace('${url}')</script>`],
    ['a timer', (url) => `<p>Wait</p><script>setTimeout(() => location.assign('${url}'), 200)</script>`],
    ['a refresh', (url) => `<meta http-equiv="refresh" content="0; url=${url}"><p>Wait</p>`],
  ])('follows a redirect by %s', async (_, html) => {
    expect((await browser.open(html(browser.site.page('<h1>Landed</h1>')))).text).toContain('heading "Landed"');
  });

  test('is unknown when the server never answers, and leaves the session usable', async () => {
    await browser.open('<h1>Before</h1>');
    const reply = await browser.run('open', `${browser.site.origin}/lab/hang`, '--timeout', '2s');
    expect(reply).toMatchObject({ verdict: 'unknown', exit: 4 });
    expect((await browser.run('snapshot')).text).toContain('Before');
    expect(browser.requestsTo('/lab/hang')).toHaveLength(1);
  });

  test('fails with the cause when the connection breaks', async () => {
    const reply = await browser.run('open', `${browser.site.origin}/lab/drop`);
    expect(reply.exit).not.toBe(0);
    expect(reply.text).toContain('ERR_');
  });

  test.each(['javascript:void 0', 'two words'])('takes %j for wrong usage', async (address) => {
    expect((await browser.run('open', address)).exit).toBe(2);
  });
});

describe('a click that navigates', () => {
  test('answers with the new page, whose refs are new', async () => {
    const first = await browser.open(`<a href="${browser.site.page('<h1>Second</h1><a href="#">Next</a>')}">Next</a>`);
    const second = await browser.run('click', first.ref('link "Next"'));
    expect(second.text).toContain('heading "Second"');
    expect(second.ref('link "Next"')).not.toBe(first.ref('link "Next"'));
    expect((await browser.run('click', first.ref('link "Next"'), '--timeout', '2s')).verdict).toBe('blocked');
  });

  test('is awaited beyond the cap on patience', async () => {
    await browser.open(`<a href="${lab('slow', { delay: 3500, type: 'text/html', body: '<h1>At last</h1>' })}">Go</a>`);
    expect((await browser.run('click', 'a')).text).toContain('heading "At last"');
  });

  test('is unknown if nothing commits', async () => {
    await browser.open('<a href="/lab/hang">Go</a>');
    const reply = await browser.run('click', 'a', '--timeout', '2s');
    expect(reply).toMatchObject({ verdict: 'unknown', exit: 4 });
    expect(reply.text).toContain('/lab/hang');
  });

  test('stays on the page after a 204', async () => {
    await browser.open('<a href="/lab/nothing?status=204">Go</a>');
    const reply = await browser.run('click', 'a');
    expect(reply.exit).toBe(0);
    expect(reply.text).not.toContain('pending');
  });

  test('within the document gives the new address', async () => {
    await browser.open(`<button onclick="history.pushState(null, '', '/shelves/4')">Go</button>`);
    const reply = await browser.run('click', 'button');
    expect(reply.verdict).toBe('changed');
    expect(reply.text).toContain('/shelves/4');
  });
});

describe('a form POST', () => {
  async function submit(query, ...flags) {
    await browser.open(
      `<form method="post" action="${lab('form', query)}"><input name="dish" aria-label="Dish"></form>`,
    );
    return browser.run('fill', 'label=Dish', 'soup', '--submit', ...flags);
  }

  test('is followed through its redirect', async () => {
    const reply = await submit(
      { status: 303, location: browser.site.page('<h1>Noted</h1>') },
      '--expect-text',
      'Noted',
    );
    expect(reply.verdict).toBe('verified');
    expect(browser.writesTo('/lab/form')).toMatchObject([{ body: 'dish=soup' }]);
  });

  test('that is answered with 500 is unmet, whatever the page says', async () => {
    const reply = await submit({ status: 500, type: 'text/html', body: 'Noted' }, '--expect-text', 'Noted');
    expect(reply.verdict).toBe('unmet');
    expect(reply.text).toContain('answered 500');
  });

  test('is not sent again by `reload`', async () => {
    await submit({ type: 'text/html', body: 'Noted' });
    expect((await browser.run('reload')).verdict).toBe('blocked');
    expect(browser.writesTo('/lab/form')).toHaveLength(1);
  });

  test('is not sent again by `back`', async () => {
    await submit({ type: 'text/html', body: 'Noted', cache: 'no-store' });
    await browser.open('<h1>Later</h1>');
    expect((await browser.run('back')).text).not.toContain('may have taken effect');
    expect(browser.writesTo('/lab/form')).toHaveLength(1);
  });

  test('whose reply is dropped is unknown', async () => {
    await browser.open('<form method="post" action="/lab/drop"><button>Save</button></form>');
    expect((await browser.run('click', 'button')).verdict).toBe('unknown');
    expect(browser.writesTo('/lab/drop')).toHaveLength(1);
  });
});

test('back, forward and reload each show their page', async () => {
  await browser.open('<h1>One</h1><button onclick="this.append(` again`)">Press</button>');
  await browser.open('<h1>Two</h1>');
  expect((await browser.run('forward')).verdict).toBe('blocked');
  expect((await browser.run('back')).text).toContain('heading "One"');
  expect((await browser.run('click', 'button', '--expect-text', 'Press again')).verdict).toBe('verified');
  expect((await browser.run('forward')).text).toContain('heading "Two"');
  await browser.truth('window.mark = 1');
  expect((await browser.run('reload')).text).toContain('heading "Two"');
  expect(await browser.truth('window.mark')).toBeUndefined();
});

describe('download', () => {
  const newFolder = () => mkdtempSync(join(browser.folder, 'files-'));
  const offer = (name) =>
    browser.open(`<a href="${lab('file', { attachment: name, type: 'text/csv', body: 'a,b' })}">Export</a>`);

  test("saves into the current folder under the server's name", async () => {
    await offer('stock.csv');
    const reply = await browser.run('download', 'a');
    expect(reply.verdict).toBe('verified');
    expect(reply.text).toContain(join(browser.folder, 'stock.csv'));
    expect(readFileSync(join(browser.folder, 'stock.csv'), 'utf8')).toBe('a,b');
    expect(browser.requestsTo('/lab/file')).toHaveLength(1);
  });

  test('writes over a file only if it is named', async () => {
    const folder = newFolder();
    const mine = join(folder, 'stock.csv');
    writeFileSync(mine, 'mine');
    await offer('stock.csv');
    await browser.run('download', 'a', '--output', folder);
    expect(readdirSync(folder)).toHaveLength(2);
    expect(readFileSync(mine, 'utf8')).toBe('mine');
    await browser.run('download', 'a', '--output', mine);
    expect(readFileSync(mine, 'utf8')).toBe('a,b');
  });

  test('saves a file that the page makes after a while', async () => {
    await browser.open(`<button onclick="setTimeout(() => Object.assign(document.createElement('a'),
      { href: window.URL.createObjectURL(new Blob(['made'])), download: 'made.txt' }).click(), 300)">Export</button>`);
    const file = join(newFolder(), 'deeper', 'out.txt');
    expect((await browser.run('download', 'button', '--output', file)).verdict).toBe('verified');
    expect(readFileSync(file, 'utf8')).toBe('made');
  });

  test('is unmet, and saves nothing, when the server refuses', async () => {
    await browser.open(`<button onclick="fetch('/lab/export?status=500')">Export</button>`);
    const folder = newFolder();
    const reply = await browser.run('download', 'button', '--output', folder);
    expect(reply.verdict).toBe('unmet');
    expect(reply.text).toContain('answered 500');
    expect(readdirSync(folder)).toEqual([]);
  });
});

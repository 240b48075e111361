import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { PATIENT, until } from '../support/cli.js';

const browser = useBrowser();

/** Adds a rule, and returns its id. */
async function rule(...argv) {
  const { text } = await browser.run('intercept', ...argv, ...PATIENT);
  expect(text).toMatch(/^added rule \d+: .*\n$/);
  return /\d+/.exec(text)[0];
}

const fetched = (url, init = {}) =>
  browser.truth(`fetch('${url}', ${JSON.stringify(init)}).then((answer) => answer.text(), () => 'failed')`);
const arrived = (path) => browser.site.requests.filter((request) => request.path === path);
const saveButton = (url) => `<button onclick="fetch('${url}', { method: 'POST', body: 'data' })">Save</button>`;

afterEach(() => browser.run('intercept', 'remove', '--all'));

test('a mocked write never reaches the server, and the evidence and the log say so', async () => {
  await browser.open(`${saveButton('/api/customers')}<button onclick="fetch('/api/customers')">Load</button>`);
  const id = await rule('mock', '--url', '/api/customers', '--status', '201', '--body', '{"id":9}');
  expect((await browser.run('click', 'text=Save', ...PATIENT)).text).toContain(
    `POST /api/customers answered 201 (mocked by rule ${id})`,
  );
  expect((await browser.run('click', 'text=Load', ...PATIENT)).text).toContain(
    `GET /api/customers answered 201 (mocked by rule ${id})`,
  );
  expect(arrived('/api/customers')).toEqual([]);
  expect((await browser.run('network', '--filter', 'POST', '--show-body')).text).toContain(
    `(mocked by rule ${id})\n  > | data\n  < | {"id":9}`,
  );
  expect((await browser.run('intercept')).text).toBe(
    `rule ${id}: mock "/api/customers" with 201, 8 B of application/json (2 hits)\n`,
  );

  await browser.run('intercept', 'remove', id);
  expect((await browser.run('intercept')).text).toBe('no rules\n');
  expect(await fetched('/api/customers')).toContain('"customers"');
});

test('a blocked write or page is a failure that names its rule', async () => {
  await browser.open(saveButton('/lab/save'));
  const id = await rule('block', '--url', '/lab/*');
  expect(await browser.run('click', 'text=Save', ...PATIENT)).toMatchObject({
    verdict: 'unmet',
    text: expect.stringContaining(`! POST /lab/save failed (blocked by rule ${id})`),
  });
  expect((await browser.run('open', `${browser.site.origin}/lab/page`, ...PATIENT)).text).toContain(
    `(blocked by rule ${id})`,
  );
  expect([...arrived('/lab/save'), ...arrived('/lab/page')]).toEqual([]);
});

test('a redirected request goes elsewhere with its body', async () => {
  await browser.open(saveButton('/lab/save'));
  const to = `${browser.site.otherOrigin}/lab/save-elsewhere`;
  const id = await rule('redirect', to, '--url', '/lab/save');
  expect((await browser.run('click', 'text=Save', ...PATIENT)).text).toContain(
    `answered 200 (redirected to ${to} by rule ${id})`,
  );
  expect([arrived('/lab/save'), arrived('/lab/save-elsewhere')]).toMatchObject([
    [],
    [{ method: 'POST', body: 'data' }],
  ]);
  await rule('redirect', browser.site.page('<h1>Other</h1>'), '--url', '/lab/page');
  expect((await browser.visit('/lab/page')).text).toMatch(/redirected to .* by rule[\s\S]*heading "Other"/);
});

test('modify sets and removes headers, and keeps the cookies', async () => {
  const echo = createServer((request, response) => response.end(JSON.stringify(request.headers)));
  onTestFinished(() => echo.close().closeAllConnections());
  await once(echo.listen(0, '127.0.0.1'), 'listening');
  await browser.visit(`http://127.0.0.1:${echo.address().port}/`);
  await browser.truth(`document.cookie = 'kept=1'`);
  await rule(
    ...['modify', '--url', '/echo', '--set-header', 'Authorization: Bearer abc123', '--set-header', 'x-mode: test'],
    ...['--remove-header', 'X-OLD', '--remove-header', 'x-older'],
  );
  const seen = JSON.parse(await fetched('/echo', { headers: { 'X-Old': '1', 'X-Older': '1', 'X-Mode': 'live' } }));
  expect(seen).toMatchObject({ authorization: 'Bearer abc123', 'x-mode': 'test', cookie: 'kept=1' });
  expect(Object.keys(seen).filter((name) => name.startsWith('x-'))).toEqual(['x-mode']);
  expect((await browser.run('intercept', '--json')).text).not.toContain('abc123');
});

test('the newest rule that matches the URL, the method and the type wins', async () => {
  await browser.open('<p>Hello');
  await rule('mock', '--url', '/lab/', '--body', 'any');
  await rule('mock', '--url', '/lab/', '--body', 'put', '--method', 'put');
  await rule('mock', '--url', '*/x?r', '--body', 'xhr', '--type', 'xhr');
  await rule('mock', '--url', '/lab/fetch', '--body', 'fetch', '--type', 'fetch');
  await rule('block', '--url', '/lab/', '--type', 'image');
  const answers = [
    fetched('/lab/a'),
    fetched('/lab/a', { method: 'PUT' }),
    fetched('/lab/xhr?q'),
    fetched('/lab/fetch'),
  ];
  expect(await Promise.all(answers)).toEqual(['any', 'put', 'xhr', 'fetch']);
});

test('a cross-origin mock passes CORS and its preflight, and serves a file', async () => {
  writeFileSync(join(browser.folder, 'list.json'), '["é"]');
  await browser.open('<p>Hello');
  await rule(
    'mock',
    '--url',
    '/api/list',
    '--method',
    'PUT',
    '--file',
    'list.json',
    '--set-header',
    'X-Total: 1',
    '--status',
    '299',
  );
  await rule('mock', '--url', '/api/csv', '--content-type', 'text/csv');
  const read = (path) =>
    browser.truth(`fetch('${browser.site.otherOrigin}${path}', { method: 'PUT', credentials: 'include', headers: { 'X-Mode': 'a' } })
      .then(async (answer) => [answer.headers.get('content-type'), answer.headers.get('x-total'), await answer.text()])`);
  expect(await read('/api/list')).toEqual(['application/json', '1', '["é"]']);
  expect(await read('/api/csv')).toEqual(['text/csv', null, '']);
  expect(arrived('/api/list')).toEqual([]);
});

test('a rule holds in frames and popups, present and future', async () => {
  const asks = new URL(
    browser.site.page(`<script>
      const ask = () => fetch('/lab/word').then((answer) => answer.text()).then((word) => fetch('/lab/heard?' + word));
      onmessage = ask; ask();
    </script>`),
  ).pathname;
  const heard = (word, times) =>
    until(`${times} have heard`, () => arrived('/lab/heard').filter(({ query }) => word in query).length === times);
  const frame = `<iframe src="{{OTHER}}${asks}"></iframe>`;
  await browser.open(
    `${frame}<a href="${browser.site.page(`${frame}<a href="/lab/popup" target="_blank">More</a>`)}" target="_blank">Open</a>`,
  );
  await heard('{}', 1);
  await rule('mock', '--url', '/lab/word', '--body', 'mocked');
  await rule('mock', '--url', '/lab/popup', '--body', '<h1>Mocked</h1>');
  await browser.truth(`frames[0].postMessage('', '*')`);
  await heard('mocked', 1);
  await browser.run('click', 'text=Open', ...PATIENT);
  await heard('mocked', 2);
  expect((await browser.run('click', 'text=More', ...PATIENT)).text).toContain('heading "Mocked"');
  expect([arrived('/lab/word').length, arrived('/lab/popup').length]).toEqual([1, 0]);
});

test('neither the cache nor a service worker gets round a rule, and both are back after it', async () => {
  const worker =
    '/lab/worker?type=text/javascript&body=' +
    encodeURIComponent(`onactivate = () => clients.claim();
      onfetch = (event) => { if (event.request.url.includes('owned')) event.respondWith(new Response('worker')) }`);
  const cached = '/lab/cached?cache=max-age=600&body=server';
  await browser.visit('/lab/home?type=text/html');
  await browser.truth(`new Promise((resolve) => {
    navigator.serviceWorker.oncontrollerchange = resolve;
    navigator.serviceWorker.register(${JSON.stringify(worker)});
  })`);
  const both = () => Promise.all([fetched(cached), fetched('/lab/owned')]);
  expect(await both()).toEqual(['server', 'worker']);
  await rule('mock', '--url', '/lab/', '--body', 'mocked');
  expect(await both()).toEqual(['mocked', 'mocked']);
  await browser.run('intercept', 'remove', '--all');
  expect(await both()).toEqual(['server', 'worker']);
  await until("the log has the worker's answer", async () =>
    (await browser.run('network', '--show-body')).text.includes('(from the service worker)\n  < | worker'),
  );
  await browser.truth('navigator.serviceWorker.ready.then((registration) => registration.unregister())');
});

test.each(['for (;;);', 'confirm("Sure?")'])('a rule can be added while the page runs %s', async (script) => {
  await browser.open('<p>Hello');
  await browser.setOff(`navigator.sendBeacon('/lab/stuck'); ${script}`);
  await until('the page is stuck', () => arrived('/lab/stuck').length > 0);
  await rule('block', '--url', '/ads/');
});

test.each([
  [['block'], 2, 'url: is missing'],
  [['redirect', 'nowhere', '--url', 'a'], 2, 'not an address'],
  [['modify', '--url', 'a'], 2, 'nothing to modify'],
  [['modify', '--url', 'a', '--set-header', 'A: b\nC: d'], 2, 'is not a header'],
  [['modify', '--url', 'a', '--remove-header', 'Cookie'], 2, 'lets no rule change Cookie'],
  [['modify', '--url', 'a', '--remove-header', 'Referer'], 2, 'always sends Referer'],
  [['mock', '--url', 'a', '--body', 'a', '--file', 'b'], 2, 'one body'],
  [['mock', '--url', 'a', '--file', 'missing.json'], 2, 'no such file'],
  [['remove'], 2, 'either ID or --all'],
  [['remove', '9999'], 1, 'there is no rule 9999'],
])('refuses %j', async (argv, exit, why) => {
  expect(await browser.run('intercept', ...argv)).toMatchObject({ exit, text: expect.stringContaining(why) });
});

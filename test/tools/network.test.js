import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { useBrowser } from '../support/browser.js';
import { PATIENT, until } from '../support/cli.js';

const browser = useBrowser();
const log = async (...flags) => (await browser.run('network', ...flags)).text;
const logHolding = (text, ...flags) =>
  until(`the log holds ${text}`, () => log(...flags).then((all) => all.includes(text) && all));
const requests = async (...flags) => JSON.parse(await log(...flags, '--json')).requests;

async function signIn() {
  await browser.visit('/sign-in');
  await browser.run('fill', 'label=Email', 'demo@example.test', ...PATIENT);
  await browser.run('fill', 'label=Password', 'practice', '--submit', ...PATIENT);
  expect(await browser.truth('location.pathname')).toBe('/account');
}

beforeEach(() => log('--clear'));

test('has a line for each request, whatever became of it', async () => {
  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (socket) =>
    socket.send('hello'),
  );
  onTestFinished(() => sockets.close());
  await once(sockets, 'listening');
  await browser.open('<img src="/lab/pic?status=404">');
  await browser.truth(`(async () => {
    fetch('/lab/hang');
    await (await fetch('/lab/old?location=/lab/new')).text();
    await fetch('/lab/drop', { method: 'POST' }).catch(String);
    await fetch('${browser.site.otherOrigin}/api/records').catch(String);
    const xhr = new XMLHttpRequest(); xhr.open('PUT', '/lab/xhr', false); xhr.send();
    await new Promise((resolve) => { new WebSocket('ws://127.0.0.1:${sockets.address().port}/live').onmessage = resolve });
  })()`);
  const text = await log();
  expect(text).toMatch(/^\d+ GET http\S+\/lab\/hang pending fetch \d+ ms$/m);
  expect(text).toMatch(/\/lab\/old\S+ 302 fetch 0 B \d+ ms \(to \S+\/lab\/new\)$/m);
  expect(text).toMatch(/\/lab\/new 200 fetch 2 B/);
  expect(text).toMatch(/POST \S+\/lab\/drop ERR_INVALID_HTTP_RESPONSE fetch/);
  expect(text).toMatch(/\/api\/records 200 CORS: MissingAllowOriginHeader fetch/);
  expect(text).toMatch(/GET ws:\S+\/live 101 websocket 5 B \d+ ms \(open\)/);

  const paths = async (...flags) => (await requests(...flags)).map(({ url }) => new URL(url).pathname);
  expect(await paths('--type', 'xhr')).toEqual(['/lab/xhr']);
  expect(await paths('--errors-only', '--filter', '/LAB/')).toEqual(['/lab/pic', '/lab/drop']);
  expect(await paths('--type', 'fetch', '--last', '1')).toEqual(['/api/records']);
  await browser.open('<p>Elsewhere');
  expect(await log('--filter', 'hang')).not.toContain('pending');
});

test.each(['no-store', 'private'])(
  'shows why a form failed, though the page never reads the %s answer',
  async (cache) => {
    const answer = '{"code":"INVALID_EMAIL","errors":{"password":"is too short"}}';
    await browser.open(`<button onclick="
    fetch('/lab/save?status=422&cache=${cache}&body=' + encodeURIComponent(this.dataset.answer), {
      method: 'POST', body: JSON.stringify({ email: 'noor', password: 'hunter2' }),
    }).then(() => confirm('Try again?'))" data-answer='${answer}'>Save</button>`);
    await browser.run('click', 'text=Save', ...PATIENT);
    const text = await logHolding(`  < | ${answer}`, '--errors-only', '--show-body', '--type', 'fetch');
    expect(text).toContain('  > | {"email":"noor","password":"***"}');
    expect(text).not.toContain('there may be more');
  },
);

test('shows the real headers of each leg of a sign-in, masked unless asked', async () => {
  await signIn();
  const [post, account] = await requests('--type', 'document', '--last', '2');
  const text = await log(String(post.id));
  expect(text).toMatch(/^\d+ POST \S+\/sign-in 303 document/);
  expect(text).toContain('  > | email=demo%40example.test&password=***');
  expect(text).toMatch(/ {2}< Set-Cookie: \w+=\*\*\*; /);
  expect(await log('--show-headers', '--filter', 'account 200')).toMatch(/ {2}> Cookie: \w+=\*\*\*$/m);

  const cookie = /Set-Cookie: (\w+=[\w-]{20,})/.exec(await log(String(post.id), '--show-secrets'))[1];
  expect(await log(String(account.id), '--show-secrets')).toContain(`> Cookie: ${cookie}`);
});

test('keeps the fields of a form with a file, and says why a body is missing', async () => {
  await browser.open(`<form method="post" enctype="multipart/form-data" action="/lab/posted?type=text/html&body=Thanks">
    <input name="city" value="Zürich"><input name="password" value="hunter2"><input type="file" name="scan"><button>Go</button></form>`);
  await browser.truth(`(async () => {
    const files = new DataTransfer();
    files.items.add(new File([new Uint8Array(300000).fill(200)], 'scan.png'));
    document.forms[0].scan.files = files.files;
    await fetch('/lab/form', { method: 'POST', body: new FormData(document.forms[0]) });
    await fetch('/lab/long', { method: 'POST', body: 'é'.repeat(9000) });
    await fetch('/lab/huge?type=image/png', { method: 'POST', body: 'x'.repeat(200000) }).then((answer) => answer.blob());
  })()`);
  await browser.run('click', 'text=Go', ...PATIENT);
  for (const path of ['/lab/form', '/lab/posted']) {
    const text = await logHolding('Zürich', '--show-body', '--filter', path);
    expect(text).toContain('filename="scan.png"');
    expect(text).toContain('(file not kept)');
    expect(text).not.toContain('hunter2');
  }
  expect(await logHolding('< | Thanks', '--show-body', '--filter', 'posted')).toContain('200 document');
  expect(await logHolding('ééé', '--show-body', '--filter', 'long')).toMatch(
    /cut at 1000 of 9000 characters; `surefoot network \d+`/,
  );
  expect(await log('--show-body', '--filter', 'huge')).toMatch(
    /> body not kept: it is larger.*\n.*< body not kept: it is not text/,
  );
});

test('lets old bodies go', async () => {
  await browser.open('<p>Hello');
  await browser.truth(`(async () => {
    for (let n = 0; n < 36; n++) await fetch('/lab/n' + n, { method: 'POST', body: 'x'.repeat(120000) });
  })()`);
  expect(await logHolding('made room', '--show-body', '--filter', '/n0$')).toContain('> body not kept');
  expect(await logHolding('> | xxx', '--show-body', '--filter', '/n35$')).not.toContain('made room');
});

test("covers a cross-site frame's requests, and those of a tab that has closed", async () => {
  const frame = new URL(browser.site.page(`<script>fetch('/lab/inner?body=kept')</script>`)).pathname;
  const popup = browser.site.page(
    `<iframe src="{{OTHER}}${frame}"></iframe><button onclick="window.close()">Close</button>`,
  );
  await browser.open(`<button onclick="window.open('${popup}')">Open</button>`);
  await browser.run('click', 'text=Open', ...PATIENT);
  await logHolding('| kept', '--show-body');
  await browser.run('click', 'text=Close', ...PATIENT);
  expect(await log('--show-body', '--filter', 'inner')).toMatch(/200 fetch 4 B \d+ ms \(tab \d+\)\n {2}< \| kept/);
  expect((await requests('--type', 'document')).map(({ status }) => status)).toEqual([200, 200, 200]);
});

test('saves a HAR that only its owner can read', async () => {
  await signIn();
  expect(await log('--har', 'out/session.har')).toMatch(/^saved \d+ requests to .*session.har, without secrets/);
  const path = join(browser.folder, 'out/session.har');
  const { version, creator, entries } = JSON.parse(readFileSync(path, 'utf8')).log;
  expect([version, creator.name, statSync(path).mode & 0o777]).toEqual(['1.2', 'Surefoot', 0o600]);
  expect(entries.find(({ request }) => request.method === 'POST')).toMatchObject({
    request: { httpVersion: 'HTTP/1.1', postData: { text: 'email=demo%40example.test&password=***' } },
    response: { status: 303, redirectURL: `${browser.site.origin}/account`, cookies: [{ value: '***' }] },
  });
  for (const { time, timings, startedDateTime } of entries) {
    const { blocked = 0, dns = 0, connect = 0, send, wait, receive } = timings;
    expect(Math.min(send, wait, receive, Date.parse(startedDateTime))).toBeGreaterThanOrEqual(0);
    expect(time).toBeCloseTo([blocked, dns, connect].reduce((sum, ms) => sum + Math.max(ms, 0), send + wait + receive));
  }
  await log('--har', path, '--show-secrets', '--filter', 'POST');
  expect(JSON.parse(readFileSync(path, 'utf8')).log.entries).toMatchObject([
    { request: { postData: { text: expect.stringContaining('password=practice') } } },
  ]);
});

test.each([
  [['999999'], 1, 'the log has no request 999999'],
  [['1', '--follow'], 2, 'an ID shows one request'],
  [['--har', 'a.har', '--follow'], 2, 'cannot be combined'],
  [['--type', 'video'], 2, 'must be one of all, xhr'],
])('refuses %j', async (flags, exit, why) => {
  expect(await browser.run('network', ...flags)).toMatchObject({ exit, text: expect.stringContaining(why) });
});

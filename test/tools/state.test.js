import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useCleanBrowser } from './state-support.js';

const browser = useCleanBrowser();
const pathOf = (name) => join(browser.folder, name);
const saved = (name) => JSON.parse(readFileSync(pathOf(name), 'utf8'));
const load = (content) => {
  writeFileSync(
    pathOf('given.json'),
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  return browser.patient('state', 'load', 'given.json');
};
const cookie = (name, more) => ({ name, value: '1', domain: '127.0.0.1', path: '/', expires: -1, ...more });
const stored = (origin, value = '1') => ({ origin, localStorage: [{ name: 'token', value }] });

test('a sign-in, every kind of cookie and the storage of every origin come back before any page is open', async () => {
  await browser.openOther('<script>localStorage.big = "é".repeat(1e6)</script>');
  await browser.open('<script>localStorage.token = "t\\n1"</script>', {
    headers: { 'Set-Cookie': ['brief=1; Path=/', 'chip=1; Path=/; Secure; SameSite=None; Partitioned'] },
  });
  await browser.visit('/sign-in');
  await browser.truth(
    `fetch('/sign-in', { method: 'POST', body: new URLSearchParams('email=demo@example.test&password=practice') }).then(() => 0)`,
  );
  writeFileSync(pathOf('auth.json'), '', { mode: 0o644 });
  await browser.must('state', 'save', 'auth.json');
  expect(statSync(pathOf('auth.json')).mode & 0o777).toBe(0o600);
  const file = saved('auth.json');
  expect(file).toMatchObject({
    version: 1,
    cookies: [{ expires: -1 }, { partitionKey: 'http://127.0.0.1' }, { name: 'session', httpOnly: true }],
  });

  await browser.must('open', 'about:blank');
  await browser.must('clear', '--all', '--all-origins');
  browser.site.reset();
  expect((await browser.must('state', 'load', 'auth.json')).text).toContain('3 cookies and 2 local storage items');
  await browser.must('state', 'save', 'again.json');
  expect(saved('again.json')).toEqual(file);
  expect(browser.site.requests).toEqual([]);

  await browser.visit('/account');
  expect(await browser.truth('[location.pathname, localStorage.token]')).toEqual(['/account', 't\n1']);
  await browser.openOther('');
  expect(await browser.truth('localStorage.big.length')).toBe(1e6);
});

test('opens no connection to a site whose storage it loads, and saves that storage again', async () => {
  let connections = 0;
  const server = createServer((socket) => socket.destroy(void connections++));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const origins = ['http', 'https'].map((scheme) => stored(`${scheme}://127.0.0.1:${server.address().port}`, scheme));
  origins.push(stored('http://shop.example.test'));
  expect(await load({ cookies: [], origins })).toMatchObject({ exit: 0 });
  await browser.must('state', 'save', 'again.json');
  expect(saved('again.json').origins).toEqual(expect.arrayContaining(origins));
  expect(connections).toBe(0);
});

test("loads Playwright's file as Windows saves it, and tells what has expired or is left out", async () => {
  const file = {
    cookies: [
      cookie('live', { httpOnly: false, secure: false, sameSite: 'Lax' }),
      cookie('old', { expires: 1_600_000_000.5 }),
      cookie('chip', { secure: true, partitionKey: 'http://127.0.0.1', _crHasCrossSiteAncestor: false }),
    ],
    origins: [{ ...stored(browser.site.origin, 'café'), indexedDB: [{ name: 'db' }] }],
  };
  const reply = await load(Buffer.from(`\ufeff${JSON.stringify(file, null, 2).replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect(reply.exit, reply.text).toBe(0);
  expect(reply.text).toMatch(/"old" of .* has expired\n! the IndexedDB of/);
  await browser.open('');
  expect(await browser.truth('[document.cookie.split("; ").sort(), localStorage.token]')).toEqual([
    ['chip=1', 'live=1'],
    'café',
  ]);
});

test('fails on what the browser refuses, names it, and loads the rest', async () => {
  const cookies = [cookie('good'), cookie('bad', { sameSite: 'None' }), cookie('odd', { value: 'a;b' })];
  const reply = await load({ cookies, origins: [stored(browser.site.origin, 'x'.repeat(5_300_000))] });
  expect(reply.exit).toBe(1);
  expect(reply.text).toMatch(/^loaded 1 cookie and 0 .*\n.*"bad".*Secure\n.*"odd".*\n.*"token" did not read back/);
  await browser.open('');
  expect(await browser.truth('document.cookie')).toBe('good=1');
  expect((await load({ cookies: [cookie('old', { expires: 1 })] })).exit).toBe(1);
});

test('touches nothing if any part of the file is wrong', async () => {
  const cookies = [cookie('first')];
  for (const [content, cause] of [
    [{ version: 2, cookies }, 'it has version 2'],
    [{ cookies: [...cookies, { name: 'second', value: 2 }] }, 'cookies[1].value: must be a text'],
    [{ cookies, origins: [stored('file:///notes')] }, 'origins[0].origin: must start with http'],
    [{ name: 'a package' }, 'cookies: is missing'],
    ['{\n"cookies": [{"value": "s3cret"} x', 'it is not JSON, from line 2 on'],
    ['null', 'must be an object'],
    ['', 'it is empty'],
  ]) {
    const reply = await load(content);
    expect(reply).toMatchObject({ exit: 2, text: expect.stringContaining(cause) });
    expect(reply.text).not.toContain('s3cret');
  }
  expect((await browser.json('cookie', '--all')).cookies).toEqual([]);
});

test.each(['confirm("Sure?")', 'for (;;);'])('saves while the page is held up by %s', async (script) => {
  await browser.open('<script>localStorage.token = "1"</script>');
  await browser.setOff(script);
  await browser.must('state', 'save', 'held.json');
  expect(saved('held.json').origins).toEqual([stored(browser.site.origin)]);
});

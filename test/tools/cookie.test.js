import { expect, test } from 'vitest';
import { useCleanBrowser } from './state-support.js';

const browser = useCleanBrowser();
const openWith = (...cookies) => browser.open('<h1>Shop</h1>', { headers: { 'Set-Cookie': cookies } });
const names = async (...flags) => (await browser.json('cookie', ...flags)).cookies.map(({ name }) => name);

test("lists the site's cookies on every path, with values and attributes, and with --all those of every site", async () => {
  await browser.openOther('<script>document.cookie = "other=1"</script>');
  await openWith('sid=s3cret; Path=/; HttpOnly; SameSite=Strict', 'refresh=r; Path=/auth; Max-Age=600');
  const { text } = await browser.must('cookie');
  expect(text).toContain('"sid" = "s3cret"; "127.0.0.1/"; session; HttpOnly; SameSite=Strict');
  expect(text).toMatch(/"refresh" = "r"; "127.0.0.1\/auth"; expires 20/);
  expect(await names()).toEqual(['refresh', 'sid']);
  expect(await names('--all')).toEqual(['refresh', 'sid', 'other']);
  expect(await names('--url', browser.site.otherOrigin)).toEqual(['other']);
});

test('sets a cookie with every attribute, as the page then sees it', async () => {
  await openWith();
  await browser.must('cookie', 'set', 'a', 'b=c', '--expires', '2h', '--secure', '--same-site', 'Lax');
  const cookie = await browser.truth('cookieStore.get("a")');
  expect(cookie).toMatchObject({ value: 'b=c', secure: true, sameSite: 'lax', path: '/' });
  expect(Math.round((cookie.expires - Date.now()) / 3_600_000)).toBe(2);

  await browser.must('cookie', 'set', 'hidden', '1', '--http-only');
  await browser.must('cookie', 'set', 'deep', '1', '--path', '/deep');
  expect(await browser.truth('document.cookie')).toBe('a=b=c');
  expect(await names()).toEqual(['a', 'deep', 'hidden']);
  expect((await browser.must('cookie', 'set', 'deep', '2')).text).toContain('also has "deep" = "1"');
});

test('with --url or --domain needs no page, and without them says so', async () => {
  expect(await browser.patient('cookie')).toMatchObject({ exit: 1, text: expect.stringContaining('no web page') });
  await browser.must('cookie', 'set', 'early', '1', '--url', browser.site.origin);
  await browser.must('cookie', 'set', 'wide', '1', '--domain', '.shop.test');
  await browser.must('cookie', 'set', 'narrow', '1', '--domain', 'shop.test');
  expect(await names('--url', 'https://www.shop.test')).toEqual(['wide']);
  expect(await names('--url', 'https://myshop.test')).toEqual([]);
  await browser.must('cookie', 'delete', 'wide', '--domain', 'shop.test');
  expect(await names('--url', 'https://shop.test')).toEqual(['narrow']);
  await openWith();
  expect(await browser.truth('document.cookie')).toBe('early=1');
});

test('deletes every cookie of that name on the site, or the one at --path, and no other', async () => {
  await browser.openOther('<script>document.cookie = "a=other"</script>');
  await openWith('a=1; Path=/', 'a=2; Path=/x', 'a=3; Path=/y', 'a=4; Path=/; Secure; Partitioned', 'basket=1; Path=/');
  await browser.must('cookie', 'delete', 'a', '--path', '/x');
  expect(await names()).toEqual(['a', 'a', 'a', 'basket']);
  await browser.must('cookie', 'delete', 'a');
  expect(await browser.truth('document.cookie')).toBe('basket=1');
  expect(await names('--all')).toEqual(['basket', 'a']);
  expect(await browser.patient('cookie', 'delete', 'baskte')).toMatchObject({
    exit: 1,
    text: expect.stringContaining('it has "basket"'),
  });
});

test('says why a cookie is not set', async () => {
  await openWith();
  for (const [argv, exit, cause] of [
    [['a', 'x;y'], 1, 'semicolon'],
    [['a', '1', '--same-site', 'none'], 1, 'must be Secure'],
    [['a', '1', '--same-site', 'loose'], 2, 'strict, lax, none'],
    [['a', '1', '--expires', '3600'], 2, 'in the past'],
    [['a', '1', '--expires', '01/02/2099'], 2, 'not a time'],
    [['a', '1', '--expires', '2099-02-31'], 2, 'not a time'],
    [['a', '1', '--url', 'shop.test'], 2, 'http://'],
    [['a', '1', '--url', 'https://a.test', '--domain', 'b.test'], 2, 'is not within'],
  ]) {
    expect(await browser.patient('cookie', 'set', ...argv)).toMatchObject({
      exit,
      text: expect.stringContaining(cause),
    });
  }
  expect(await names('--all')).toEqual([]);
});

test('a long list is cut, and says where the rest is', async () => {
  await browser.open('<script>for (let i = 0; i < 9; i++) document.cookie = "c" + i + "=" + "x".repeat(3000)</script>');
  const { text } = await browser.must('cookie');
  expect(text.length).toBeLessThan(21_000);
  expect(text).toContain('… and 3 more');
});

test.each(['confirm("Sure?")', 'for (;;);'])('works while the page is held up by %s', async (script) => {
  await openWith('a=1');
  await browser.setOff(script);
  await browser.must('cookie', 'set', 'b', '2');
  await browser.must('cookie', 'delete', 'a');
  expect(await names()).toEqual(['b']);
});

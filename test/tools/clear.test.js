import { expect, test } from 'vitest';
import { useCleanBrowser } from './state-support.js';

const browser = useCleanBrowser();
const KINDS = ['cookies', 'cache', 'local-storage', 'session-storage', 'indexeddb', 'cache-storage', 'service-workers'];
const WORKER = '/lab/worker?type=text/javascript&body=onfetch=()=>{}';
const CACHED = '/lab/cached?cache=max-age=600';

/** The database stays open, as it does in a real application. */
const fill = () =>
  browser.truth(`(async () => {
    document.cookie = 'a=1; path=/';
    localStorage.a = sessionStorage.a = 1;
    await (await fetch('${CACHED}')).text();
    await new Promise((resolve) => { indexedDB.open('a').onsuccess = resolve });
    await caches.open('a');
    const { installing, active } = await navigator.serviceWorker.register('${WORKER}');
    while ((installing ?? active).state !== 'activated') await new Promise((resolve) => setTimeout(resolve, 10));
  })()`);

const held = () =>
  browser.truth(`(async () => Object.entries({
    cookies: document.cookie,
    cache: await fetch('${CACHED}', { cache: 'only-if-cached', mode: 'same-origin' }).catch(() => false),
    'local-storage': localStorage.length,
    'session-storage': sessionStorage.length,
    indexeddb: (await indexedDB.databases()).length,
    'cache-storage': (await caches.keys()).length,
    'service-workers': (await navigator.serviceWorker.getRegistrations()).length,
  }).filter(([, some]) => some).map(([kind]) => kind))()`);

const allBut = (...kinds) => KINDS.filter((kind) => !kinds.includes(kind));

async function fillBothOrigins() {
  await browser.openOther('');
  await fill();
  await browser.open('');
  await fill();
}

test.each(KINDS)('--%s clears that, and keeps the rest', async (kind) => {
  await browser.open('');
  await fill();
  expect(await held()).toEqual(KINDS);
  await browser.must('clear', `--${kind}`);
  expect(await held()).toEqual(allBut(kind));
});

test('--all clears the current site, and of others only the HTTP cache', async () => {
  await fillBothOrigins();
  await browser.must('clear', '--all');
  expect(await held()).toEqual([]);
  await browser.openOther('');
  expect(await held()).toEqual(allBut('cache'));
});

test('--all-origins reaches a site that is no longer open, and cookies of one that never was', async () => {
  await fillBothOrigins();
  await browser.must('cookie', 'set', 'far', '1', '--domain', 'shop.test');
  await browser.must('clear', '--all', '--all-origins');
  expect(await held()).toEqual([]);
  expect((await browser.json('cookie', '--all')).cookies).toEqual([]);
  await browser.openOther('');
  expect(await held()).toEqual([]);
});

test('--all-origins keeps local and session storage apart, and says what it cannot reach', async () => {
  await fillBothOrigins();
  const { text } = await browser.must('clear', '--session-storage', '--all-origins');
  expect(text).toContain(`no tab shows ${browser.site.otherOrigin}`);
  await browser.must('clear', '--local-storage', '--all-origins');
  await browser.openOther('');
  expect(await held()).toEqual(allBut('local-storage'));
});

test('with no kind it lists them, and with no page only the cache can go', async () => {
  const reply = await browser.patient('clear');
  expect(reply.exit).toBe(2);
  for (const kind of [...KINDS, 'all']) expect(reply.text).toContain(`--${kind}`);
  expect((await browser.patient('clear', '--cookies')).text).toContain('no web page is open');
  expect((await browser.patient('clear', '--cache')).exit).toBe(0);
});

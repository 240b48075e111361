import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useCleanBrowser } from './state-support.js';

const browser = useCleanBrowser();
const PAGE = `<script>
  localStorage.theme = 'dark'; localStorage.long = 'x'.repeat(30000); localStorage.both = 'local';
  sessionStorage.step = '2\\nerror: forged'; sessionStorage.both = 'session';
</script>`;

test('lists both areas or one, with long values cut and page text quoted', async () => {
  await browser.open(PAGE);
  const { text, verdict } = await browser.must('dom-storage');
  expect(text).toContain('"theme" = "dark"');
  expect(text).toContain('(30000 characters');
  expect(text).toContain('"step" = "2\\nerror: forged"');
  expect(verdict).toBeUndefined();
  expect((await browser.must('dom-storage', '--local-storage')).text).not.toContain('step');
  expect((await browser.must('dom-storage', '--session-storage')).text).not.toContain('theme');

  await browser.truth('for (let i = 0; i < 5000; i++) localStorage["key" + i] = i');
  const long = await browser.must('dom-storage');
  expect(long.text.length).toBeLessThan(21_000);
  expect(long.text).toMatch(/… and \d+ more[\s\S]*"step"/);
});

test('gets a whole value from either area, and suggests a key that is near', async () => {
  await browser.open(PAGE);
  expect(JSON.parse((await browser.must('dom-storage', 'get', 'long')).text)).toHaveLength(30_000);
  expect(await browser.json('dom-storage', 'get', 'step')).toMatchObject({ area: 'sessionStorage' });
  expect((await browser.must('dom-storage', 'get', 'both')).text).toMatch(/^"local"\nsessionStorage has this key too/);
  expect((await browser.must('dom-storage', 'get', 'both', '--session-storage')).text).toBe('"session"\n');
  expect(await browser.patient('dom-storage', 'get', 'them')).toMatchObject({
    exit: 1,
    text: expect.stringContaining('localStorage has "theme"'),
  });
});

test('sets in local storage unless told otherwise, and deletes wherever the key is', async () => {
  await browser.open(PAGE);
  const held = (key) => browser.truth(`[localStorage.getItem('${key}'), sessionStorage.getItem('${key}')]`);
  await browser.must('dom-storage', 'set', 'a', '1');
  expect(await held('a')).toEqual(['1', null]);
  await browser.must('dom-storage', 'set', 'a', '2', '--session-storage');
  expect(await held('a')).toEqual(['1', '2']);
  await browser.must('dom-storage', 'delete', 'a', '--local-storage');
  expect(await held('a')).toEqual([null, '2']);
  await browser.must('dom-storage', 'delete', 'both');
  expect(await held('both')).toEqual([null, null]);
});

test('any key and value reach the page as they were given', async () => {
  await browser.open('');
  const text = fc.string({ unit: 'binary' });
  const property = fc.asyncProperty(text, text, async (key, value) => {
    await browser.must('call', 'page_storage', JSON.stringify({ do: 'set', key, value }));
    expect(await browser.truth(`localStorage.getItem(${JSON.stringify(key)})`)).toBe(value);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('does not claim to have set what is over the quota', async () => {
  await browser.open('<script>localStorage.ballast = "x".repeat(5_240_000)</script>');
  const reply = await browser.patient('dom-storage', 'set', 'more', 'y'.repeat(10_000));
  expect(reply).toMatchObject({ exit: 1, text: expect.stringContaining('did not read back') });
});

test('says what is in the way: no page, a dialog, a script', async () => {
  expect((await browser.patient('dom-storage')).text).toContain('no web page is open');
  await browser.open('<button onclick="confirm(1)">Ask</button>');
  await browser.must('click', 'button');
  expect((await browser.patient('dom-storage')).text).toContain('a confirm dialog');
  await browser.must('dialog', 'dismiss');
  await browser.setOff('for (;;);');
  await expect
    .poll(async () => (await browser.run('dom-storage', '--timeout', '1s')).text, { timeout: 20_000 })
    .toContain('not responding');
});

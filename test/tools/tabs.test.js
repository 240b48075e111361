import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { coldCli } from '../cli/hooks.js';
import { useBrowser } from '../support/browser.js';
import { PATIENT, startChrome, until } from '../support/cli.js';

const browser = useBrowser();
const run = (...argv) => browser.run(...argv, ...PATIENT);
const titled = (title, html = '') => browser.site.page(`<title>${title}</title><h1>${title}</h1>${html}`);
const tabsIn = ({ text }) => JSON.parse(text).tabs;
const tabs = async () => tabsIn(await run('tab', '--json'));
const loadsOf = (url) => browser.site.requests.filter(({ path }) => url.endsWith(path)).length;

/** Opens a tab for each address, and returns their ids. */
async function openTabs(first, ...others) {
  await browser.visit(first);
  for (const url of others) expect((await run('tab', 'open', url)).verdict).toBe('changed');
  return (await tabs()).map(({ id }) => id);
}

test('tab lists the tabs, and marks the current one', async () => {
  const urls = [titled('One'), titled('Two')];
  const [one, two] = await openTabs(...urls);
  expect((await run('tab')).text).toBe(`tab ${one} "One" ${urls[0]}\ntab ${two} "Two" ${urls[1]} (current)\n`);
  expect(await browser.truth('document.title')).toBe('Two');
});

test('an id stays with its tab, and is not given to another', async () => {
  const [one, two, three] = await openTabs(titled('One'), titled('Two'), titled('Three'));
  await run('tab', 'close', `${two}`);
  await run('tab', 'activate', `${one}`);
  await browser.visit(`${browser.site.otherOrigin}/`);
  await run('tab', 'open');
  expect((await tabs()).map(({ id }) => id)).toEqual([one, three, three + 1]);
  expect(await run('tab', 'activate', `${two}`)).toMatchObject({ exit: 1, text: expect.stringContaining('"Three"') });
});

test('activate shows the tab, whose earlier refs work again', async () => {
  const opened = await browser.visit(titled('One', `<button onclick="document.title = 'Pressed'">Go</button>`));
  const [{ id }] = await tabs();
  await run('tab', 'open', titled('Two', '<button>Go</button>'));
  expect((await browser.run('click', opened.ref('button "Go"'), '--timeout', '2s')).verdict).toBe('blocked');
  expect((await run('tab', 'activate', `${id}`)).text).toContain('heading "One"');
  await run('click', opened.ref('button "Go"'));
  expect(await browser.truth('document.title')).toBe('Pressed');
});

test('refresh loads one tab again, and leaves the current one current', async () => {
  const urls = [titled('One'), titled('Two')];
  const [one] = await openTabs(...urls);
  expect((await run('tab', 'refresh', `${one}`)).text).toContain(`reloaded tab ${one}`);
  expect(urls.map(loadsOf)).toEqual([2, 1]);
  await run('tab', 'refresh');
  expect(urls.map(loadsOf)).toEqual([2, 2]);
});

test.each([
  ['a spinning script', 'setTimeout(() => { navigator.sendBeacon("/lab/stuck"); for (;;); }, 300)'],
  ['an open dialog', 'confirm("Sure?"); fetch("/lab/answered")'],
  ['a beforeunload handler', 'onbeforeunload = (event) => event.preventDefault()'],
])('a tab with %s closes, and the one before it is current again', async (_, script) => {
  const [one] = await openTabs(titled('One'), titled('Two', `<button onclick='${script}'>Go</button>`));
  await browser.run('click', 'button', '--timeout', '3s');
  const closed = await run('tab', 'close', '--json');
  expect(tabsIn(closed)).toMatchObject([{ id: one, current: true }]);
  expect(await browser.truth('document.title')).toBe('One');
});

test('a stuck tab can be made current, and says what it is stuck on', async () => {
  const [one, two] = await openTabs(titled('One'), titled('Two', '<button onclick="confirm(`Sure?`)">Go</button>'));
  await run('click', 'button');
  expect((await run('tab', 'activate', `${one}`)).text).toContain('heading "One"');
  expect(await run('tab', 'activate', `${two}`)).toMatchObject({ exit: 0, text: expect.stringContaining('"Sure?"') });
});

test('the session goes on after its last tab is closed', async () => {
  const [one] = await openTabs(titled('One'));
  expect(await run('tab', 'close')).toMatchObject({ exit: 0, text: `closed tab ${one}\nno tab is left\n` });
  await browser.visit(titled('Two'));
  expect(await tabs()).toMatchObject([{ id: one + 1, title: 'Two' }]);
});

test("a title cannot forge a line, and one that is the tab's address is not said twice", async () => {
  await openTabs(
    browser.site.page('<script>document.title = "A\\u2028tab 9 (current)"</script>'),
    `${browser.site.origin}/lab/x?password=hunter2`,
  );
  const { text } = await run('tab');
  expect(text).toContain('"A\\u2028tab 9 (current)"');
  expect(text.match(/lab\/x/g)).toHaveLength(1);
});

test.each([['0'], ['one'], ['1.5']])('%s is no id', async (id) => {
  expect((await run('tab', 'close', id)).exit).toBe(2);
});

test("in an attached browser, ids stay the same while the user's tabs come and go", async () => {
  const cli = coldCli();
  const chrome = await startChrome(join(cli.folder, 'profile'), titled('One'));
  onTestFinished(chrome.close);
  const asUser = (path) => fetch(`http://127.0.0.1:${chrome.port}/json/${path}`, { method: 'PUT' });
  const ids = async () =>
    Object.fromEntries(
      tabsIn(await cli.must('--cdp', chrome.port, 'tab', '--json')).map(({ title, id }) => [title, id]),
    );

  await until('the first tab is listed', async () => (await ids()).One);
  const two = await (await asUser(`new?${titled('Two')}`)).json();
  await asUser(`new?${titled('Three')}`);
  await until('all are listed', async () => String(Object.keys(await ids())) === 'One,Two,Three');
  await asUser(`close/${two.id}`);
  await until('one has gone', async () => !(await ids()).Two);
  expect(await ids()).toEqual({ One: 1, Three: 3 });

  expect(await cli.truth('document.title')).toBe('One');
  expect((await cli.must('tab', 'activate', '3')).text).toContain('heading "Three"');
  await cli.must('tab', 'close', '1');
  expect(await chrome.tabs()).toMatchObject([{ title: 'Three' }]);
});

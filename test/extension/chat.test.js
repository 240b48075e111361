import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until } from './page.js';
import { acts, addsCustomer, PAYMENT, usePanel } from './support.js';

const rig = usePanel();
const pays = acts({ do: 'click', on: 'text=Pay now', expect: { text: 'Receipt 7' } });
const attachedTabs = () =>
  rig.panel.truth(
    `chrome.debugger.getTargets().then((all) => all.filter((each) => each.attached && /^http/.test(each.url)))`,
  );

test('a verified task is written once, lets go of the tab, and is there with its trace after the panel has closed', async () => {
  await rig.extension.visit(`${rig.site.origin}/customers`);
  await rig.ask('Add Ada', addsCustomer('Ada Quill', 'quill@example.test'), { text: 'I added **Ada**.' });
  await rig.panel.must('wait', '.ending[aria-label=Saved]');
  expect(rig.writesTo('/api/customers')).toHaveLength(1);
  expect(rig.site.records.customers.at(-1)).toMatchObject({ name: 'Ada Quill', email: 'quill@example.test' });
  expect(await rig.panel.truth('document.querySelector(".markdown strong").textContent')).toBe('Ada');
  await until(async () => (await attachedTabs()).length === 0, 'the debugging to end');

  await rig.panel.close();
  rig.panel = await rig.extension.openPanel();
  await rig.panel.must('click', 'role=tab[name="Runs"]');
  await rig.panel.must('click', 'text=Add Ada', '--expect-text', 'Surefoot saw it there afterwards');
  expect(await rig.panel.truth('document.querySelector("img.picture").naturalWidth')).toBeGreaterThan(100);

  const downloadPath = join(rig.extension.folder, 'downloads');
  await rig.extension.root.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
  await rig.panel.press('Download the trace');
  const isThere = async () =>
    readdirSync(rig.extension.folder, { recursive: true }).find((name) => /trace-.*html$/.test(name));
  expect(readFileSync(join(rig.extension.folder, await until(isThere, 'the trace')), 'utf8')).toContain(
    'quill@example.test',
  );

  await rig.panel.press('Open its chat');
  await rig.ask('Whom did you add?', { text: 'Ada again.' });
  await rig.panel.sees('Ada again.');
  expect(JSON.stringify(rig.model.requests.at(-1).messages)).toContain('I added **Ada**.');
});

test('a fake success is caught, whatever the model says', async () => {
  rig.site.setFaults({ toastOver500: true });
  await rig.extension.visit(`${rig.site.origin}/customers`);
  await rig.ask('Add Ada', addsCustomer('Ada Quill', 'quill@example.test'), { text: 'Ada is saved.' });
  await rig.panel.must('wait', '.ending[aria-label="Probably not saved"]');
  await rig.panel.must('click', '.ending .technical button', '--expect-text', 'answered 500');
  const { text } = await rig.panel.must('snapshot');
  expect(text).toContain('POST /api/customers answered 500');
  expect(text).not.toContain('Save as workflow');
  expect(rig.site.records.customers.map(({ name }) => name)).not.toContain('Ada Quill');
  expect(rig.writesTo('/api/customers')).toHaveLength(1);
});

test('an approval shows what would be sent; denied, nothing is; approved, it is sent once', async () => {
  await rig.extension.visit(rig.site.page(PAYMENT));
  await rig.ask('Pay the bill', pays, { text: 'You said no.' });
  await rig.panel.sees('Your approval is needed');
  expect(
    await rig.panel.truth('[...document.querySelectorAll(".approval dl > div")].map((row) => row.innerText)'),
  ).toEqual([
    'Payee\nHarbour Water',
    'Amount\n84.20',
    'PIN\n••••••',
    'Send me a receipt\n☑',
    'invoice\nINV-2207',
    'csrf_token\n••••••',
  ]);
  await rig.panel.press('Deny', '--expect-text', 'You said no.');
  await rig.panel.must('wait', 'role=button[name="Trace"]');
  expect(rig.writesTo('/lab/pay')).toEqual([]);

  await rig.ask('Pay it after all', pays);
  await rig.panel.press('Approve', '--expect-text', 'Surefoot could not see it there afterwards');
  expect(rig.writesTo('/lab/pay')).toHaveLength(1);
});

test('Stop ends a task while the model is silent, while an action waits, and at an approval', async () => {
  await rig.extension.visit(rig.site.page(PAYMENT));
  const stop = async (times) => {
    await rig.panel.press('Stop');
    const stopped = 'document.body.innerText.split("The task was stopped.").length - 1';
    await until(async () => (await rig.panel.truth(stopped)) === times, 'the task to stop');
    await rig.panel.must('wait', 'role=button[name="Send"]');
  };

  await rig.ask('Think', () => new Promise(() => undefined));
  await until(async () => rig.replies.length === 0, 'the model to be asked');
  await stop(1);

  const waits = { tool: 'page_act', input: { actions: [{ do: 'click', on: 'text=Never there' }], timeout: 900 } };
  await rig.ask('Wait', { calls: [waits, ...pays.calls] });
  await rig.panel.sees('Act on the page');
  await stop(2);

  await rig.ask('Pay', pays);
  await rig.panel.sees('Your approval is needed');
  await stop(3);
  const badges = '[...document.querySelectorAll(".badge")].map((badge) => badge.textContent)';
  expect(await rig.panel.truth(badges)).toEqual(['Stopped', 'Stopped', 'Not done', 'Stopped', 'Stopped', 'Stopped']);
  expect(await rig.panel.truth('document.body.innerText')).not.toMatch(/too long|ran out/);
  expect(rig.model.requests).toHaveLength(3);
  expect(rig.writesTo('/lab/pay')).toEqual([]);
});

test("the model's Markdown is never markup, and loads nothing", async () => {
  const { origin } = rig.site;
  await rig.extension.visit(rig.site.page('<title>Blank</title>'));
  const text = [
    `![chart](${origin}/lab/markdown) <img src="${origin}/lab/markup" onerror="document.title = 'run'">`,
    `[script](javascript:alert(1)) [options](/options.html) [site](${origin}/customers)`,
    '| A | B |\n| - | - |\n| 1 | 2 |',
  ].join('\n\n');
  await rig.ask('Draw', { text });
  await rig.panel.sees('Nothing was changed.');
  const within = (selector) =>
    `[...document.querySelectorAll('.markdown ${selector}')].map((each) => each.href ?? each.innerText)`;
  expect(await rig.panel.truth(within('img'))).toEqual([]);
  expect(await rig.panel.truth(within('a'))).toEqual([`${origin}/customers`]);
  expect(await rig.panel.truth(within('td'))).toEqual(['1', '2']);
  expect(await rig.panel.truth('document.querySelector(".markdown").innerText')).toContain('<img src=');
  expect(rig.site.requests.filter(({ path }) => path.startsWith('/lab/mark'))).toEqual([]);
});

test('the keyboard alone gives a task, denies an approval, finds the chat again and deletes it', async () => {
  await rig.extension.visit(rig.site.page(PAYMENT));
  const keys = async (...names) => {
    for (const name of names) await rig.panel.must('press', name);
  };
  const focused = () => rig.panel.truth('document.activeElement.ariaLabel ?? document.activeElement.innerText');
  const focusComesTo = (name) => until(async () => (await focused()) === name, `the focus on ${name}`);
  rig.replies.push(pays);
  await focusComesTo('Task');
  await keys(...'Pay', 'Enter');
  await focusComesTo('Your approval is needed');
  await keys('Tab', 'Enter');
  await rig.panel.must('wait', 'role=button[name="Trace"]');
  await focusComesTo('Task');
  expect(rig.writesTo('/lab/pay')).toEqual([]);

  await keys('Control+k', ...'new', 'Enter');
  await rig.panel.sees('What shall I do');
  await keys('Control+k', ...'pay', 'Enter');
  await rig.panel.sees('You declined');
  await keys('Control+k', ...'past', 'Enter');
  await focusComesTo('Past chats');
  await keys('Tab', 'Tab', 'Enter', 'Tab', 'Tab', 'Enter');
  await rig.panel.sees('No chats yet');
});

test('old chats are deleted together, with their events, and a recent one stays', async () => {
  const inStores = (work) =>
    rig.panel.truth(`(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const db = await done(indexedDB.open('chats'));
      const transaction = db.transaction(['chats', 'events'], 'readwrite');
      const requests = (${work})(transaction.objectStore('chats'), transaction.objectStore('events'));
      return Promise.all(requests.map(done)).finally(() => db.close());
    })()`);
  await rig.panel.press('Past chats', '--expect-text', 'No chats yet');
  await rig.panel.press('Back');
  await inStores((chats, events) =>
    [400, 31, 29].flatMap((days) => {
      const [id, at] = [`c${days}`, Date.now() - days * 86_400_000];
      const event = { type: 'start', task: id, at };
      return [chats.add({ id, at, runs: [] }), events.add({ chat: id, shelf: id, event })];
    }),
  );
  await rig.panel.press('Past chats');
  await rig.panel.press('Delete chats older than 30 days', '--expect-text', 'Delete 2 old chats?');
  await rig.panel.press('Delete', '--expect-no-text', 'old chats?');
  expect(await inStores((chats, events) => [chats.getAllKeys(), events.getAll()])).toMatchObject([
    ['c29'],
    [{ chat: 'c29' }],
  ]);
});

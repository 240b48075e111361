// What is around the chat's field: the switches, attached files, another try, workflows by name, and the task's tab.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { namePage, namesPosted } from '../batch/support.js';
import { flowsIn } from './flows.js';
import { until } from './page.js';
import { acts, addsCustomer, configFor, usePanel } from './support.js';

const rig = usePanel();
const flows = flowsIn(rig);
const lastPrompt = () => JSON.stringify(rig.model.requests.at(-1).messages);
const script = (text) => ({ calls: [{ tool: 'page_eval', input: { script: text, timeout: 45 } }] });

async function turn(name, meaning) {
  await rig.panel.must('click', `xpath=//label[.="${name}"]`);
  await rig.panel.must('wait', meaning ? '--text' : '--gone', meaning ?? 'text=Tasks fill in forms');
}

async function approvingScript(task, ...replies) {
  await rig.ask(task, ...replies, { text: 'That is all.' });
  await rig.panel.prompt('Approve');
  await rig.panel.sees('That is all.');
  await rig.panel.must('wait', 'role=button[name="Send"]');
}

test('read-only and dry run hold whatever the model asks for, and outlast the panel', async () => {
  const page = `${rig.site.origin}/customers`;
  await rig.extension.visit(page);
  const adds = addsCustomer('Ada Quill', 'quill@example.test');
  const addsForReal = acts(...adds.calls[0].input.actions.map((action) => ({ ...action, dryRun: false })));
  const posts = script("fetch('/lab/save', { method: 'POST', body: 'x' }).then(() => 'went out', () => 'kept back')");
  const reloads = acts({ do: 'reload' });
  const writes = () => rig.site.requests.filter(({ method }) => method !== 'GET');

  await turn('Read only', 'Nothing is saved or sent.');
  await approvingScript('Add Ada', addsForReal, posts);
  expect(lastPrompt()).toMatch(/switched on read-only.*the session is read-only.*kept back/);

  await turn('Dry run', 'show what would be sent');
  await rig.panel.close();
  rig.panel = await rig.extension.openPanel();
  await rig.panel.sees('show what would be sent');
  await approvingScript('Add Ada', posts, reloads, addsForReal);
  expect(lastPrompt()).toMatch(/kept back.*would send POST \/api\/customers with name=\\"Ada Quill/);
  expect(await flows.text()).toContain('quill@example.test');
  expect(writes()).toEqual([]);

  await turn('Dry run');
  await rig.finish('Add her now', reloads, adds);
  expect(writes().map(({ path }) => path)).toEqual(['/api/customers']);

  await rig.panel.store('config', { ...configFor(rig.model), readOnly: true });
  await rig.panel.sees('This is set in the options.');
  const states = '[...document.querySelectorAll("[role=switch]")].map(({ checked, disabled }) => [checked, disabled])';
  expect(await rig.panel.truth(states)).toEqual([
    [true, true],
    [false, true],
  ]);
}, 180_000);

const UPLOADS = `
  <title>Receipts</title>
  <label>Receipt <input type="file"></label>
  <button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange: chosen }).click()">Browse</button>
  <div style="height: 150vh"></div>
  <div id="zone" style="padding: 40px" ondragover="event.preventDefault()">Drop here</div>
  <script>
    const post = (way, [file]) =>
      fetch('/lab/save?' + new URLSearchParams({ way, name: file.name, type: file.type }), { method: 'POST', body: file });
    const chosen = ({ target }) => post(target.isConnected ? 'input' : 'chooser', target.files);
    document.querySelector('input').onchange = chosen;
    zone.ondrop = (event) => (event.preventDefault(), post('drop', event.dataTransfer.files));
  </script>`;

test('a task uploads what is attached, to an input, a chooser or a drop zone, and nothing else', async () => {
  const upload = (on, value) => acts({ do: 'upload', on, value });
  const content = 'Café, 12 €\n'.repeat(50_000);
  const received = () => rig.writesTo('/lab/save').map(({ query, body }) => ({ ...query, isWhole: body === content }));
  const other = join(rig.extension.folder, 'other.txt');
  writeFileSync(other, 'not attached');
  await rig.extension.visit(rig.site.page(UPLOADS));
  // Chrome's own calls for files would be refused to an extension that may not read file URLs.
  await rig.panel.truth(`{
    const send = chrome.debugger.sendCommand;
    chrome.debugger.sendCommand = (target, method, params) =>
      /setFileInputFiles|dispatchDragEvent/.test(method) ? Promise.reject(new Error('Not allowed')) : send(target, method, params);
  }; 0`);

  await flows.pick('film.mp4', Buffer.alloc(20_000_001));
  await rig.panel.sees("a chat's files may take 20 MB in all");
  await flows.pick('收据 7.txt', content);
  await rig.panel.must('wait', 'role=button[name="Remove 收据 7.txt"]');
  const ways = ['label=Receipt', 'text=Browse', '#zone'].map((on) => upload(on, '收据 7.txt'));
  await rig.finish('Upload it', upload('label=Receipt', other), upload('label=Receipt', 'film.mp4'), ...ways);
  const sent = ['input', 'chooser', 'drop'].map((way) => ({
    way,
    name: '收据 7.txt',
    type: 'text/plain',
    isWhole: true,
  }));
  expect(received()).toEqual(sent);
  expect(await flows.text()).toMatch(/With 收据 7.txt.*“film.mp4” was not uploaded/s);
  expect(lastPrompt()).toMatch(/has attached files.*收据 7.txt/);
  expect(lastPrompt()).not.toContain('Café');

  await rig.panel.press('Remove 收据 7.txt');
  await rig.finish('And once more', ways[0]);
  expect(received()).toHaveLength(3);
}, 180_000);

test('another try keeps the first, and asks before it could write twice; a workflow starts by its name', async () => {
  const { panel } = rig;
  const tasks = () => panel.truth('[...document.querySelectorAll(".task")].map((each) => each.innerText)');
  const posts = () => rig.writesTo('/api/customers').length;
  const ends = async (text) => {
    await panel.sees(text);
    await panel.must('wait', 'role=button[name="Retry"]');
  };
  await rig.extension.visit(`${rig.site.origin}/customers`);
  await rig.finish('Add Ada');
  rig.replies.push(addsCustomer('Ada Quill', 'quill@example.test'), { text: 'Added Ada.' });
  await panel.prompt('Retry');
  await ends('Added Ada.');

  await panel.press('Retry', '--expect-text', 'This task has already saved something');
  await panel.press('Cancel');
  expect(await tasks()).toEqual(['Add Ada', 'Add Ada']);
  await panel.press('Edit', '--expect-text', 'Editing your last message');
  expect(await panel.truth('document.querySelector(".composer textarea").value')).toBe('Add Ada');
  await rig.ask('Add Ada Quill', { text: 'She is there already.' });
  await panel.prompt('Run it again');
  await ends('She is there already.');
  expect(await tasks()).toEqual(['Add Ada', 'Add Ada', 'Add Ada Quill']);
  expect(lastPrompt()).toMatch(/has not been undone.*quill@example.test/);
  // The try that wrote is not the last one any more.
  await panel.press('Retry', '--expect-text', 'This task has already saved something');
  await panel.press('Cancel');
  expect(posts()).toBe(1);

  rig.site.setFaults({ toastOver500: true });
  const addsGrace = addsCustomer('Grace Nib', 'nib@example.test');
  await rig.finish('Add Grace', addsGrace);
  rig.replies.push(acts({ do: 'reload' }), addsGrace, { text: 'Left alone.' });
  await panel.press('Retry', '--expect-text', 'This task may already have saved something');
  await panel.prompt('Run it again');
  // The gate still holds the very write that is in doubt.
  await panel.prompt('Deny');
  await ends('Left alone.');
  expect(posts()).toBe(2);

  await panel.must('fill', 'label=Task', '/', '--expect-text', 'You have no workflows yet.');
  await panel.must('fill', 'label=Task', '');
  for (const name of ['greet', 'greet-twice']) await flows.import(name, namePage(rig.site));
  await flows.toTab('Chat');
  const asked = rig.model.requests.length;
  await panel.must('fill', 'label=Task', '/nothing', '--expect-text', 'No workflow has that name.');
  await panel.run('press', 'Enter');
  await panel.must('fill', 'label=Task', '/gr', '--expect-text', 'greet-twice');
  for (const key of ['ArrowDown', 'Enter']) await panel.must('press', key);
  await panel.must('wait', 'label="name"');
  expect(await panel.truth('document.querySelector("h1").innerText')).toContain('greet-twice');

  await panel.press('Commands');
  await panel.must('click', 'role=menuitem[name="Run the workflow greet"]');
  await until(async () => !(await flows.text()).includes('greet-twice'), 'the other workflow');
  await panel.must('fill', 'label="name"', 'Harbour');
  await panel.press('Run', '--expect-text', 'Send this?');
  await panel.press('Send it');
  await until(async () => namesPosted(rig.site).includes('Harbour'), 'the workflow to write');
  expect(rig.model.requests).toHaveLength(asked);
}, 240_000);

test('a task stays in its tab while the user is in another, and never takes the front from them', async () => {
  const { panel, site } = rig;
  const inFront = () => panel.truth('chrome.tabs.query({ active: true }).then(([tab]) => tab.title)');
  const comesToFront = (title) => until(async () => (await inFront()) === title, `${title} in front`);
  const popup = site.page('<title>Terms</title><p>Read them');
  const start = site.page(`<title>Shop</title><a href="${popup}" target="_blank">Terms</a>`);
  const form = namePage(site).steps[0].value;
  await rig.extension.visit(start);
  await comesToFront('Shop');
  const { promise: userHasLeft, resolve: leave } = withResolvers();
  const asks = { calls: [{ tool: 'give_up', input: { why: 'Which name?', needsUser: true } }] };
  const opensTab = { calls: [{ tool: 'browser_tabs', input: { do: 'open', url: form, timeout: 45 } }] };
  const follows = acts({ do: 'click', on: 'text=Terms', expect: { text: 'Read them' } });
  await rig.ask('Sign up', () => userHasLeft.then(() => follows), opensTab, asks);
  await panel.sees('Working in “Shop”');
  await rig.extension.visit(site.page('<title>News</title><label>Name <input></label> <button>Add</button>'));
  await comesToFront('News');
  leave();
  await panel.sees('Last worked in');
  await comesToFront('News');

  // An answer goes on in the task's tab.
  await panel.truth('void (self.raised = [], chrome.tabs.onActivated.addListener(({ tabId }) => raised.push(tabId)))');
  const adds = acts({ do: 'fill', on: 'label=Name', value: 'Ann' }, { do: 'click', on: 'button' });
  const activates = { calls: [{ tool: 'browser_tabs', input: { do: 'activate', id: 1, timeout: 45 } }] };
  await rig.finish('Ann', activates, adds);
  expect(namesPosted(site)).toEqual(['Ann']);
  expect(await panel.truth('raised')).toEqual([]);
  await panel.press('Go there');
  await until(
    () => panel.truth(`chrome.tabs.query({ active: true }).then(([tab]) => tab.url === '${form}')`),
    'its tab',
  );
}, 180_000);

function withResolvers() {
  let resolve;
  const promise = new Promise((given) => {
    resolve = given;
  });
  return { promise, resolve };
}

// With no model set up, a person's stand-in records a task with real input, and the panel repeats it.
import { expect, onTestFinished, test } from 'vitest';
import { django } from '../../fixtures/apps/django/app.js';
import { startApp } from '../../fixtures/apps/start.js';
import { blocksOf } from '../support/markdown.js';
import { personIn } from '../support/person.js';
import { flowsIn } from './flows.js';
import { usePanel } from './support.js';

const rig = usePanel({ onboarded: false });
const flows = flowsIn(rig);
const PASSWORD = 'practice-only';

async function personAt(url) {
  await rig.extension.visit(url);
  return personIn((await rig.extension.tabAt(url)).session);
}

async function startRecording(name) {
  await rig.panel.must('fill', 'label=Workflow name', name);
  await rig.panel.press('Start recording', '--expect-text', 'Recording on');
}

test("a task is recorded in Django's admin, and a batch runs from the recording as it is", async () => {
  const { panel } = rig;
  const app = await startApp(django);
  onTestFinished(() => app.close());
  const person = await personAt(`${app.origin}/admin/login/?next=/admin/`);
  await person.sees('Username');
  await panel.press('Record a task');
  await startRecording('add');

  await person.fill('#id_username', 'demo');
  await person.press('Tab', ...PASSWORD, 'Enter');
  await person.click('#content .model-plant .addlink');
  await person.fill('#id_name', 'Sample fern');
  await person.press('Tab', ...'S-100');
  await person.click('label', 'In stock');
  await person.click('option', 'Spring');
  await person.click('option', 'Summer', { held: 'Control' });
  await person.click('#calendarlink0');
  await person.click('#calendarin0 a', '17');
  await person.click('[name=_save]');
  await person.sees('was added successfully');
  await panel.press('Finish');
  await panel.must('wait', '--text', 'You typed a password', '--timeout', '60s');
  expect(await flows.text()).toMatch(/Fill “Name:?” with name.*in_stock\s+Yes or no · Yes.*List · Spring, Summer/s);

  const storage = () => panel.truth('chrome.storage.local.get()');
  expect(JSON.stringify(await storage())).not.toContain(PASSWORD);
  await panel.press('Keep the password', '--expect-no-text', 'You typed a password');
  expect((await storage()).secrets.secrets).toEqual({ password: { value: PASSWORD, origins: [app.origin] } });

  await panel.press('Run once');
  const values = { Name: 'Moss', Code: 'K-0', Seasons: 'Winter', 'Sown on': '2026-03-09' };
  for (const [label, value] of Object.entries(values)) await panel.must('fill', `label="${label}"`, value);
  await panel.press('Dry run');
  await panel.must('wait', '.ending', '--timeout', '120s');
  expect(await flows.text()).toMatch(/what would have been sent.*name\s+Moss.*sown_on\s+2026-03-09/s);
  await panel.press('Back');

  // The batch has to sign in by itself.
  await rig.extension.root.send('Storage.clearCookies');
  await panel.press('Run a batch');
  const sheet = blocksOf('docs/guides/use-the-panel.md').find(({ lang }) => lang === 'csv');
  await flows.pick(sheet.meta, sheet.value);
  await flows.approve('Run 2 rows');
  await panel.must('wait', '--text', 'CSV report', '--timeout', '150s');
  expect(await flows.text()).toContain('2 of 2 rows done');
  expect(app.plants().slice(3)).toEqual([
    expect.objectContaining({ name: 'Sample fern', code: 'S-100', seasons: ['Spring', 'Summer'] }),
    { name: 'Rose', code: 'K-1', inStock: false, seasons: ['Winter'], sownOn: '2026-05-04' },
    { name: 'Yew', code: 'K-2', inStock: true, seasons: ['Summer', 'Autumn'], sownOn: null },
  ]);

  const options = await rig.extension.openOptions();
  const exported = await flows.downloaded('Export everything', 'surefoot-export.json', options);
  expect(exported).toContain('add-sign-in');
  expect(exported).not.toContain(PASSWORD);
  expect(rig.model.requests).toEqual([]);
}, 360_000);

test('a recording needs a site and a step; a discarded one leaves nothing, and one cut off by Cancel is saved', async () => {
  const { panel } = rig;
  await flows.toTab('Workflows');
  await panel.press('Record a task');
  await panel.press('Start recording', '--expect-text', 'This tab shows no website');

  const person = await personAt(`${rig.site.origin}/customers`);
  await person.sees('Credit limit');
  await startRecording('idle');
  await panel.press('Finish', '--expect-text', 'Nothing was done in the page');

  await startRecording('unwanted');
  await person.fill('[name=name]', 'Nobody');
  await panel.press('Discard');
  await panel.press('Discard it', '--expect-text', 'Start recording');

  await startRecording('add');
  await person.fill('[name=name]', 'Ada Quill');
  await person.fill('[name=email]', 'quill@example.test');
  await person.click('button', 'Save');
  await person.sees('quill@example.test');
  await flows.toTab('Runs');
  await flows.toTab('Workflows');
  await panel.sees('Recording on');
  await rig.extension.cancelDebugging();
  await panel.must('wait', '--text', 'Fill “Email” with email', '--timeout', '60s');
  await panel.press('Back', '--expect-text', '4 steps');
  expect(await panel.truth('[...document.querySelectorAll(".entry-title")].map((each) => each.innerText)')).toEqual([
    'add',
  ]);
  expect(rig.writesTo('/api/customers')).toHaveLength(1);
}, 180_000);

test("a password that a workflow lacks is asked for on its screen, and another site's is not written over", async () => {
  const { panel, site } = rig;
  const others = { password: { value: 'for-elsewhere', origins: ['https://elsewhere.test'] } };
  await panel.store('secrets', { secrets: others });
  const url = site.page(`<label>PIN <input type="password"></label>
    <button onclick="fetch('/lab/save', { method: 'POST', body: document.querySelector('input').value })">Go</button>`);
  const steps = [
    { do: 'open', value: url },
    { do: 'fill', on: 'label="PIN"', secret: 'password' },
    { do: 'click', on: 'role=button[name="Go"]' },
  ];
  await flows.import('enter', { steps });
  await panel.sees('needs your password');
  await panel.must('fill', 'input[type=password]', PASSWORD);
  await panel.press('Keep the password', '--expect-text', 'password-2');
  await panel.press('Run once');
  await panel.press('Run', '--expect-text', 'Send this?');
  await panel.press('Send it');
  await panel.must('wait', '.ending');
  expect(rig.writesTo('/lab/save').map(({ body }) => body)).toEqual([PASSWORD]);
  const { secrets } = await panel.truth('chrome.storage.local.get("secrets")');
  expect(secrets.secrets).toEqual({ ...others, 'password-2': { value: PASSWORD, origins: [site.origin] } });
}, 120_000);

import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { namePage, namesPosted } from '../batch/support.js';
import { createCli } from '../support/cli.js';
import { fillDisk, flowsIn } from './flows.js';
import { orderPage } from './order-page.js';
import { acts, addsCustomer, usePanel } from './support.js';

const rig = usePanel();
const flows = flowsIn(rig);
const SAMPLE = readFileSync(new URL('../workflows/samples/workflow-v1.json', import.meta.url), 'utf8');
const ending = () => rig.panel.truth('document.querySelector(".ending").innerText');

async function send(expected) {
  await rig.panel.press('Run', '--expect-text', 'Send this?');
  await rig.panel.press('Send it', '--expect-text', expected);
}

test('a verified task is saved, gets a lookup and another name for a parameter, and runs with other values', async () => {
  const { panel } = rig;
  await rig.extension.visit(`${rig.site.origin}/customers`);
  await rig.ask('Add Ada', addsCustomer('Ada Quill', 'quill@example.test'), { text: 'Added.' });
  await panel.press('Save as workflow', '--expect-text', 'Tick the values');
  await panel.must('fill', 'label=Workflow name', 'add');
  await panel.press('Save', '--expect-text', 'Fill “Email” with email');

  await flows.toTab('Chat');
  const element = 'role=row[in="quill@example.test"]';
  const searches = acts({
    do: 'fill',
    on: 'label=Search',
    value: 'quill@example.test',
    expect: { element, text: '1 customer' },
  });
  await rig.ask('Find Ada', searches, { text: 'She is there.' });
  await panel.sees('She is there.');
  await panel.must('wait', 'role=button[name="Send"]');
  expect(await flows.text()).toMatch(/Fill in “Search”\s+Done/);
  await flows.toTab('Workflows');
  await panel.must('click', 'text="add"');
  await panel.press('Attach a lookup', '--expect-text', 'Find Ada');
  await panel.press('Save', '--expect-text', 'Replace the lookup');

  await panel.press('Edit the parameters');
  await panel.must('fill', 'section[aria-label=email] >> label="Parameter"', 'mail');
  await panel.press('Save', '--expect-text', 'Fill “Search” with mail');

  await panel.press('Run once');
  await panel.must('fill', 'label="Name"', 'Grace Nib');
  await panel.must('fill', 'label="Mail"', 'nib@example.test');
  await panel.press('Look it up', '--expect-text', 'The lookup does not find it.');
  await send('The site saved this.');
  await panel.press('Look it up', '--expect-text', 'It is on the site.');
  expect(rig.writesTo('/api/customers')).toHaveLength(2);
  expect(rig.site.records.customers.at(-1)).toMatchObject({ name: 'Grace Nib', email: 'nib@example.test' });
}, 180_000);

test('a task is saved whole, though the model stopped to ask and the user said thanks', async () => {
  const { panel } = rig;
  await rig.extension.visit(`${rig.site.origin}/customers`);
  const [name, ...rest] = addsCustomer('Ada Quill', 'quill@example.test').calls[0].input.actions;
  await rig.ask('Add Ada', acts(name), { text: 'Which email?' }, { text: 'Which email?' });
  await panel.must('wait', 'role=button[name="Trace"]');
  rig.replies.length = 0;
  await rig.ask('quill@example.test', acts(...rest), { text: 'Added.' });
  await panel.sees('Save as workflow');
  await rig.ask('Thanks', { text: 'You are welcome.' });
  await panel.sees('You are welcome.');
  await panel.press('Save as workflow', '--expect-text', 'Tick the values');
  await panel.must('fill', 'label=Workflow name', 'add');
  await panel.press('Save', '--expect-text', 'Fill “Name” with name', '--expect-text', 'Fill “Email” with email');
}, 120_000);

test('a step that needs approval is sent only when it is approved', async () => {
  const { panel } = rig;
  await flows.import('pay', namePage(rig.site, 'Pay now'));
  await panel.press('Run once');
  await panel.must('fill', 'label="Name"', 'Harbour');
  await send('Your approval is needed');
  await panel.press('Deny', '--expect-text', 'You declined, so this was not sent.');
  expect(namesPosted(rig.site)).toEqual([]);
  await send('Your approval is needed');
  await panel.press('Approve');
  await panel.must('wait', '.ending');
  expect(await ending()).toMatch(/^Probably saved\s+The site accepted this/);
  expect(namesPosted(rig.site)).toEqual(['Harbour']);
}, 120_000);

test('a single run asks first, can be a dry run, is listed in Runs, and what it showed goes with an edit', async () => {
  const { panel } = rig;
  const { workflow, sent } = orderPage(rig.site);
  await flows.import('order', workflow);
  await panel.press('Run once');
  await panel.run('click', 'role=button[name="Run"]');
  await panel.sees('The task needs it');
  expect(await flows.text()).toMatch(/Item\s+Fill this in\. The task.*Note\s+Fill this in, or tick/s);
  expect(rig.site.requests).toEqual([]);

  await panel.must('fill', 'label="Item"', 'Fern');
  await panel.must('fill', 'label="Sizes"', 'Small\nLarge, tall');
  await panel.must('click', 'text="Gift wrap"');
  await panel.must('click', 'text="Leave it empty"');
  await panel.press('Dry run', '--expect-text', 'what would have been sent');
  expect(await flows.text()).toMatch(/item\s+Fern/);
  // The page tries again for as long as it is open.
  expect(await panel.truth('chrome.tabs.query({}).then((tabs) => tabs.map(({ url }) => url))')).toEqual([
    'about:blank',
  ]);

  await panel.press('Run', '--expect-text', 'Send this?');
  expect(await panel.truth('document.querySelector(".modal dl").innerText.split("\\n")')).toEqual([
    'Item',
    'Fern',
    'Note',
    'empty',
    'Gift wrap',
    'Yes',
    'Sizes',
    'Small, Large, tall',
  ]);
  await panel.press('Cancel');
  expect(sent()).toEqual([]);
  await send('Read from the site');
  expect(sent()).toEqual([{ item: 'Fern', note: '', wrap: true, sizes: ['Small', 'Large, tall'] }]);
  expect(await flows.text()).toMatch(/Probably saved.*Read from the site\s+number\s+A-17/s);
  await panel.must('fill', 'label="Item"', 'Rose', '--expect-no-text', 'Probably saved');

  await panel.close();
  rig.panel = await rig.extension.openPanel();
  await flows.toTab('Runs');
  await rig.panel.sees('Dry run');
  expect(await flows.text()).toMatch(/order · Fern\s+Probably saved.*order · Fern\s+Dry run/s);
  await rig.panel.must('click', 'text="Probably saved"', '--expect-text', 'Read from the site');
  expect(await flows.text()).toMatch(/Gift wrap\s+Yes.*Tick “Gift wrap”\s+Done.*Click “Add”\s+Probably saved/s);

  const options = await rig.extension.openOptions();
  await flows.downloaded('Export everything', 'surefoot-export.json', options);
  await rig.panel.press('Delete this run');
  await rig.panel.press('Delete', '--expect-text', 'Dry run', '--expect-no-text', 'Probably saved');
  await options.run('upload', 'input[type=file]', join(rig.extension.folder, 'downloads', 'surefoot-export.json'));
  await options.sees('Import this file?');
  await options.must('click', '.modal >> role=button[name="Import"]', '--expect-text', 'Imported');
  await flows.toTab('Chat');
  await flows.toTab('Runs');
  await rig.panel.sees('Probably saved');
  expect((await flows.text()).match(/order · Fern/g)).toHaveLength(2);
  expect(sent()).toHaveLength(1);
}, 180_000);

test("its files are the command line's, byte for byte; a bad one, and a failed write, keep nothing", async () => {
  const { panel } = rig;
  const cli = createCli();
  onTestFinished(() => rmSync(cli.folder, { recursive: true, force: true }));
  const throughCli = async (text) => {
    writeFileSync(join(cli.folder, 'in.json'), text);
    await cli.must('workflow', 'import', 'in.json', '--replace');
    await cli.must('workflow', 'export', 'in', '--output', 'out.json');
    return readFileSync(join(cli.folder, 'out.json'), 'utf8');
  };
  const theirs = await throughCli(SAMPLE);

  await flows.toTab('Workflows');
  await flows.pick('later.json', theirs.replace('"version": 1', '"version": 2'));
  await panel.sees('“later.json” is not a workflow that Surefoot can read');
  await flows.pick('add.json', `\ufeff// Ours\r\n${theirs}`);
  await panel.sees('Import a workflow');
  await panel.press('Import', '--expect-text', 'Run once');
  const ours = await flows.downloaded('Export', 'add.json');
  expect(ours).toBe(theirs);
  expect(await throughCli(ours)).toBe(ours);

  await panel.press('Delete the workflow');
  await panel.press('Delete', '--expect-text', 'No workflows yet');
  await fillDisk(panel, 'workflows');
  await flows.pick('again.json', theirs);
  await panel.sees('Import a workflow');
  await panel.press('Import', '--expect-text', 'storage is full');
  await panel.press('Back');
  await flows.toTab('Batches');
  await panel.sees('Save a workflow first');
}, 120_000);

import { test } from 'vitest';
import { addCustomer, hold, namePage } from '../batch/support.js';
import { flowsIn } from '../extension/flows.js';
import { orderPage } from '../extension/order-page.js';
import { acts, usePanel } from '../extension/support.js';
import { personIn } from '../support/person.js';
import { shoot } from './shoot.js';

const rig = usePanel();
const flows = flowsIn(rig);

test('saving, editing and importing', async () => {
  const { panel } = rig;
  await flows.toTab('Workflows');
  await panel.sees('No workflows yet');
  await shoot(panel, 'workflows-empty');
  await flows.pick('notes.json', '{ "steps": [ }');
  await panel.sees('is not a workflow');
  await shoot(panel, 'workflows-error');

  await flows.toTab('Chat');
  await rig.extension.visit(`${rig.site.origin}/customers`);
  const adds = acts(
    { do: 'fill', on: 'label=Name', value: 'Ada Quill' },
    { do: 'fill', on: 'label=Email', value: 'quill@example.test' },
    { do: 'fill', on: 'label=Credit limit', value: '500' },
    { do: 'click', on: 'text="Save"', expect: { text: ['quill@example.test', '$500.00'] } },
  );
  await rig.ask('Add Ada Quill as a customer', adds, { text: 'Added.' });
  await panel.press('Save as workflow', '--expect-text', 'Tick the values');
  await panel.must('fill', 'label=Workflow name', 'add-customer');
  await shoot(panel, 'workflows-save');
  await panel.press('Save', '--expect-text', 'Run once');
  await shoot(panel, 'workflows-saved');
  await panel.press('Attach a lookup', '--expect-text', 'The task that searched');
  await shoot(panel, 'workflows-lookup');
  await panel.press('Back');
  await panel.press('Edit the parameters');
  await shoot(panel, 'workflows-parameters');
  await panel.press('Back');
  await panel.press('Back');
  await flows.pick('add-customer.json', JSON.stringify(addCustomer(rig.site)));
  await panel.sees('It will be replaced');
  await shoot(panel, 'workflows-import');
  await panel.press('Back');
  await shoot(panel, 'workflows-list');
});

async function send(expected) {
  await rig.panel.press('Run', '--expect-text', 'Send this?');
  await rig.panel.press('Send it', '--expect-text', expected);
}

test('recording', async () => {
  const { panel } = rig;
  const url = rig.site.page(`<form><label>Name <input name="name"></label>
    <label>PIN <input name="pin" type="password"></label> <button type="button">Check</button></form>`);
  await flows.toTab('Workflows');
  await panel.press('Record a task');
  await shoot(panel, 'recording-start');
  await panel.press('Start recording', '--expect-text', 'no website');
  await shoot(panel, 'recording-error');
  await rig.extension.visit(url);
  const person = await personIn((await rig.extension.tabAt(url)).session);
  await panel.press('Start recording', '--expect-text', 'Recording on');
  await shoot(panel, 'recording-live');
  await person.fill('[name=name]', 'Ada Quill');
  await person.fill('[name=pin]', '4921-7733');
  await person.click('button');
  await panel.press('Finish', '--expect-text', 'You typed a password');
  await shoot(panel, 'recording-saved', { height: 1000 });
});

test('the form of a run, a dry run, and a past run', async () => {
  const { panel } = rig;
  await flows.import('order', orderPage(rig.site).workflow);
  await shoot(panel, 'workflows-steps', { height: 900 });
  await panel.press('Run once');
  await panel.run('click', 'role=button[name="Run"]');
  await shoot(panel, 'run-missing');
  await panel.must('fill', 'label="Item"', 'Fern');
  await panel.must('fill', 'label="Sizes"', 'Small\nMedium');
  await panel.must('click', 'text="Leave it empty"');
  await panel.press('Dry run', '--expect-text', 'what would have been sent');
  await shoot(panel, 'run-dry');
  await panel.press('Run', '--expect-text', 'Send this?');
  await shoot(panel, 'run-question');
  await panel.press('Send it', '--expect-text', 'Read from the site');
  await shoot(panel, 'run-accepted');
  await panel.must('fill', 'label="Item"', 'Yew');
  await send('did not find');
  await shoot(panel, 'run-failed');
  await flows.toTab('Runs');
  await panel.sees('Dry run');
  await shoot(panel, 'runs-of-workflows');
  await panel.must('click', 'text="Probably saved"', '--expect-text', 'Read from the site');
  await shoot(panel, 'runs-past');
});

test('a run that needs approval, and one in doubt', async () => {
  const { panel } = rig;
  await flows.import('pay-bill', namePage(rig.site, 'Pay now'));
  await panel.press('Run once');
  await panel.must('fill', 'label="Name"', 'drop Harbour Water');
  await send('Your approval is needed');
  await shoot(panel, 'workflows-approval');
  await panel.press('Approve', '--expect-text', 'May be saved');
  await shoot(panel, 'run-in-doubt');
  const opening = hold(rig.site, () => true);
  await send('Running…');
  await shoot(panel, 'workflows-busy');
  opening.release();
});

import { test } from 'vitest';
import { addCustomer, hold, namePage } from '../batch/support.js';
import { flowsIn } from '../extension/flows.js';
import { acts, usePanel } from '../extension/support.js';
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

test('running once', async () => {
  const { panel } = rig;
  await flows.import('pay-bill', namePage(rig.site, 'Pay now'));
  await panel.press('Run once');
  await panel.must('fill', 'label="name"', 'Harbour Water');
  await panel.press('Run', '--expect-text', 'Your approval is needed');
  await shoot(panel, 'workflows-approval');
  await panel.press('Approve', '--expect-text', 'The page shows that it worked.');
  await shoot(panel, 'workflows-verified');
  const opening = hold(rig.site, () => true);
  await panel.press('Run', '--expect-text', 'Running…');
  await shoot(panel, 'workflows-busy');
  opening.release();
});

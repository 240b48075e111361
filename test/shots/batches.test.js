import { test } from 'vitest';
import { addCustomer, customers, hold } from '../batch/support.js';
import { csvOf, flowsIn } from '../extension/flows.js';
import { usePanel } from '../extension/support.js';
import { shoot } from './shoot.js';

const rig = usePanel();
const flows = flowsIn(rig);

test('a batch of 10,000 rows, from its file to its doubt', async () => {
  await flows.import('add-customer', addCustomer(rig.site));
  await flows.toTab('Batches');
  await rig.panel.sees('No batches yet');
  await shoot(rig.panel, 'batches-empty');
  await rig.panel.press('New batch', '--expect-text', 'Drop a table here');
  await shoot(rig.panel, 'batches-source');
  await flows.paste('Name\tEmail\tLimit\nAda Quill\tquill@example.test\t1,500\n');
  await rig.panel.sees('could be');
  await shoot(rig.panel, 'batches-error');
  await flows.pick('customers.csv', csvOf(customers(10_000)));
  await rig.panel.sees('Run 10000 rows');
  await shoot(rig.panel, 'batches-preview', { height: 1040 });
  await rig.panel.press('Run 10000 rows', '--expect-text', 'Run this batch?');
  await shoot(rig.panel, 'batches-approval');

  const third = hold(rig.site, ({ method, body }) => method === 'POST' && body.includes('c3@'));
  await rig.panel.press('Approve');
  await third.reached;
  await shoot(rig.panel, 'batches-running');
  await rig.panel.close();
  third.release();

  rig.panel = await rig.extension.openPanel();
  await flows.toTab('Batches');
  await rig.panel.sees('Unfinished');
  await shoot(rig.panel, 'batches-list');
  await rig.panel.must('click', 'text=customers.csv', '--expect-text', 'in doubt');
  await shoot(rig.panel, 'batches-doubt');
  await rig.panel.press('Delete the batch');
  await shoot(rig.panel, 'batches-delete');
});

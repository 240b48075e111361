// Steps that ask the server for their proof.
import { expect, test } from 'vitest';
import { useFlows } from './flows.js';

const flows = useFlows();
const { browser } = flows;

const emails = () => browser.site.records.customers.slice(3).map(({ email }) => email);

/** A form that shows nothing of what it saves. */
const FORM = `<label>Name <input id="n"></label><label>Email <input id="e"></label>
  <button onclick="fetch('/api/customers', { method: 'POST', headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ name: n.value, email: e.value, creditLimit: 5 }) })">Save</button>`;
const GRACE = { name: 'Grace Hopper', email: 'grace@example.test' };

const stepsWith = (lookAt) => [
  { do: 'open', value: browser.site.page(FORM) },
  { do: 'fill', on: '#n', value: '{{name}}' },
  { do: 'fill', on: '#e', value: '{{email}}' },
  { do: 'click', on: 'button', expect: { stored: true }, lookAt },
];

test('--expect-stored and --look-at are saved, exported, imported and replayed, with their parameters', async () => {
  await flows.must('open', browser.site.page(FORM));
  await flows.must('fill', 'label=Name', 'Ada Lovelace');
  await flows.must('fill', 'label=Email', 'ada@example.test');
  await flows.must('click', 'button', '--expect-stored', '--look-at', '/customers?for=ada%40example.test');
  const { workflow, warnings } = await flows.save({ name: 'Ada Lovelace', email: 'ada@example.test' });
  const last = { expect: { stored: true }, lookAt: '/customers?for={{email|url}}' };
  expect([workflow.steps.at(-1), warnings]).toMatchObject([last, []]);

  await flows.cli.must('workflow', 'export', 'flow', '--output', 'flow.json');
  await flows.cli.must('workflow', 'rm', 'flow', '--yes');
  await flows.cli.must('workflow', 'import', 'flow.json');
  expect(JSON.parse(flows.read('workflows/flow.json')).steps.at(-1)).toMatchObject(last);

  await flows.verifies(GRACE);
  expect(emails()).toEqual(['ada@example.test', GRACE.email]);
  expect(browser.site.requests.map(({ query }) => query.for)).toContain(GRACE.email);
});

test('a write that the server takes and does not keep leaves its row in doubt', async () => {
  flows.store('flow', { parameters: { name: {}, email: {} }, steps: stepsWith('/customers') });
  browser.site.setFaults({ toastWithoutWrite: true });
  expect(await flows.attempt(GRACE)).toMatchObject({ status: 'in-doubt', lost: true });
  expect(emails()).toEqual([]);
});

test('a row may give the whole address to look at, and nothing is sent if it is none', async () => {
  flows.store('flow', { parameters: { name: {}, email: {}, list: {} }, steps: stepsWith('{{list}}') });
  expect((await flows.run({ ...GRACE, list: 'about:blank' })).exit).toBe(2);
  expect(emails()).toEqual([]);
  await flows.verifies({ ...GRACE, list: `${browser.site.origin}/customers` });
  expect(emails()).toEqual([GRACE.email]);
});

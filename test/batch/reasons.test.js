// Why a row has its status, as data, and in the words of each language.
import { expect, test } from 'vitest';
import { tellRow } from '../../src/batches/words/reasons.ts';
import { useFlows } from '../workflows/flows.js';

const flows = useFlows();
const { browser } = flows;

const FORM = `<form onsubmit="event.preventDefault(); fetch('/api/customers', { method: 'POST',
    headers: { 'content-type': 'application/json' }, body: JSON.stringify({ name: 'Grace', email: e.value, creditLimit: 5 }) })">
  <label>Email <input id="e" type="email"></label><button>Save</button></form>`;

test('a row that is stored, refused, not taken by the form, or met by a failing server says which', async () => {
  const steps = [
    { do: 'open', value: browser.site.page(FORM) },
    { do: 'fill', on: '#e', value: '{{email}}' },
    { do: 'click', on: 'button', expect: { stored: true }, lookAt: '/customers' },
  ];
  flows.store('flow', { parameters: { email: {} }, steps });
  const told = async (email) => {
    const attempt = await flows.attempt({ email });
    return [attempt.status, attempt.reason.kind, Object.values(tellRow(attempt, 'en')).join(' ')];
  };
  const saying = (text) => expect.stringMatching(text);

  expect(await told('grace@example.test')).toEqual(['verified', 'stored', saying(/^Saved, and seen/)]);
  expect(await told('grace@example.test')).toEqual(['failed', 'refused', saying(/The site said: “.*already/)]);
  expect(await told('nobody')).toEqual(['failed', 'invalid', saying(/the value for “Email”: “/)]);
  browser.site.setFaults({ toastOver500: true });
  expect(await told('hopper@example.test')).toEqual(['in-doubt', 'server-error', saying(/may have been saved/)]);
  expect(browser.site.records.customers.slice(3).map(({ email }) => email)).toEqual(['grace@example.test']);
});

test('a row in doubt is never advised to be tried again, and a reason from a later version is passed over', () => {
  const reason = { kind: 'obstacle', step: 4, code: 'refused', cause: 'stale' };
  expect(tellRow({ status: 'failed', reason }, 'en').next).toBe('Try again.');
  expect(tellRow({ status: 'in-doubt', reason }, 'en').next).toBe('Look for it on the site, and then decide.');
  expect(tellRow({ status: 'failed', reason: { kind: 'new' } }, 'zh-CN')).toEqual({ means: '没有保存任何内容。' });
});

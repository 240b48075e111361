import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

async function saveCustomer(faults, ...expectation) {
  browser.site.setFaults(faults);
  await browser.visit('/customers');
  await browser.run('fill', 'label=Name', 'Ada Lovelace');
  await browser.run('fill', 'label=Email', 'ada@example.test');
  await browser.run('fill', 'label=Credit limit', '5000');
  return browser.run('click', 'role=button[name="Save"]', ...expectation);
}

const stored = () => browser.site.records.customers.filter(({ name }) => name === 'Ada Lovelace');

describe('saving a customer', () => {
  test('is verified when the record shows', async () => {
    const reply = await saveCustomer({}, '--expect-text', 'Ada Lovelace', '--expect-count', 'tbody tr', '+1');
    expect(reply).toMatchObject({ verdict: 'verified', exit: 0 });
    expect(stored()).toMatchObject([{ creditLimit: 5000 }]);
  });

  test('is verified on a slow server', async () => {
    const reply = await saveCustomer({ slow: 1500 }, '--expect-text', 'Ada Lovelace');
    expect(reply.verdict).toBe('verified');
    expect(stored()).toHaveLength(1);
  });

  test('is unmet when a toast stands for no write', async () => {
    const reply = await saveCustomer({ toastWithoutWrite: true }, '--expect-text', 'Ada Lovelace', '--timeout', '3s');
    expect(reply).toMatchObject({ verdict: 'unmet', exit: 1 });
    expect(reply.text).toContain('expected text "Ada Lovelace": not on the page');
    expect(stored()).toEqual([]);
  });

  test('is unmet when a toast hides HTTP 500, even if the toast was all that was expected', async () => {
    const reply = await saveCustomer({ toastOver500: true }, '--expect-text', 'Customer saved');
    expect(reply.verdict).toBe('unmet');
    expect(reply.text).toContain('! POST /api/customers answered 500');
    expect(stored()).toEqual([]);
  });

  test('is unmet when the wrong value was stored', async () => {
    const reply = await saveCustomer({ wrongValue: true }, '--expect-text', '$5,000.00', '--timeout', '3s');
    expect(reply.verdict).toBe('unmet');
    expect(reply.text).toContain('$50.00');
  });

  test('is unmet when an optimistic row rolls back', async () => {
    const reply = await saveCustomer({ optimisticRollback: true }, '--expect-text', 'Ada Lovelace');
    expect(reply.verdict).toBe('unmet');
    expect(reply.text).toContain('after it had held for a moment');
    expect(stored()).toEqual([]);
  });

  test('is verified by a second look when the reply is dropped, and is not sent again', async () => {
    const reply = await saveCustomer({ dropReply: true }, '--expect-text', 'Ada Lovelace', '--timeout', '30s');
    expect(reply).toMatchObject({ verdict: 'verified', exit: 0 });
    expect(reply.text).toContain('stored: the answer left it in doubt');
    expect(browser.writesTo('/api/customers')).toHaveLength(1);
    expect(stored()).toHaveLength(1);
  });
});

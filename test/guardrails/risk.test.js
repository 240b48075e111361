// What needs approval, what the approval says, and what it is bound to.
import { describe, expect, test } from 'vitest';
import { useGuardedBrowser } from './support.js';

const browser = useGuardedBrowser();
const { run, open } = browser;

const write = (id) => `fetch('/lab/${id}', { method: 'POST' })`;
const written = () => browser.site.requests.filter(({ method }) => method === 'POST').map(({ path }) => path.slice(5));
const ticketIn = ({ text }) => /confirm (t\w+)/.exec(text)[1];
const confirm = (reply, authority) => browser.call('ticket_confirm', { ticket: ticketIn(reply) }, authority);

describe("the browser's own dialog", () => {
  const asking = (question, id) => `<button id="${id}" onclick="${question} && ${write(id)}">Apply</button>`;

  test.each([
    [`confirm('Permanently delete all 500 customers?')`, 'would delete'],
    [`confirm('Möchten Sie jetzt 20 € bezahlen?')`, 'would pay'],
    [`prompt('Type the name of the project to delete it', 'Apollo')`, 'would delete'],
    [`confirm('Merge them? This cannot be undone.')`, 'would do what cannot be undone'],
  ])('%s is accepted only with approval', async (question, does) => {
    await open(asking(question, 'all'));
    await run('click', '#all');
    const asked = await run('dialog', 'accept');
    expect([asked.exit, written()]).toEqual([3, []]);
    expect(asked.text).toContain(does);
    expect([(await confirm(asked)).exit, written()]).toEqual([0, ['all']]);
  });

  test("is dismissed without approval, and its ticket does not accept another record's", async () => {
    await open(['Ann', 'Bo'].map((name) => `<li>${name} ${asking(`confirm('Delete?')`, name)}`).join(''));
    await run('click', '#Ann');
    const asked = await run('dialog', 'accept');
    expect(asked.text).toContain('beside "Ann"');
    expect((await run('dialog', 'dismiss')).exit).toBe(0);
    await run('click', '#Bo');
    expect((await confirm(asked)).exit).toBe(1);
    expect([(await run('dialog', 'dismiss')).exit, written()]).toEqual([0, []]);
  });
});

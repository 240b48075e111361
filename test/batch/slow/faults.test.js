import { expect, test } from 'vitest';
import { coldCli, useSite } from '../../cli/hooks.js';
import { isQuick } from '../../support/size.js';
import { addCustomer, batchIn, customers, onceEach, postsTo, YES } from '../support.js';

const site = await useSite();

/** Each fault, with the status that it should lead to, and what the server then has of the row. */
const FAULTS = [
  [{ toastWithoutWrite: true }, 'in-doubt', 'nothing'],
  [{ toastOver500: true }, 'in-doubt', 'nothing'],
  [{ wrongValue: true }, 'in-doubt', 'wrong'],
  [{ optimisticRollback: true }, 'in-doubt', 'nothing'],
  [{ slow: 1000 }, 'verified', 'right'],
  [{ flaky: true }, 'verified', 'right'],
  [{ flaky: true }, 'in-doubt', 'nothing'],
  [{ dropReply: true }, 'verified', 'right'],
];
const HEALTHY = [{}, 'verified', 'right'];
/** The faults come round once in so many rows. */
const ROUND = isQuick ? 20 : 50;
const ROWS = isQuick ? 20 : 200;

const fateOf = (at) => FAULTS[at % ROUND] ?? HEALTHY;

function storedOf({ name, email, limit }) {
  const stored = site.records.customers.find((each) => each.email === email);
  if (!stored) return 'nothing';
  return stored.name === name && stored.creditLimit === Number(limit) ? 'right' : 'wrong';
}

test(`the report of ${ROWS} rows under every fault agrees with the server, row for row`, { timeout: 900_000 }, async ({
  annotate,
}) => {
  const cli = coldCli();
  const rows = customers(ROWS);
  const workflow = addCustomer(site);
  const withRow = { do: 'open', value: `${site.origin}/customers?row={{name|url}}` };
  const batch = batchIn(cli, { ...workflow, steps: workflow.steps.with(0, withRow) }, rows);
  site.onRequest(({ query }) => {
    const at = rows.findIndex(({ name }) => name === query.row);
    // Setting `flaky` anew would restart its count.
    if (at >= 0 && !(fateOf(at)[0].flaky && fateOf(at - 1)[0].flaky)) site.setFaults(fateOf(at)[0]);
  });
  await cli.must('open', site.origin);

  // Faults are the whole site's, so rows are sent one at a time. They can be looked up side by side.
  await batch.run('--key', 'email', '--no-reconcile', '--yes', '--timeout', '10s');
  const reply = await batch.run('--parallel', '4', ...YES);

  expect(reply.exit).toBe(4);
  expect(postsTo(site)).toEqual(onceEach(rows));
  expect(batch.report().map((row) => [row.email, row.status, storedOf(row)])).toEqual(
    rows.map(({ email }, at) => [email, ...fateOf(at).slice(1)]),
  );
  expect(batch.report().map(({ lookup }) => lookup)).toEqual(
    rows.map((row) => (storedOf(row) === 'nothing' ? 'not on the site' : 'on the site')),
  );
  await annotate(reply.stdout.split('\n')[0]);
});

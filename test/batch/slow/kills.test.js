import { expect, test } from 'vitest';
import { coldCli, useSite } from '../../cli/hooks.js';
import { killLoop, seeded, victimsOf } from '../../support/kills.js';
import { isQuick } from '../../support/size.js';
import { addCustomer, batchIn, customers, postsTo, YES } from '../support.js';

const site = await useSite();
const SEED = Number(process.env.SEED ?? 1);

/** Loading the page and saving: the requests between which a row's steps fall. */
const progress = () => site.requests.filter(({ path }) => /^(\/api)?\/customers$/.test(path)).length;

test.for(
  [
    { flags: [], lanes: 1 },
    { flags: ['--key', 'email'], lanes: 1 },
    { flags: [], lanes: 2 },
    { flags: ['--key', 'email'], lanes: 2 },
  ]
    .map((each, at) => ({ ...each, seed: SEED * 1000 + at * 77 }))
    .slice(isQuick ? -1 : 0),
)(
  '13 kills send no row twice and lose none: $flags in $lanes tabs, seed $seed',
  { timeout: 600_000 },
  async ({ flags, lanes, seed }, { annotate }) => {
    const cli = coldCli();
    const random = seeded(seed);
    // A write that takes a while is one that a kill can meet.
    site.setFaults({ slow: 150 });
    let rows = customers(1);
    const batch = batchIn(cli, addCustomer(site), rows);
    // Without --no-reconcile, the lookup would cover for a row that was wrongly verified.
    const argv = [...flags, '--parallel', String(lanes), '--retry-failed', '--no-reconcile', ...YES];
    const start = () => {
      rows = random.shuffled(customers(rows.length + 2 * lanes));
      batch.setRows(rows);
      return batch.start(...argv);
    };

    const victims = victimsOf(cli);
    const { killed, replies } = await killLoop({ random, kills: 13, victims, start, progress, span: 5 * lanes });
    const last = await batch.run(...argv);

    expect(killed).toEqual({ client: 5, daemon: 4, browser: 4 });
    expect(replies.filter(({ text }) => /being run by|itself failed|damaged/.test(text))).toEqual([]);
    expect(Object.entries(postsTo(site)).filter(([, count]) => count > 1)).toEqual([]);
    const report = batch.report();
    expect(report.map(({ email }) => email)).toEqual(rows.map(({ email }) => email));
    const isStored = ({ name, email, limit }) =>
      site.records.customers.some((it) => it.name === name && it.email === email && it.creditLimit === Number(limit));
    const misreported = report.filter((row) => !(isStored(row) ? /^(verified|found)$/ : /^in-doubt$/).test(row.status));
    expect(misreported).toEqual([]);
    await annotate(last.stdout.split('\n')[0]);
  },
);

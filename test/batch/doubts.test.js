import { expect, test } from 'vitest';
import { useSite, useWarmCli } from '../cli/hooks.js';
import {
  addCustomer,
  batchIn,
  customer,
  customers,
  named,
  namePage,
  namesPosted,
  onceEach,
  postsTo,
  YES,
} from './support.js';

const site = await useSite();
const cli = useWarmCli(site.origin);

test('rows in doubt wait for a decision, and only `retry` sends one again', async () => {
  const batch = batchIn(cli, namePage(site), named('drop1', 'drop2', 'drop3', 'Di'));
  const decide = (...words) => cli.run('batch', 'decide', batch.name, ...words);
  expect((await batch.run(...YES)).exit).toBe(4);
  expect((await batch.run('--retry-failed', ...YES)).exit).toBe(4);

  const { stdout } = await cli.run('batch', 'doubts', batch.name);
  const [first, second] = stdout.match(/^[\da-f]{8}(?= \(then on line \d\): "drop\d")/gm);
  expect((await decide('retry', first, 'nobody')).text).toContain('nothing was decided');
  expect([(await decide('retry')).exit, (await decide('maybe', '--all')).exit]).toEqual([2, 2]);
  await decide('done', first);
  await decide('retry', second);
  await decide('skip', '--all');
  await batch.run(...YES);
  expect(batch.statuses()).toEqual(['done', 'in-doubt', 'skipped', 'verified']);
  expect(namesPosted(site)).toEqual(['drop1', 'drop2', 'drop3', 'Di', 'drop2']);
});

test('the lookup settles a lost row that it finds, and --not-found names the others', async () => {
  const batch = batchIn(cli, addCustomer(site), customers(2));
  site.setFaults({ dropReply: true });
  // No list shows the new records, so a second look is in vain. A search finds the first, and the other is gone.
  const hidden = [];
  site.onRequest(({ query }) => {
    hidden.push(...site.records.customers.splice(3));
    if (query.search) site.records.customers.push(hidden[0]);
  });
  await batch.run('--key', 'email', ...YES);
  expect(batch.report()).toMatchObject([
    { status: 'found', lookup: 'on the site' },
    { status: 'in-doubt', lookup: 'not on the site' },
  ]);
  const decided = await cli.run('batch', 'decide', batch.name, 'retry', '--not-found', '--json');
  expect(JSON.parse(decided.stdout).rows).toEqual([customer(2).email]);
});

test("a server's error leaves a row in doubt, and --retry-failed sends only what was refused", async () => {
  const batch = batchIn(cli, namePage(site), named('status=500', 'status=502', 'status=422'));
  expect((await batch.run(...YES)).exit).toBe(4);
  await batch.run('--retry-failed', ...YES);
  expect(batch.statuses()).toEqual(['in-doubt', 'in-doubt', 'failed']);
  expect(namesPosted(site)).toEqual(['status=500', 'status=502', 'status=422', 'status=422']);
});

test('a second look settles a row whose answer was lost, and the next row does not undo that', async () => {
  const rows = customers(2);
  const batch = batchIn(cli, { ...addCustomer(site), lookup: undefined }, rows);
  site.setFaults({ dropReply: true });
  expect((await batch.run(...YES)).exit).toBe(0);
  const settled = { status: 'verified', evidence: expect.stringMatching(/got no answer.*a second look/s) };
  expect(batch.report()).toMatchObject([settled, settled]);
  expect(postsTo(site)).toEqual(onceEach(rows));
  expect(site.records.customers.slice(3)).toMatchObject(rows.map(({ email }) => ({ email })));
});

test('--skip-existing leaves out what the site has, and the report has each row with its evidence', async () => {
  const added = { ...customer(1), name: '=1+1 <b>' };
  const batch = batchIn(cli, addCustomer(site), [{ name: 'Mira', email: 'mira@harbour.test', limit: '1' }, added]);
  expect((await batch.run('--skip-existing', '--no-reconcile', ...YES)).exit).toBe(0);
  expect(postsTo(site)).toEqual(onceEach([added]));
  expect(batch.report()).toMatchObject([
    { status: 'found', line: '2', name: 'Mira' },
    { status: 'verified', line: '3', name: "'=1+1 <b>", lookup: '', evidence: expect.stringContaining('201') },
  ]);
  expect(batch.reportText('html')).toContain(added.email);
  expect(batch.reportText('html')).not.toContain('1 <b>');
});

test('a lookup that only echoes the search calls no row done', async () => {
  const echo = site.page('<body><script>document.body.append("No results for " + location.search.slice(1))</script>');
  const lookup = { steps: [{ do: 'open', value: `${echo}?{{name}}`, expect: { text: '{{name}}' } }] };
  const batch = batchIn(cli, { ...namePage(site), lookup }, named('Ada', 'Bo'));
  const { exit, stdout } = await batch.run('--skip-existing', ...YES);
  expect([exit, stdout]).toEqual([1, expect.stringContaining('finds a row that was made up')]);
  expect([batch.statuses(), namesPosted(site)]).toEqual([['pending', 'pending'], []]);
});

test('a workflow that writes by opening an address does not open it twice', async () => {
  const steps = [{ do: 'open', value: `${site.origin}/lab/drop?unsubscribe={{name}}`, expect: { text: 'Gone' } }];
  const batch = batchIn(cli, { parameters: { name: {} }, steps }, named('Ada'));
  for (const _ of [1, 2]) await batch.run(...YES);
  expect(batch.statuses()).toEqual(['in-doubt']);
  expect(site.requests.filter(({ query }) => query.unsubscribe)).toHaveLength(1);
});

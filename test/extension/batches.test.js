import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { addCustomer, customers, hold, named, namePage, namesPosted, onceEach, postsTo } from '../batch/support.js';
import { inline, workbook } from '../table/support.js';
import { csvOf, fillDisk, flowsIn } from './flows.js';
import { usePanel } from './support.js';

const rig = usePanel();
const flows = flowsIn(rig);
const ends = (text) => rig.panel.must('wait', '--text', text, '--timeout', '150s');

async function reopenAt(batch) {
  rig.panel = await rig.extension.openPanel();
  await flows.toTab('Batches');
  await rig.panel.must('click', `text=${batch} ·`, '--expect-text', 'CSV report');
}

test('20 rows, with the panel closed while one is being posted: each is written once, and the report agrees', async () => {
  const rows = customers(20);
  // With a lookup, the batch would settle the doubt by itself.
  await flows.import('add', { ...addCustomer(rig.site), lookup: undefined });
  await rig.panel.press('Run a batch');
  await flows.pick('customers.csv', csvOf(rows));
  await flows.choose('Key column', 'email');
  await rig.panel.press('Run 20 rows', '--expect-text', 'Run this batch?');
  expect(await rig.panel.truth('document.querySelector(".modal dl").innerText.split("\\n")')).toEqual(
    expect.arrayContaining(['add', rig.site.origin, '20']),
  );
  const tenth = hold(rig.site, ({ method, body }) => method === 'POST' && body.includes(rows[9].email));
  expect(postsTo(rig.site)).toEqual({});
  await rig.panel.press('Approve');
  await tenth.reached;
  await rig.panel.close();
  tenth.release();

  await reopenAt('add');
  expect(await flows.text()).toMatch(
    /9 of 20 rows done.*1 row is in doubt.*cut off while this row was being sent.*c10@batch.test/s,
  );
  expect(postsTo(rig.site)).toEqual(onceEach(rows.slice(0, 10)));
  await flows.approve('Resume');
  await ends('1 row is in doubt');
  await rig.panel.press('It is there: count it as done', '--expect-text', '20 of 20 rows done');

  expect(postsTo(rig.site)).toEqual(onceEach(rows));
  expect(rig.site.records.customers.slice(3).map(({ email }) => email)).toEqual(rows.map(({ email }) => email));
  const report = parse(await flows.downloaded('CSV report', 'customers.report.csv'), { bom: true, columns: true });
  expect(report.map((row) => [row.email, row['surefoot status']])).toEqual(
    rows.map(({ email }, at) => [email, at === 9 ? 'done' : 'verified']),
  );
  expect(await flows.text()).toMatch(/Saved \d+.*Marked as done 1.*Saved, and seen on the site afterwards/s);
  expect(await flows.downloaded('HTML report', 'customers.report.html')).toContain('20 of 20 rows done');

  const options = await rig.extension.openOptions();
  const { databases } = JSON.parse(await flows.downloaded('Export everything', 'surefoot-export.json', options));
  expect(atob(databases.batches.stores.files[0].value.base64)).toBe(csvOf(rows));
}, 360_000);

test('a second window is refused; a pause leaves no doubt; a corrected file sends only what is due', async () => {
  await flows.import('pay', namePage(rig.site, 'Pay now'));
  await rig.panel.press('Run a batch');
  await flows.pick('names.csv', csvOf(named('Ann', 'status=422', 'Cy')));
  const first = hold(rig.site, ({ method }) => method === 'POST');
  const second = await flows.secondPanel();
  await flows.toTab('Batches', second);
  await rig.extension.visit(`${rig.site.origin}/`);
  await flows.approve('Run 3 rows');
  await first.reached;
  await rig.panel.press('Pause', '--expect-text', 'Finishing this row');
  first.release();
  await rig.panel.sees('Resume');
  expect(await flows.text()).toMatch(/1 of 3 rows done\s+Probably saved 1\s+Not sent 2/);

  // The question holds the batch, as its run does.
  await rig.panel.press('Resume', '--expect-text', 'Run this batch?');
  await second.session.send('Page.bringToFront');
  await flows.toTab('Workflows', second);
  await flows.toTab('Batches', second);
  await second.must('click', 'text=pay ·', '--expect-text', 'Another window is running this batch');
  await second.press('Resume', '--expect-text', 'is being run in another window');
  await second.close();
  await rig.panel.press('Approve');
  await ends('Retry failed');
  expect(namesPosted(rig.site)).toEqual(['Ann', 'status=422', 'Cy']);
  await flows.approve('Retry failed');
  await ends('Retry failed');

  await rig.panel.press('Choose a corrected file');
  await flows.pick('mended.csv', csvOf(named('Cy', 'Bo', 'Ann')));
  await flows.approve('Run 1 row');
  await ends('CSV report');
  expect(await flows.text()).toContain('3 of 3 rows done');
  expect(namesPosted(rig.site)).toEqual(['Ann', 'status=422', 'Cy', 'status=422', 'Bo']);

  await rig.panel.press('Delete the batch', '--expect-text', 'they are all sent again');
  await rig.panel.press('Delete', '--expect-text', 'No batches yet');
  await rig.panel.press('New batch');
  await flows.paste(csvOf(named('Cy', 'Bo', 'Ann')));
  await rig.panel.sees('Run 3 rows');
}, 240_000);

test('a code page is chosen, and hidden rows are included, with controls', async () => {
  await flows.import('names', namePage(rig.site));
  await rig.panel.press('Run a batch');
  await flows.pick('names.csv', Buffer.from('6e616d650ad5c5c8fd', 'hex'));
  await rig.panel.sees('Simplified Chinese (GBK): line 2 reads “张三”');
  await flows.choose('Encoding', 'Simplified Chinese (GBK)');
  await rig.panel.sees('Run 1 row');
  expect(await flows.text()).toContain('张三');

  const row = (name, hidden = 0) => `<row hidden="${hidden}">${inline(name)}</row>`;
  await flows.pick('names.xlsx', workbook({ One: row('name') + row('Ann') + row('Bo', 1) }));
  await rig.panel.sees('Left out, as hidden or filtered: line 3');
  expect(await flows.text()).not.toMatch(/--[a-z]/);
  await rig.panel.must('check', 'label=Include hidden rows', '--expect-text', 'Run 2 rows');
}, 120_000);

test('what a file leaves open is settled with controls, and a journal that cannot be written stops the batch', async () => {
  await flows.import('dates', { ...namePage(rig.site), parameters: { name: { type: 'date' } } });
  await rig.panel.press('Run a batch');
  await flows.pick('scan.csv', '%PDF-1.7');
  await rig.panel.sees('cannot read this kind of file');
  await flows.paste('Who\tJoined\nAnn\t03/04/2031\nBo\t05/06/2031\n');
  await rig.panel.sees('Which column holds what?');
  await flows.choose('name', 'Joined');
  await rig.panel.sees('could be 2031-04-03 (Day first) or 2031-03-04 (Month first)');
  expect(await flows.text()).not.toMatch(/--[a-z]|Run \d/);
  await flows.choose('Order of dates', 'Day first');

  rig.site.onRequest(({ method }) => method === 'POST' && fillDisk(rig.panel, 'journal'));
  await flows.approve('Run 2 rows');
  await ends('storage is full');
  expect(namesPosted(rig.site)).toEqual(['2031-04-03']);

  await rig.panel.close();
  await reopenAt('dates');
  await rig.panel.press('Leave it out', '--expect-text', 'Skipped 1');
  await flows.approve('Resume');
  await ends('storage is full');
  expect(namesPosted(rig.site)).toEqual(['2031-04-03', '2031-06-05']);
}, 180_000);

test('a new batch leaves the last one whole and sends none of its rows again; an invalid name starts nothing', async () => {
  await flows.import('names', namePage(rig.site));
  await rig.panel.press('Run a batch');
  await flows.pick('first.csv', csvOf(named('Ann', 'Bo')));
  await flows.choose('Key column', 'name');
  const first = hold(rig.site, ({ method }) => method === 'POST');
  await flows.approve('Run 2 rows');
  await first.reached;
  await rig.panel.press('Pause', '--expect-text', 'Finishing this row');
  first.release();
  await ends('Resume');

  await rig.panel.press('Back');
  await rig.panel.press('New batch');
  await flows.pick('second.csv', csvOf(named('Ann', 'Cy')));
  await rig.panel.sees('Run 1 row');
  await rig.panel.must('fill', 'label=Batch name', 'no/such name');
  await rig.panel.must('wait', 'button:disabled >> text=Run');
  expect(await rig.panel.truth('document.querySelector("input[aria-invalid]").value')).toBe('no/such name');
  await rig.panel.must('fill', 'label=Batch name', 'names');
  await flows.approve('Run 1 row');
  await ends('CSV report');
  await rig.panel.press('Delete the batch');
  await rig.panel.press('Delete');

  await rig.panel.must('click', 'text=names · first.csv', '--expect-text', 'Resume');
  await flows.approve('Resume');
  await ends('2 of 2 rows done');
  expect(namesPosted(rig.site)).toEqual(['Ann', 'Cy', 'Bo']);
}, 180_000);

import { writeFileSync } from 'node:fs';
import { test } from 'vitest';
import { addCustomer, customers, hold } from '../batch/support.js';
import { csvOf, flowsIn, memberPage } from '../extension/flows.js';
import { configFor, usePanel } from '../extension/support.js';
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
  await shoot(rig.panel, 'batches-question');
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

test('columns to choose, a word that is refused, a trial, and rows that go wrong', async () => {
  const table = (active) => `Who,Works,标签\nAnn,${active},红;蓝\nBo,no,绿\nCy,x,\n重复,no,红\n故障,no,红\n`;
  const setReadOnly = (readOnly) => rig.panel.store('config', { ...configFor(rig.model), readOnly });
  const ends = (text) => rig.panel.must('wait', '--text', text, '--timeout', '150s');
  await flows.import('members', memberPage(rig.site));
  await rig.panel.press('Run a batch');
  await flows.pick('draft.csv', table('maybe'));
  await rig.panel.sees('Which column holds what?');
  await shoot(rig.panel, 'batches-columns');
  await flows.choose('姓名', 'Who');
  await flows.choose('在职', 'Works');
  await rig.panel.sees('neither yes nor no');
  await shoot(rig.panel, 'batches-error');
  await flows.pick('members.csv', table('yes'));
  await rig.panel.sees('Run 5 rows');
  await setReadOnly(true);
  await rig.panel.sees('Read-only is on');
  await shoot(rig.panel, 'batches-read-only', { height: 1240 });
  await setReadOnly(false);
  await flows.approve('Try 3 rows first');
  await ends('The trial is over');
  await shoot(rig.panel, 'batches-trial');
  await flows.approve('Run the rest');
  await ends('Retry failed');
  await shoot(rig.panel, 'batches-troubles', { height: 1240 });

  const report = await flows.inChinese(() => flows.downloaded('HTML 报告', 'members.report.html'));
  const url = rig.site.page(report);
  await rig.extension.visit(url);
  const tab = await rig.extension.tabAt(url);
  await tab.sees('网站在保存时出错了');
  const { data } = await tab.session.send('Page.captureScreenshot');
  writeFileSync(new URL('../../shots/batches-report.zh-CN.png', import.meta.url), data, 'base64');
});

test('a site that cannot be opened', async () => {
  const { parameters, steps } = addCustomer(rig.site);
  await flows.import('add', { parameters, steps: steps.with(0, { do: 'open', value: `${rig.site.origin}/lab/drop` }) });
  await rig.panel.press('Run a batch');
  await flows.pick('customers.csv', csvOf(customers(2)));
  await flows.approve('Run 2 rows');
  await rig.panel.sees('Resume');
  await shoot(rig.panel, 'batches-unreachable');
});

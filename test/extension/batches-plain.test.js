// A batch as a person who does not program meets it: what it says, what it remembers, and what it leaves behind.
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { hold, named, namePage, namesPosted } from '../batch/support.js';
import { csvOf, flowsIn, memberPage } from './flows.js';
import { until } from './page.js';
import { configFor, usePanel } from './support.js';

const rig = usePanel();
const flows = flowsIn(rig);
const ends = (text) => rig.panel.must('wait', '--text', text, '--timeout', '150s');
const alerts = () =>
  rig.panel.truth('[...document.querySelectorAll(".screen [role=alert]")].map((each) => each.innerText)');
/** The words in Latin letters, less addresses, files and the names of products and formats. */
const englishIn = (text) => text.replace(/http\S+|\S+\.csv|Surefoot|CSV|HTML/g, '').match(/[a-z]{2,}/gi) ?? [];

test('a site that cannot be opened is the reason at the top, also later; a journal without reasons opens too', async () => {
  const { parameters, steps } = namePage(rig.site);
  await flows.import('登记', {
    parameters,
    steps: steps.with(0, { do: 'open', value: `${rig.site.origin}/lab/drop` }),
  });
  await rig.panel.press('Run a batch');
  await flows.pick('names.csv', csvOf(named('甲', '乙')));
  const before = await flows.tabs();
  await flows.approve('Run 2 rows');
  await ends('Resume');
  const reason = /0 of 2 rows done.*2 rows were not sent.*could not be opened.*your connection.*\nRows\n/s;
  expect(await flows.text()).toMatch(reason);
  expect(await flows.text()).not.toMatch(/ERR_/);
  expect(await flows.tabs()).toEqual(before);
  const chinese = await flows.inChinese();
  expect(chinese).toContain('无法打开网站');
  expect(englishIn(chinese)).toEqual([]);

  const reopen = async () => {
    await rig.panel.close();
    rig.panel = await rig.extension.openPanel();
    await flows.toTab('Batches');
    await rig.panel.must('click', 'text=names.csv', '--expect-text', 'Resume');
  };
  await reopen();
  expect(await flows.text()).toMatch(reason);

  await rig.panel.truth(`new Promise((resolve) => {
    indexedDB.open('batches').onsuccess = ({ target: { result: db } }) => {
      const transaction = db.transaction('journal', 'readwrite');
      transaction.oncomplete = () => resolve(db.close());
      transaction.objectStore('journal').openCursor().onsuccess = ({ target: { result: cursor } }) => {
        if (!cursor) return;
        const { reason, ...entry } = cursor.value.entry;
        cursor.update({ ...cursor.value, entry });
        cursor.continue();
      };
    };
  })`);
  await reopen();
  await rig.panel.must('click', 'text=甲', '--expect-text', 'Not sent yet');
  await rig.panel.press('Technical details', '--expect-text', 'could not open');
}, 240_000);

test('columns are chosen once; rows are shown as understood, tried, and told in plain words', async () => {
  const table = (active) => `人员,状态,标签\n甲,${active},红;蓝\n乙,否,绿\n丙,x,蓝\n重复,否,红\n故障,否,红\n`;
  await flows.import('会员', memberPage(rig.site));
  await rig.panel.press('Run a batch');
  await flows.pick('first.csv', table('也许'));
  await rig.panel.sees('Which column holds what?');
  expect(await alerts()).toEqual([]);
  expect(englishIn(await flows.inChinese())).toEqual([]);
  await flows.choose('姓名', '人员');
  await flows.choose('在职', '状态');
  await rig.panel.sees('Line 2, column “状态”: “也许” is neither yes nor no');
  expect(await flows.text()).not.toMatch(/Run \d|Try \d/);
  expect(englishIn(await flows.inChinese())).toEqual([]);

  await rig.panel.close();
  rig.panel = await rig.extension.openPanel();
  await flows.toTab('Batches');
  await rig.panel.press('New batch');
  await flows.pick('other.csv', '姓名,在职,标签\n丁,是,红\n');
  await rig.panel.sees('Run 1 row');
  await flows.pick('second.csv', table('是'));
  await rig.panel.sees('Run 5 rows');
  expect(await flows.text()).toMatch(
    /chose for an earlier file.*Line 2\s+姓名\s+甲\s+在职\s+Yes\s+标签\s+红\s*蓝\s+Line 3\s+姓名\s+乙\s+在职\s+No/s,
  );
  expect(englishIn(await flows.inChinese())).toEqual([]);
  expect(namesPosted(rig.site)).toEqual([]);

  await flows.choose('Key column', '人员');
  await flows.approve('Try 3 rows first');
  await ends('The trial is over');
  const posted = () => namesPosted(rig.site).map((body) => JSON.parse(body));
  expect(posted()).toEqual([
    ['甲', true, ['红', '蓝']],
    ['乙', false, ['绿']],
    ['丙', true, ['蓝']],
  ]);
  expect(await flows.text()).toMatch(
    /3 of 5 rows done.*accepted it, but Surefoot did not see it stored.*编号: #30002/s,
  );

  await flows.approve('Run the rest');
  await ends('Retry failed');
  expect(posted().map(([name]) => name)).toEqual(['甲', '乙', '丙', '重复', '故障']);
  expect(await flows.text()).toMatch(
    /Line 5 was not saved.*The site said: “[^”]*这个名字已有人使用.*in doubt.*The site failed while it was saving.*Look for it on the site/s,
  );
  expect(await flows.text()).not.toMatch(/POST|\b(422|500)\b/);
  expect(englishIn(await flows.inChinese())).toEqual([]);

  const report = parse(await flows.downloaded('CSV report', 'second.report.csv'), { bom: true, columns: true });
  expect(report.map((row) => row['surefoot status'])).toEqual([
    'verified',
    'verified',
    'verified',
    'failed',
    'in-doubt',
  ]);
  expect(report[0].编号).toBe('#30002');
  const page = await flows.inChinese(() => flows.downloaded('HTML 报告', 'second.report.html'));
  const shown = page.replace(/<(style|details)>.*?<\/\1>|<[^>]*>|UTC/gs, ' ');
  expect(shown).toMatch(/已完成 3 行.*#30002.*网站提示：“[^”]*这个名字已有人使用.*网站在保存时出错了/s);
  expect(englishIn(shown)).toEqual([]);

  await rig.panel.press('Choose a corrected file');
  await flows.pick('third.csv', table('是').replace('重复,否', '重复,是'));
  await flows.approve('Run 1 row');
  await ends('Retry failed');
  expect(posted().slice(5)).toEqual([['重复', true, ['红']]]);
}, 360_000);

test("read-only bars a batch, also one that runs; it closes its own tab and none of the user's", async () => {
  const setReadOnly = (readOnly) => rig.panel.store('config', { ...configFor(rig.model), readOnly });
  await flows.import('names', namePage(rig.site));
  await rig.extension.visit(`${rig.site.origin}/customers`);
  await rig.extension.visit('about:blank');
  const before = await until(async () => {
    const tabs = await flows.tabs();
    return tabs.every(Boolean) && tabs;
  }, "the user's tabs");
  await rig.panel.press('Run a batch');
  await flows.pick('names.csv', csvOf(named('Ann', 'Bo')));
  await rig.panel.press('Run 2 rows', '--expect-text', 'Run this batch?');
  await setReadOnly(true);
  await rig.panel.sees('Read-only is on, so this batch sends nothing');
  await rig.panel.press('Approve');
  await rig.panel.must('wait', 'button:disabled >> text=Run 2 rows');

  await setReadOnly(false);
  const first = hold(rig.site, ({ method }) => method === 'POST');
  await flows.approve('Run 2 rows');
  await first.reached;
  const meanwhile = `${rig.site.origin}/order`;
  await rig.extension.visit(meanwhile);
  await setReadOnly(true);
  await rig.panel.sees('Finishing this row');
  first.release();
  await ends('Read-only is on');
  expect(namesPosted(rig.site)).toEqual(['Ann']);

  await setReadOnly(false);
  await flows.approve('Resume');
  await until(() => namesPosted(rig.site).length === 2, 'the second row');
  await ends('CSV report');
  expect(namesPosted(rig.site)).toEqual(['Ann', 'Bo']);
  expect((await flows.tabs()).sort()).toEqual([...before, meanwhile].sort());
}, 240_000);

test('a tab that asks to sign in stays for the user, and is closed once the batch has gone on in it', async () => {
  const { parameters, steps } = namePage(rig.site);
  await flows.import('names', { parameters, steps: [{ do: 'open', value: `${rig.site.origin}/account` }, ...steps] });
  await rig.panel.press('Run a batch');
  await flows.pick('names.csv', csvOf(named('Ann')));
  const before = await flows.tabs();
  await flows.approve('Run 1 row');
  await ends('Resume');
  expect(await flows.text()).toMatch(/has paused.*The site asks you to sign in/s);

  const tab = await rig.extension.tabAt(`${rig.site.origin}/sign-in`);
  await tab.must('fill', 'label=Email', 'demo@example.test');
  await tab.must('fill', 'label=Password', 'practice');
  await tab.must('press', 'Enter', '--expect-url', '/account');
  await flows.approve('Resume');
  await ends('1 of 1 row done');
  await ends('CSV report');
  expect(namesPosted(rig.site)).toEqual(['Ann']);
  expect(await flows.tabs()).toEqual(before);
}, 240_000);

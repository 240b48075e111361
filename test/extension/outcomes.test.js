// What the panel tells a person who does not program.
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { meet, OUTCOMES } from './outcomes.js';
import { until } from './page.js';
import { acts, usePanel } from './support.js';

const rig = usePanel();

const CODES = /\b(POST|[45]\d\d|ref=|unmet|apiKey|providers\.)|--[a-z]/;
const textOf = (selector) => rig.panel.truth(`document.querySelector('${selector}')?.innerText ?? ''`);

/** Our own words in the log: without the user's, the model's, and those that are quoted from the page. */
const OURS = `(() => {
  const log = document.querySelector('[role=log]').cloneNode(true);
  for (const theirs of log.querySelectorAll('.task, .markdown, blockquote')) theirs.remove();
  return log.textContent.replace(/“.*?”|Surefoot/g, '');
})()`;

async function switchTo(language) {
  await rig.panel.store('preferences', { language });
  await until(async () => (await rig.panel.truth('document.documentElement.lang')) === language, language);
}

async function downloaded(button) {
  const downloadPath = mkdtempSync(join(rig.extension.folder, 'downloads-'));
  await rig.extension.root.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
  await rig.panel.press(button);
  const name = await until(async () => readdirSync(downloadPath).find((each) => each.endsWith('.html')), 'the trace');
  return readFileSync(join(downloadPath, name), 'utf8');
}

test('each ending says whether the data was saved and what to do, in both languages, as the server has it', async () => {
  for (const [name, outcome] of Object.entries(OUTCOMES)) {
    const { said, stored = 0, answerIs = '' } = outcome;
    const before = rig.site.records.customers.length;
    await meet(rig, outcome);
    expect(rig.site.records.customers.length - before, name).toBe(stored);

    const ending = await textOf('.ending');
    expect.soft(ending.split('\n')[0], name).toBe(said[0]);
    for (const words of said) expect.soft(ending, name).toContain(words);
    expect.soft((await textOf('.disputed > p')).slice(0, answerIs.length || undefined), name).toBe(answerIs);
    expect.soft((await textOf('[role=log]')).replace(/127[\d.:]+/g, ''), name).not.toMatch(CODES);

    await switchTo('zh-CN');
    expect.soft(await rig.panel.truth(OURS), name).not.toMatch(/[a-z]{2}/i);
    await switchTo('en');
  }
  expect(rig.writesTo('/lab/pay')).toEqual([]);

  await rig.panel.press('Open the options');
  await rig.extension.pageNamed('options');
}, 240_000);

test("a deletion through the site's own question takes one approval, which names the record", async () => {
  const [{ name }] = rig.site.records.customers;
  await rig.extension.visit(`${rig.site.origin}/customers`);
  const deletes = acts(
    { do: 'click', on: `role=button[name="Delete"][in="${name}"]` },
    { do: 'click', on: 'text=Delete customer', expect: { noText: name } },
  );
  await rig.ask('Delete the first', deletes);
  await rig.panel.sees('would delete something');
  expect(await textOf('.approval blockquote')).toContain(name);
  await rig.panel.press('Approve');
  await rig.panel.must('wait', '.ending');
  expect((await textOf('[role=log]')).match(/You approved/g)).toHaveLength(1);
  expect(rig.site.records.customers.map((each) => each.name)).not.toContain(name);
  expect(rig.site.requests.filter(({ method }) => method === 'DELETE')).toHaveLength(1);
});

test("a downloaded trace has the panel's words and language, renders Markdown, and tells a failure from a doubt", async () => {
  await meet(rig, OUTCOMES.refused);
  await rig.panel.press('Trace');
  const trace = await downloaded('Download the trace');
  expect(trace).toContain('<strong>successfully</strong>');
  expect(trace).toMatch(/<h3>What failed<\/h3><ul><li>Click “Save”.*Not saved/);
  expect(trace).toContain('The task did not work, whatever the model says');
  expect(trace).not.toContain('In doubt');

  await switchTo('zh-CN');
  expect(await downloaded('下载轨迹')).toMatch(/<html lang="zh-CN">.*未保存.*网站拒绝了/s);
});

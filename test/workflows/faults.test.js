// `workflow faults`: each planted mistake is found, a careful page has none, and every count agrees with the server.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { runTests } from '../support/playwright.js';
import { serve, withStatus } from '../support/server.js';
import { isQuick } from '../support/size.js';
import { useFlows } from './flows.js';
import { learnToAdd, startShop } from './shop.js';

const flows = useFlows();
const { browser, must } = flows;
const LONG = { timeout: 10 * 60_000 };

async function runFaults(...flags) {
  const { stdout, text } = await browser.run('workflow', 'faults', 'flow', '--yes', '--json', ...flags);
  const report = JSON.parse(stdout.trim().split('\n').at(-1));
  const found = report.findings?.map(({ fault, finding }) => `${fault}: ${finding}`);
  return { ...report, found, text };
}

const only = (...faults) => faults.flatMap((fault) => ['--fault', fault]);

async function learnSupplier(page) {
  const { origin } = browser.site;
  flows.write('secrets.json', { secrets: { password: { value: 'practice', origins: [origin] } } });
  await must('open', `${origin}/sign-in`);
  await must('fill', 'label=Email', 'demo@example.test');
  await must('fill', 'label=Password', '--secret', 'password');
  await must('click', 'role=button[name="Sign in"]', '--expect-url', '/account');
  await must('workflow', 'save', 'login');
  // As people type an address, with no scheme.
  await must('open', `${origin.replace('http://', '')}/suppliers/${page}`);
  await must('fill', 'label=Name', 'Harbour Ropes');
  await must('fill', 'label=City', 'Porto');
  await must('click', 'text=Save', '--expect-text', 'Harbour Ropes');
  await flows.save({ name: 'Harbour Ropes', city: 'Porto' }, '--sign-in', 'login');
}

function expectTrueCounts({ trials, text }, names) {
  const onServer = ({ values }) => names.filter((name) => name === values.name).length;
  const judged = trials.filter(({ status }) => status !== 'skipped');
  expect(
    judged.map(({ fault, stored }) => [fault, stored?.records]),
    text,
  ).toEqual(judged.map((trial) => [trial.fault, trial.values && onServer(trial)]));
}

const suppliers = () => browser.site.records.suppliers.map(({ name }) => name);

/** The same test, which does not wait long for what the finding says will never come. */
const impatient = (source) =>
  source.replace(/await expect(?=\.poll\(\(\) => complaints|\(.*toHave)/g, 'await expect.configure({ timeout: 1500 })');

function elementsIn(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => elements.push(tag));
  parser.write(xml).close();
  return elements;
}

test('each kind is found in the careless page, and its test passes only on the careful one', LONG, async () => {
  await learnSupplier('careless');
  const report = await runFaults('--playwright');
  expect([report.exit, report.found], report.text).toEqual([
    1,
    [
      'server-error: silent-failure',
      'server-error: lost-input',
      'refusal: false-success',
      'offline: endless-spinner',
      'slow-answer: duplicate',
      'double-click: duplicate',
      'lost-answer: duplicate',
      'lost-answer: endless-spinner',
      'signed-out: lost-input',
    ],
  ]);
  expectTrueCounts(report, suppliers());

  const [page, junit] = report.reports.map((path) => readFileSync(path, 'utf8'));
  expect(page.match(/<img /g).length).toBeGreaterThanOrEqual(8);
  expect(elementsIn(junit)[1].attributes).toMatchObject({ tests: '8', failures: '7', errors: '0' });

  // The sign-in was put back, and the browser is online.
  expect(await browser.truth(`fetch('/account', { redirect: 'manual' }).then(({ status }) => status)`)).toBe(200);

  const sources = report.tests.map((path) => readFileSync(path, 'utf8'));
  const fates = await runTests(
    Object.fromEntries(
      sources
        .filter((_, at) => !isQuick || at % 4 === 0)
        .flatMap((source, at) => [
          [`careless${at}`, impatient(source)],
          [`careful${at}`, source.replaceAll('careless', 'careful')],
        ]),
    ),
    { SECRET_PASSWORD: 'practice' },
  );
  expect(sources).toHaveLength(7);
  for (const [name, fate] of Object.entries(fates))
    expect(fate, name).toMatch(name.startsWith('careful') ? /^passed$/ : /expect\(.*\)\..*(GreaterThan|Count|Value)/);
});

test('the careful page has no finding', LONG, async () => {
  await learnSupplier('careful');
  const report = await runFaults();
  expect([report.exit, report.trials.map(({ status }) => status)], report.text).toEqual([0, Array(8).fill('passed')]);
  expectTrueCounts(report, suppliers());
});

test('a posted form: a double click makes twins, also across a page break', LONG, async () => {
  const shop = await startShop();
  await learnToAdd(flows, shop);
  const report = await runFaults(...only('server-error', 'refusal', 'double-click', 'signed-out'));
  expect(report.found, report.text).toEqual(['double-click: duplicate']);
  expect(report.trials.map(({ status }) => status)).toEqual([
    'passed',
    'passed',
    'skipped',
    'failed',
    expect.any(String),
  ]);
  // The list has three to a page, so the twins are its third and its fourth.
  expect(shop.names()[2]).toBe(shop.names()[3]);
  expectTrueCounts(report, shop.names());
});

test('it asks once, says how often, and that covers a step that needs approval', LONG, async () => {
  const site = await sending(`try { (await send()).ok ? say('Message sent') : alert('That did not work'); } catch {}`);
  const asked = await browser.run('workflow', 'faults', 'flow', ...only('server-error'));
  expect([asked.exit, asked.text]).toEqual([3, expect.stringContaining('run it up to 2 times')]);
  expect(site.writes()).toHaveLength(1);

  const { exit, text } = await browser.run('confirm', /confirm (\w+)/.exec(asked.text)[1]);
  expect([exit, text]).toEqual([0, expect.stringMatching(/a 500 +ok +nothing +"That did not work"/)]);
  expect(site.writes()).toHaveLength(2);
});

/** Saves `flow` on a contact form, whose messages no page shows. `script` runs on a click. */
async function sending(script) {
  const site = await serve(({ method }) =>
    method === 'POST'
      ? { ok: true }
      : `<label>Subject <input></label> <button>Send message</button> <p role="status"></p> <div></div><script>
        const [input, button, status, plain] = document.querySelectorAll('input, button, p, div');
        const say = (text) => (status.textContent = text);
        const send = () => fetch('/messages', { method: 'POST', body: JSON.stringify({ subject: input.value }) });
        button.onclick = async () => { ${script} };</script>`,
  );
  await must('open', site.origin);
  await must('fill', 'label=Subject', 'About ropes');
  await must('click', 'button', '--yes', '--expect-text', 'Message sent');
  await flows.save({ subject: 'About ropes' });
  return site;
}

test.each([
  [
    'a toast that has gone by the end',
    `await send(); say('Message sent'); setTimeout(say, 4000, '');`,
    'false-success',
  ],
  [
    'a button that stays disabled',
    `button.disabled = true; if ((await send()).ok) say('Message sent'), button.disabled = false;`,
    'endless-spinner',
  ],
  ['words that say it is at work', `say('Sending…'); if ((await send()).ok) say('Message sent');`, 'endless-spinner'],
  [
    'a success that is taken back',
    `say('Message sent'); if (!(await send()).ok) say('It could not be sent');`,
    undefined,
  ],
  [
    'a remark with no markup',
    `(await send()).ok ? say('Message sent') : plain.append('Hm, once more please');`,
    undefined,
  ],
  [
    'a draft in storage',
    `localStorage.draft = input.value; const sent = send(); input.value = ''; say((await sent).ok ? 'Message sent' : 'It failed, sorry');`,
    undefined,
  ],
])('under a 500, %s', LONG, async (_, script, finding) => {
  await sending(script);
  const { found, text } = await runFaults(...only('server-error'));
  expect(found, text).toEqual(finding ? [`server-error: ${finding}`] : []);
});

test('where no page shows the record, a write that was taken twice is in doubt', LONG, async () => {
  const site = await sending(`await send(); say('Message sent');`);
  const { exit, found, trials, text } = await runFaults(...only('double-click'));
  expect([exit, found, trials[1].stored], text).toEqual([4, [], { by: 'answer', accepted: 2 }]);
  expect(site.writes()).toHaveLength(4);
});

test('a second click that sends the emptied form is in doubt, for that reason', LONG, async () => {
  const site = await sending(`const sent = send(); input.value = ''; await sent; say('Message sent');`);
  const { exit, trials, text } = await runFaults(...only('double-click'));
  expect([exit, trials[1].doubt], text).toEqual([4, 'other-content']);
  expect(site.writes().map(({ body }) => body)).toContain('{"subject":""}');
});

test("a page's words stay text in both reports", LONG, async () => {
  await sending(`(await send()).ok ? say('Message sent') : say('<img src=x> ]]> failed \\u0001 & "more"');`);
  await runFaults(...only('server-error'), '--report', 'out/report.html');
  const read = (ending) => readFileSync(join(browser.folder, `out/report.${ending}`), 'utf8');
  expect(read('html')).toContain('&#60;img src=x&#62;');
  expect(elementsIn(read('xml')).map(({ name }) => name)).not.toContain('img');
});

test('a workflow that fails with no fault is not tested further', LONG, async () => {
  const shop = await startShop();
  await learnToAdd(flows, shop);
  shop.first = ({ method, response }) => method === 'POST' && withStatus(response, 422) && 'No such plant';
  const { exit, text } = await browser.run('workflow', 'faults', 'flow', '--yes');
  expect([exit, text]).toEqual([1, expect.stringMatching(/does not go through even with no fault: step 3.*--param/s)]);
  expect(shop.writes()).toHaveLength(2);
});

test('a workflow with no write, or a step that is none, is refused', async () => {
  const shop = await startShop();
  await learnToAdd(flows, shop);
  const step = await browser.run('workflow', 'faults', 'flow', '--yes', '--step', '2');
  expect([step.exit, step.text]).toEqual([2, expect.stringContaining('step 2 of flow is no write')]);
  flows.store('reads', { steps: [{ do: 'open', value: shop.origin }] });
  expect((await browser.run('workflow', 'faults', 'reads')).text).toContain('no step of reads is known to write');
  expect(shop.writes()).toHaveLength(1);
});

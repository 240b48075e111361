// Exported tests under Playwright's own runner. test/widgets/ and test/apps/ have those of widgets and real applications.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { playwrightTest, requestPredicateCode } from '../../src/workflows/playwright/index.ts';
import { all, impatient, runTests } from '../support/playwright.js';
import { serve } from '../support/server.js';
import { isQuick } from '../support/size.js';
import { useFlows } from './flows.js';
import { learnToAdd, startShop } from './shop.js';

const flows = useFlows();
const { browser, cli, must } = flows;
const LONG = { timeout: 300_000 };

const exported = async (...flags) => (await cli.must('workflow', 'export', 'flow', '--playwright', ...flags)).stdout;

/** A desk whose pages believe any answer: notes are added and deleted in a list, and its settings are a form. */
async function startDesk() {
  const desk = { notes: [], settings: { title: 'Front desk', mail: false }, drops: false };
  const post = `const post = (path, body) => fetch(path, { method: 'POST', body: JSON.stringify(body) });`;
  const rowOf = (note) => `<tr><td>${note}<td><button onclick="drop(this.closest('tr'))">Remove</button>`;
  const pages = {
    '/notes': () => `<table id="list"><tr><th>Note<th>${desk.notes.map(rowOf).join('')}</table>
      <label>Text <input id="text"></label> <button onclick="add()">Add</button>
      <script>${post}
        const add = () => post('/notes/new', text.value).then(() => list.insertRow().insertCell().append(text.value));
        const drop = (row) => confirm('Sure?') && post('/notes/gone', row.cells[0].innerText).then(() => row.remove());
      </script>`,
    '/settings':
      () => `<form onsubmit="return false"><label>Title <input id="heading" value="${desk.settings.title}"></label>
      <label><input type="checkbox" id="mail" ${desk.settings.mail ? 'checked' : ''}> Mail</label>
      <button onclick="save()">Save changes</button></form><p role="status" id="said"></p>
      <script>${post}
        const save = () => post('/settings', { title: heading.value, mail: mail.checked }).then(() => said.append('Saved'));
      </script>`,
  };
  const site = await serve(({ method, path, body }) => {
    if (method === 'GET') return pages[path]();
    if (desk.drops) return { ok: true };
    const given = JSON.parse(body);
    if (path === '/settings') desk.settings = given;
    else desk.notes = path === '/notes/new' ? [...desk.notes, given] : desk.notes.filter((note) => note !== given);
    return { ok: true };
  });
  return Object.assign(desk, site);
}

test('an addition with no parameter, an edit and a deletion are each proven by a fresh load', LONG, async () => {
  const desk = await startDesk();
  const sources = {};
  desk.notes = ['Water the ferns', 'Feed the cat', 'Lock the door'];

  await must('open', `${desk.origin}/notes`);
  await must('fill', 'label=Text', 'Buy milk');
  await must('click', 'text=Add', '--expect-text', 'Buy milk');
  await flows.save();
  sources.add = await exported();

  await must('open', `${desk.origin}/settings`);
  await must('fill', 'label=Title', 'Back office');
  await must('check', 'label=Mail');
  await must('click', 'text=Save changes', '--expect-text', 'Saved', '--expect-stored');
  await flows.save({ title: 'Back office' }, '--replace');
  sources.edit = await exported();

  await must('open', `${desk.origin}/notes`);
  const gone = ['--expect-no-text', 'Water the ferns', '--expect-stored'];
  await must('click', 'role=button[name="Remove"][in="Water the ferns"]', ...gone, '--yes');
  await must('dialog', 'accept', '--yes');
  await flows.save({ note: 'Water the ferns' }, '--replace');
  sources.remove = await exported('--param', 'note=Feed the cat');

  desk.drops = true;
  const brief = Object.fromEntries(Object.entries(sources).map(([name, source]) => [name, impatient(source)]));
  const before = desk.writes().length;
  expect(await runTests(brief)).toEqual(all(sources, 'not stored'));
  expect(desk.writes()).toHaveLength(before + 3);

  desk.drops = false;
  expect(await runTests(sources)).toEqual(all(sources, 'passed'));
  expect(desk.notes).toEqual(['Lock the door', 'Buy milk', 'Buy milk']);
  expect(desk.settings).toEqual({ title: expect.stringMatching(/^Back office [a-z]{6}$/), mail: true });
});

test('an older file, a fault around a step, and a step that cannot be exported', LONG, async () => {
  const older = readFileSync(new URL('samples/workflow-v1.json', import.meta.url), 'utf8');
  flows.store('flow', JSON.parse(older));
  const sources = { older: await exported('--param', 'team=yes', '--param', "email=o'hara@example.test") };

  const shop = await startShop();
  const { workflow } = await learnToAdd({ ...flows, save: (samples) => flows.save(samples, '--replace') }, shop);
  const isWrite = requestPredicateCode(workflow.steps[2].sample);
  const before = [
    `const isWrite = ${isWrite};`,
    "await page.route('**', (route) => isWrite(route.request()) ? route.fulfill({ body: 'Broken' }) : route.continue());",
  ];
  const after = ["await expect(page.getByText('Broken')).toBeVisible();"];
  sources.around = playwrightTest('flow', workflow, { around: { step: 3, before, after } });

  flows.store('flow', { steps: [workflow.steps[0], { do: 'drag', on: 'text=Save', by: '40,0' }] });
  const { exit, stderr, stdout } = await cli.run('workflow', 'export', 'flow', '--playwright');
  expect([exit, stderr]).toEqual([1, expect.stringContaining('step 2 (drag) cannot be exported')]);
  sources.gap = stdout.replace('process.env.BASE_URL', 'undefined');
  sources.around = sources.around.replace('process.env.BASE_URL', 'undefined');

  expect(await runTests(sources, { BASE_URL: browser.site.origin })).toEqual({
    older: 'passed',
    around: 'passed',
    gap: expect.stringContaining('step 2 (drag) cannot be exported'),
  });
  expect(shop.names()).toEqual(['Sample fern']);
  expect(browser.site.records.customers.at(-1)).toMatchObject({
    email: "o'hara@example.test",
    company: '{{since}} 14 Mar 2031',
    plan: 'Team',
  });
});

test.skipIf(isQuick)("the practice site's customers, native fields and frames", LONG, async () => {
  const { origin, records } = browser.site;
  const sources = {};
  await must('open', `${origin}/customers`);
  await must('fill', 'label=Name', 'Ada Lovelace');
  await must('fill', 'label=Email', 'ada@example.test');
  await must('select', 'label=Plan', 'Team');
  await must('fill', 'label=Credit limit', '5000');
  await must('click', 'text=Save', '--expect-text', 'Ada Lovelace', '--expect-text', '$5,000.00');
  await flows.save({ name: 'Ada Lovelace', email: 'ada@example.test', limit: '5000' });
  sources.add = await exported('--param', 'limit=12500.5');

  await must('open', `${origin}/customers`);
  await must('click', 'role=button[name="Edit"][in="ada@example.test"]');
  await must('fill', '#edit-company', 'Engines');
  await must('click', 'text=Save changes', '--expect-text', 'Engines');
  await flows.save({ email: 'ada@example.test', company: 'Engines' }, '--replace');
  sources.edit = await exported();

  const file = join(browser.folder, 'terms.txt');
  writeFileSync(file, 'Terms');
  await must('open', `${origin}/application`);
  await must('fill', 'label=Full name', 'Grace Hopper');
  await must('fill', 'label=Email', 'grace@example.test');
  await must('fill', 'label=Company name', 'Compilers');
  await must('select', 'role=group[name="Contact by"]', 'Call');
  await must('select', 'role=group[name="Services"]', 'Delivery', 'Support');
  await must('select', 'label=City', 'London');
  await must('select', 'label=Regions', 'Asia', 'Europe');
  await must('fill', 'label=Date founded', '14 March 2001');
  await must('fill', 'label=Days to pay', '45');
  await must('upload', 'label=Supporting document', file);
  await must('check', 'role=checkbox[name="I accept the terms"]');
  await must('click', '[type=submit]', '--expect-text', 'Grace Hopper', '--yes');
  await flows.save({ name: 'Grace Hopper', services: 'Delivery, Support' }, '--replace');
  sources.application = await exported('--param', 'services=Installation');

  await must('open', `${origin}/frames`);
  await must('fill', 'label=Voucher code', 'SPRING');
  await must('click', 'text=Apply voucher', '--expect-text', 'SPRING');
  await flows.save({}, '--replace');
  sources.frames = await exported();

  expect(await runTests(sources)).toEqual(all(sources, 'passed'));
  expect(records.customers.slice(3)).toMatchObject([
    { name: 'Ada Lovelace', company: expect.stringMatching(/^Engines[a-z]{6}$/) },
    { email: expect.stringMatching(/^ada\.[a-z]{6}@example\.test$/), plan: 'Team', creditLimit: 12500.5 },
  ]);
  const [sample, sent] = records.applications;
  expect(sent).toEqual({ ...sample, id: sent.id, fullName: sent.fullName, services: ['Installation'] });
});

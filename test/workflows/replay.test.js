// A row by hand, saved, and done again with other values.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve } from '../support/server.js';
import { useFlows } from './flows.js';

const flows = useFlows();
const { browser, must, save } = flows;
const targetsOf = ({ workflow }) => workflow.steps.flatMap(({ on }) => on ?? []);

test('adds a customer, whichever way the targets were given', async () => {
  const page = await browser.visit('/customers');
  await must('fill', page.ref('textbox "Name"'), 'Ada Lovelace');
  await must('fill', '#new-email', 'ada@example.test');
  await must('select', '//select[@id="new-plan"]', 'Team');
  await must('fill', 'label=Credit', '5000');
  await must('click', 'text="Save"', '--expect-text', 'Ada Lovelace', '--expect-text', '$5,000.00');
  const saved = await save({ name: 'Ada Lovelace', email: 'ada@example.test', plan: 'Team', limit: '5000' });
  expect(targetsOf(saved)).toEqual([
    ...['Name', 'Email', 'Plan', 'Credit limit'].map((label) => `label="${label}"`),
    'role=button[name="Save"]',
  ]);
  expect(saved.warnings).toEqual([]);
  expect(saved.workflow.parameters.limit).toEqual({ type: 'number', sample: '5000', columns: ['Credit limit'] });

  const name = 'Bo "B" {{email}} >> \\ <b>';
  await flows.verifies({ name, email: 'bo@example.test', plan: '', limit: '1234567.5' });
  expect(browser.site.records.customers.at(-1)).toMatchObject({ name, plan: 'Starter', creditLimit: 1234567.5 });

  for (const [values, told] of [
    [{ name, email: 'x@example.test', plan: '' }, 'needs a value for limit'],
    [{ name, email: 'x@example.test', plan: '', limit: '1,000' }, 'limit takes a number'],
    [{ nmae: name }, 'no parameter "nmae"'],
  ])
    expect(await flows.run(values)).toMatchObject({ exit: 2, text: expect.stringContaining(told) });
  expect(browser.writesTo('/api/customers')).toHaveLength(2);
});

test('posts a form with a date, a radio button and a file', async () => {
  for (const file of ['first.txt', 'second.txt']) writeFileSync(join(browser.folder, file), file);
  await browser.visit('/application');
  await must('fill', '#fullName', 'Ada Lovelace');
  await must('fill', '#email', 'ada@example.test');
  await must('fill', '#company', 'Engines');
  await must('check', 'input[value=Call]');
  await must('fill', '#founded', '2020-03-14');
  await must('upload', '#attachment', 'first.txt');
  await must('check', 'input[name=terms]');
  await must('click', '[type=submit]', '--expect-text', 'Ada Lovelace', '--expect-url', '/application/');
  const { workflow, warnings } = await save({ name: 'Ada Lovelace', by: 'Call', on: '2020-03-14', file: 'first.txt' });
  expect([workflow.parameters.on.type, warnings]).toEqual(['date', []]);

  await flows.verifies({ name: 'Bo', by: 'Letter', on: '1999-12-01', file: 'second.txt' });
  await flows.verifies({ name: 'Cy', by: '', on: '', file: '' });
  const [, full, bare] = browser.site.records.applications;
  expect(full).toMatchObject({ contactBy: 'Letter', founded: '1999-12-01', attachment: { name: 'second.txt' } });
  expect([bare.fullName, bare.contactBy, bare.founded, bare.attachment]).toEqual(['Cy', undefined, '', null]);
});

test('a ticket in mid-run goes on from its step, with the workflow as it was', async () => {
  await browser.visit('/order');
  await must('click', 'text=Next');
  await must('fill', '#recipient', 'Ada Lovelace');
  await must('fill', '#address', '1 Road');
  await must('fill', '#city', 'London');
  await must('click', 'text=Next', '--expect-text', 'Ada Lovelace, 1 Road');
  await must('click', 'text=Place order', '--expect-text', 'placed for', '--yes');
  await must('open', `${browser.site.origin}/lab/after`);
  await save({ to: 'Ada Lovelace' }, '--last', '8');
  browser.site.reset();

  const asked = await flows.run({ to: 'Bo' });
  expect([asked.exit, browser.site.records.orders], asked.text).toEqual([3, []]);
  expect(asked.text).toContain('stopped at step 7 of 8');
  flows.store('flow', { steps: [{ do: 'open', value: 'about:blank' }] });
  await must('confirm', /confirm (\w+)$/m.exec(asked.text)[1]);
  expect(browser.site.records.orders).toMatchObject([{ recipient: 'Bo' }]);
  const paths = browser.site.requests.map(({ path }) => path);
  // The page is opened once before the write. Its load after that is the second look.
  expect(paths.filter((path) => /^\/(order|api\/orders|lab)/.test(path))).toEqual([
    '/order',
    '/api/orders',
    '/order',
    '/lab/after',
  ]);
});

test('works in a frame inside a frame of another site', async () => {
  await browser.visit('/frames');
  await must('fill', '#voucher', 'SPRING');
  await must('click', 'text=Apply voucher', '--expect-text', 'saved: SPRING');
  expect(targetsOf(await save({ code: 'SPRING' }))[0]).toBe('role=iframe[name="Vouchers"] >> label="Voucher code"');
  await flows.verifies({ code: 'AUTUMN' });
  expect(browser.writesTo('/frames/voucher').at(-1).body).toBe('voucher=AUTUMN');
});

test('answers a dialog', async () => {
  await browser.visit('/controls');
  await must('click', '#prompt');
  await must('dialog', 'accept', 'Apollo', '--expect-text', 'Apollo');
  await save({ name: 'Apollo' });
  await flows.verifies({ name: 'Gemini' });
  expect(await browser.truth('document.body.innerText')).toContain('Gemini');
});

const NOTE = `<label>Note <input></label><p id="said"></p><script>
  const send = async ({ value }) => {
    await fetch('/lab/note', { method: 'POST', body: value });
    said.textContent = 'Noted ' + value;
  }</script>`;
const SAVE = `<button onclick="send(document.querySelector('input'))">Save</button>`;

test("follows a popup, which a batch's row does not leave open", async () => {
  await browser.open(`<a target="_blank" href="${browser.site.page(NOTE + SAVE)}">Write</a>`);
  await must('click', 'a');
  await must('fill', 'input', 'first');
  await must('click', 'button', '--expect-text', 'Noted first');
  expect((await save({ note: 'first' })).warnings).toEqual([]);
  await browser.freshTab();
  await flows.verifies({ note: 'second' });
  expect(browser.writesTo('/lab/note').map(({ body }) => body)).toEqual(['first', 'second']);
  expect(JSON.parse((await must('tab', '--json')).stdout).tabs).toHaveLength(1);
});

test('survives other ids, classes and order, and stops at a real ambiguity', async () => {
  await browser.open(`<div id="a" class="b">${NOTE}${SAVE}</div><label><input type="checkbox"> Note</label>`);
  await must('fill', '#a input', 'first');
  await must('click', '.b > button', '--expect-text', 'Noted first');
  const { workflow } = await save({ note: 'first' });
  const movedTo = (html) =>
    flows.store('flow', { ...workflow, steps: workflow.steps.with(0, { do: 'open', value: browser.site.page(html) }) });

  movedTo(
    `<button>Help</button><main class="x">${SAVE}<span>${NOTE}</span></main><input type="checkbox" title="Note">`,
  );
  await flows.verifies({ note: 'second' });
  movedTo(NOTE + SAVE + SAVE);
  const { status, text } = await flows.attempt({ note: 'third' });
  expect([status, text]).toEqual(['failed', expect.stringMatching(/matches 2 elements\n! stopped at step 3 of 3/)]);
  expect(browser.writesTo('/lab/note').map(({ body }) => body)).toEqual(['first', 'second']);
});

test.each([
  ['react-select', 'select', '[class*=control]', 'York', 'Zagreb', 'zagreb'],
  ['select2', 'select', '#material', 'Oak', 'Walnut', 'walnut'],
  ['mui-select', 'select', '#plan', 'Team', 'Team', 'team'],
  ['flatpickr', 'fill', '#pickup', '2033-04-03', '2032-11-30', '2032-11-30'],
])('sets the widget %s', async (page, action, target, sample, value, truth) => {
  await browser.visit(`/widgets/${page}`);
  await must(action, target, sample);
  await save({ value: sample });
  const { status, text } = await flows.attempt({ value });
  expect(status, text).toBe('unverified');
  await expect.poll(() => browser.truth('window.value')).toBe(truth);
});

test('a point is stored relative to its element, which may lie elsewhere on another day', async () => {
  let top = 0;
  const { origin, writes } = await serve(({ method }) =>
    method === 'POST'
      ? {}
      : `<body style="margin:${top}px 0">
    <canvas style="display:block" onpointerdown="from = event.offsetY" onpointerup="marks.push([from, event.offsetX, event.offsetY])"></canvas>
    <div id=deck style="height:50px" onclick="marks.push(event.offsetY)"><p style="margin:0;pointer-events:none">Deck</div>
    <button style="width:90px;height:30px" onclick="fetch('/marks', { method: 'POST', body: marks }).then(() => this.after('Kept'))">Keep</button>
    <script>marks = []</script>`,
  );
  await flows.must('open', origin);
  await flows.must('drag', '10,20', '200,100', '--via', '50,50');
  await flows.must('click', '300,190');
  await flows.must('click', '20,210', '--expect-text', 'Kept');
  await flows.save();
  expect(JSON.parse(flows.read('workflows/flow.json')).steps.slice(1)).toMatchObject([
    { on: 'role=canvas >> at=10,20', via: 'role=canvas >> at=50,50', to: 'role=canvas >> at=200,100' },
    { on: expect.stringMatching(/ >> at=300,40$/) },
    { on: 'role=button[name="Keep"]' },
  ]);
  top = 130;
  await flows.verifies();
  expect(writes().map(({ body }) => body)).toEqual(['20,200,100,40', '20,200,100,40']);
});

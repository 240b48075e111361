// What `workflow save` takes, refuses, warns of and keeps out of the file.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startScriptedModel } from '../support/model.js';
import { useFlows } from './flows.js';

const flows = useFlows();
const { browser, must, save, trySave } = flows;

const FORM = `<label>Name <input id="who"></label><p id="said"></p>
  <button onclick="fetch('/lab/save', { method: 'POST' }).then(() => said.textContent = 'Saved ' + who.value + '.00')">Save</button>`;
const refusal = (told) => ({ exit: expect.toBeOneOf([1, 2]), text: expect.stringContaining(told) });

test('refuses to save before any action', async () => {
  expect(await trySave()).toMatchObject(refusal('no action has gone through'));
});

test('takes the steps from the last open or tab open, or the last few, and replaces only when told', async () => {
  await browser.open('<p>Elsewhere</p>');
  const url = browser.site.page(FORM);
  await must('tab', 'open', url);
  await must('fill', '#who', 'Ada');
  await must('fill', '#who', 'Alan');
  const valuesOf = ({ workflow }) => workflow.steps.map(({ value }) => value);
  expect(valuesOf(await save({ name: 'Alan' }))).toEqual([url, 'Ada', '{{name}}']);
  const first = flows.read('workflows/flow.json');

  expect(await trySave()).toMatchObject(refusal('there is a workflow flow already'));
  expect(valuesOf(await save({}, '--last', '1', '--replace'))).toEqual([url, 'Alan']);
  for (const [samples, told] of [
    [{ name: 'Grace' }, 'the sample of name is in none'],
    [{ a: 'Ada', b: 'Ada' }, 'the same sample'],
    [{ 'full name': 'Ada' }, 'cannot name a parameter'],
    [{ name: '' }, 'is empty'],
  ])
    expect(await trySave(samples, '--replace')).toMatchObject(refusal(told));
  expect(flows.read('workflows/flow.json.old')).toBe(first);
});

test.each([
  ['step 3 writes, and no expectation proves it', 'Ada', ['click', 'button']],
  ['what is expected holds no parameter', 'Ada', ['click', 'button', '--expect-text', 'Saved']],
  ['is below 1,000', '500', ['click', 'button', '--expect-text', 'Saved 500.00']],
  ['too short to be found inside a text', '7', ['hover', 'button']],
  ['the click on "Save" is left out', 'Ada', ['click', 'button', '--expect-text', 'Typo', '--timeout', '4s']],
  ['step 3 keeps the target', 'Ada', ['click', 'nav :last-child']],
])('warns: %s', async (warning, sample, command) => {
  await browser.open(`${FORM}<nav><a href="#1">More</a><a href="#2">More</a></nav>`);
  await must('fill', '#who', sample);
  await browser.run(...command);
  expect((await save({ name: sample })).warnings).toContainEqual(expect.stringContaining(warning));
});

test('warns of a ref among its like, and of a way that no step went', async () => {
  const page = await browser.open('<nav><button>More</button><button>More</button></nav>');
  await must('eval', 'location.hash = "there"');
  await must('hover', page.ref('button', 1));
  expect((await save()).warnings).toEqual([
    expect.stringContaining('step 2 has a target that is one of several alike'),
    expect.stringMatching(/^step 2 began at .*#there, to which no step led/),
  ]);
});

test('no password reaches the file or a reply, and a secret takes its place', async () => {
  const { origin } = browser.site;
  const secret = (value) => ({ value, origins: [origin] });
  flows.write('secrets.json', { secrets: { pin: secret('pin-heron') } });
  const url = browser.site.page(`<div id="box"><input id="a" type="password" aria-label="First"></div>
    <input id="b" type="password" aria-label="Second"><input id="c" type="password" aria-label="Third">`);
  await must('open', url.replace('//', '//ada:hunter2@'));
  await must('fill', '#box', 'hunter2', '--expect-value', '#a', 'hunter2');
  await must('type', '#b', 'hunter2');
  await must('fill', '#c', '--secret', 'pin');
  const replies = [await trySave({ password: 'hunter2' }), await trySave(), await trySave({}, '--replace', '--json')];
  expect(replies.map(({ exit }) => exit)).toEqual([1, 0, 0]);
  expect(replies[1].text).toContain('step 2 filled a password, which is not saved');
  expect(JSON.stringify([replies, flows.read('workflows/flow.json')])).not.toMatch(/hunter2|heron/);

  expect(await flows.run()).toMatchObject(refusal('there is no secret "password"'));
  flows.write('secrets.json', { secrets: { pin: secret('pin-heron'), password: secret('new-one') } });
  expect((await flows.attempt()).text).not.toMatch(/new-one|heron/);
  expect(await browser.truth('[a.value, b.value, c.value]')).toEqual(['new-one', 'new-one', 'pin-heron']);
});

test('a lookup only reads, and finds a whole text', async () => {
  await browser.open(FORM);
  await must('fill', '#who', 'mira@harbour.test');
  await must('click', 'button', '--expect-text', 'mira@harbour.test');
  await save({ email: 'mira@harbour.test' });
  expect(await flows.run({ email: 'x' }, '--lookup')).toMatchObject(refusal('has no lookup'));
  expect(await trySave({}, '--lookup')).toMatchObject(refusal('a lookup must only read'));
  expect((await save({}, '--lookup', '--may-post')).workflow.lookup.mayPost).toBe(true);

  await browser.visit('/customers');
  expect(await trySave({}, '--lookup')).toMatchObject(refusal('no expectation that holds a sample'));
  const onlyRow = ['--expect-element', 'role=row[in="mira@harbour.test"]'];
  await must('fill', '#search', 'mira@harbour.test', ...onlyRow);
  await save({}, '--lookup');
  expect((await flows.run({ email: 'theo@orchard.test' }, '--lookup')).text).toMatch(/^found/m);
  expect((await flows.run({ email: 'heo@orchard.test' }, '--lookup')).text).toMatch(/^not found/m);
});

test("saves an agent's run from its chat", async ({ onTestFinished }) => {
  flows.write('secrets.json', { secrets: { pin: { value: 'pin-heron', origins: [browser.site.origin] } } });
  const actions = [
    { do: 'open', value: browser.site.page(`${FORM}<input type="password" aria-label="PIN">`) },
    { do: 'fill', on: '#who', value: 'Ada' },
    { do: 'fill', on: 'label=PIN', secret: 'pin' },
    { do: 'click', on: 'button', expect: { text: 'Saved Ada' } },
  ];
  const replies = [actions.slice(0, 3), actions.slice(3)].map((each) => ({
    calls: [{ tool: 'page_act', input: { actions: each } }],
  }));
  const model = await startScriptedModel(({ step }) => replies[step] ?? { text: 'Done.' });
  onTestFinished(() => Promise.all([model.close(), flows.cli.run('stop')]));
  await flows.cli.must('run', 'Add Ada', '--model', 'openai-compatible/scripted', '--base-url', model.baseUrl);

  const { workflow } = await save({ name: 'Ada' }, '--from', 'last');
  expect(workflow.steps.slice(1)).toEqual([
    { do: 'fill', on: 'label="Name"', value: '{{name}}' },
    { do: 'fill', on: 'label="PIN"', secret: 'pin' },
    {
      do: 'click',
      on: 'role=button[name="Save"]',
      expect: { text: 'Saved {{name}}' },
      sample: { method: 'POST', to: '/lab/save', status: 200, ledTo: '/page/:id', proof: 'accepted' },
    },
  ]);
  const [chat] = readdirSync(join(browser.home, 'chats')).filter((file) => file.endsWith('.jsonl'));
  expect(flows.read(`chats/${chat}`) + JSON.stringify(model.requests)).not.toContain('heron');
});

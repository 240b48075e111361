// A yes or no, a list and a date with a time, from the sample to the server.
import { expect, test } from 'vitest';
import { typedIn } from '../../src/workflows/learning/recorded.ts';
import { useFlows } from './flows.js';
import { startShop } from './shop.js';

const flows = useFlows();
const { browser, must } = flows;

async function doSample(shop, ...steps) {
  await must('open', `${shop.origin}/plants/new`);
  for (const step of [['fill', 'label=Name', 'Sample fern'], ...steps]) await must(...step);
  await must('click', 'text=Save', '--expect-text', 'Sample fern');
}

test('each is learned from its control, and replayed either way', async () => {
  const shop = await startShop();
  await doSample(
    shop,
    ['check', 'label=In stock'],
    ['click', 'label=Rare'],
    ['select', 'label=Seasons', 'Spring', 'Summer'],
    ['fill', 'label=Day', '14.03.2031'],
    ['fill', 'label=Hour', '9:30 AM'],
  );
  const samples = {
    name: 'Sample fern',
    rare: 'yes',
    stock: 'yes',
    seasons: 'Spring; Summer',
    sown: '2031-03-14 09:30',
  };
  const { workflow, warnings } = await flows.save(samples);
  expect(warnings).toEqual([]);
  expect(Object.values(workflow.parameters).map(({ type }) => type)).toEqual([
    'text',
    'boolean',
    'boolean',
    'list',
    'datetime',
  ]);

  await flows.verifies({ name: 'Moss', rare: '', stock: 'FALSCH', seasons: 'Autumn', sown: '2032-01-02 16:05' });
  await flows.verifies({ name: 'Reed', rare: false, stock: true, seasons: [], sown: '' });
  expect(shop.plants.slice(1)).toEqual([
    { name: 'Moss', stock: false, seasons: ['Autumn'], day: '02.01.2032', time: '4:05 PM' },
    { name: 'Reed', stock: true, seasons: [], day: '', time: '' },
  ]);

  expect(await flows.run({ ...samples, stock: 'n/a' })).toMatchObject({
    exit: 2,
    text: expect.stringContaining('yes or no'),
  });
  expect(shop.plants).toHaveLength(3);
});

test("the panel offers a box's answer and a list as one sample each", () => {
  const did = (action, role, name) => ({ action: { ...action, on: '#it' }, meanings: { '#it': { role, name } } });
  const offers = typedIn([
    did({ do: 'check' }, 'checkbox', 'In stock'),
    did({ do: 'check' }, 'checkbox', 'Rare'),
    did({ do: 'check' }, 'radio', 'By post'),
    did({ do: 'select', value: ['Spring', 'Summer'] }, 'combobox', 'Seasons'),
    did({ do: 'fill', value: '493817' }, 'textbox', 'Verification code'),
  ]);
  expect(offers.map(({ name, value }) => `${name}=${value}`)).toEqual([
    'in_stock=yes',
    'rare=yes',
    'seasons=Spring; Summer',
  ]);
});

test('a yes that could be either of two boxes is refused', async () => {
  await doSample(await startShop(), ['check', 'label=In stock'], ['check', 'label=Rare']);
  expect((await flows.trySave({ active: 'yes' })).text).toContain('could be the box "In stock" or "Rare"');
});

test('a text that only decides a step is a yes or no', async () => {
  const url = browser.site.page('<label><input type="checkbox" id="box"> Active</label>');
  const steps = [
    { do: 'open', value: url },
    { do: 'check', on: '#box', if: '{{active}}' },
  ];
  flows.store('flow', { parameters: { active: { type: 'text' } }, steps });
  const ticks = [];
  for (const active of ['Não', 'WAHR'])
    ticks.push((await flows.run({ active })).exit, await browser.truth('box.checked'));
  expect([...ticks, (await flows.run({ active: 'maybe' })).exit]).toEqual([0, false, 0, true, 2]);
});

test('two fields that had one sample are named', async () => {
  await doSample(await startShop(), ['fill', 'label=Day', 'Sample fern']);
  expect((await flows.save({ name: 'Sample fern' })).warnings).toEqual([expect.stringContaining('"Name" and "Day"')]);
});

test.each([
  ['its markup', '<input id="code" aria-label="Token" autocomplete="one-time-code">', []],
  ['its label', '<input id="code" aria-label="Verification code" type="password">', []],
  [
    'following a password',
    '<input id="word" type="password"><input id="code" aria-label="Next">',
    [['fill', '#word', 'hunter2']],
  ],
])('a one-time code, known by %s, is not saved', async (_, html, before) => {
  await browser.open(html);
  for (const step of before) await must(...step);
  await must('fill', '#code', '493817');
  const { workflow } = await flows.save();
  expect(flows.read('workflows/flow.json')).not.toContain('493817');
  expect([workflow.parameters, workflow.steps.at(-1).value]).toEqual([
    { one_time_code: { type: 'text' } },
    '{{one_time_code}}',
  ]);
});

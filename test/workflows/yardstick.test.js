// A row is held against the sample, starts in a new document, and is looked for where the sample was.
import { expect, test } from 'vitest';
import { fitsRoute, routeOf } from '../../src/workflows/routes.ts';
import { redirect, serve, withStatus } from '../support/server.js';
import { useFlows } from './flows.js';
import { learnToAdd, startShop } from './shop.js';

const flows = useFlows();
const { browser, must } = flows;
const lookFor = async (values) => (await flows.run(values, '--lookup')).exit === 0;

test("a workflow remembers how its sample's write went", async () => {
  const { workflow } = await learnToAdd(flows, await startShop());
  expect(workflow.steps.map(({ sample }) => sample)).toEqual([
    undefined,
    undefined,
    {
      method: 'POST',
      to: '/plants/new',
      status: 303,
      ledTo: '/plants',
      proof: 'stored',
      seenAt: '/plants',
      listed: ['{{name}}'],
      seenAs: { in: 'row', texts: ['{{name}}'] },
    },
  ]);
  await flows.verifies({ name: 'Moss' });
});

const similar = '<h1>Is it one of these?</h1><table><tr><th>Name<tr><td>Moss</table>';
const onPost = (answer) => (given) => (given.method === 'POST' ? answer(given) : given.path === '/similar' && similar);

test.each([
  [
    'is answered otherwise',
    onPost(({ store, response }) => store() ?? response.writeHead(302, { location: '/plants' }).end()),
    "answered 302, and the sample's was answered 303",
  ],
  ['leads elsewhere', onPost(({ response }) => redirect(response, '/similar')), 'led to /similar'],
  [
    'goes elsewhere',
    (given) =>
      given.path === '/plants/new'
        ? '<form method="post" action="/similar"><label>Name <input name="name"></label><button>Save</button></form>'
        : similar,
    'its write was POST /similar',
  ],
  [
    'is never sent',
    () => `<label>Name <input id="field"></label><button onclick="this.after(field.value)">Save</button>`,
    'it sent no write',
  ],
])('a write that %s is in doubt, though the page shows the name', async (_, first, said) => {
  const shop = await startShop();
  await learnToAdd(flows, shop);
  shop.first = first;
  const attempt = await flows.attempt({ name: 'Moss' });
  expect(attempt).toMatchObject({ status: 'in-doubt', text: expect.stringContaining(said) });
  expect(attempt.lost).toBeUndefined();
});

test('a row that only a message speaks for is in doubt, if the sample was seen stored', async () => {
  const shop = await startShop();
  const { workflow } = await learnToAdd(flows, shop);
  workflow.steps[2].expect = { text: 'Thank you' };
  flows.store('flow', workflow);
  shop.first = ({ method, path, response }) =>
    method === 'POST' ? redirect(response, '/plants') : path === '/plants' && '<p>Thank you</p>';
  expect(await flows.attempt({ name: 'Moss' })).toMatchObject({ status: 'in-doubt', lost: true });
});

test('a 502 after the commit is settled at once', async () => {
  const shop = await startShop();
  await learnToAdd(flows, shop);
  shop.first = onPost(({ store, response }) => {
    store();
    return withStatus(response, 502) && '<h1>Bad gateway</h1>';
  });
  await flows.verifies({ name: 'Moss' });
  expect(shop.names()).toEqual(['Sample fern', 'Moss']);
});

test('with no lookup, a new record is found in the list, on any page and by its whole name', async () => {
  const shop = await startShop();
  await learnToAdd(flows, shop);
  shop.plants.push(...['Ash tree', 'Birch', 'Cedar', 'Moss', 'Oak', 'Pine', 'Yew'].map((name) => ({ name })));
  expect([await lookFor({ name: 'Moss' }), await lookFor({ name: 'Ash' })]).toEqual([true, false]);
  expect(shop.writes()).toHaveLength(1);
});

test('with no lookup, a changed record is found only if its form holds every value', async () => {
  const shop = await startShop();
  const plant = (name, stock, ...seasons) => ({ name, stock, seasons });
  shop.plants.push(...Array.from({ length: 120 }, () => plant('Fern', true)), plant('Moss', false, 'Spring', 'Autumn'));
  await must('open', `${shop.origin}/plants/100`);
  await must('fill', 'label=Name', 'Sample fern');
  await must('uncheck', 'label=In stock');
  await must('select', 'label=Seasons', 'Summer');
  await must('click', 'text=Save', '--expect-text', 'Number');
  await flows.save({ id: '100', name: 'Sample fern', stock: 'no', seasons: 'Summer' });

  const row = { id: '121', name: 'Moss', stock: 'no', seasons: 'Spring, Autumn' };
  const found = [];
  for (const change of [{}, { name: 'Reed' }, { stock: 'yes' }, { seasons: 'Spring' }])
    found.push(await lookFor({ ...row, ...change }));
  expect(found).toEqual([true, false, false, false]);
  expect(shop.writes()).toHaveLength(1);
});

test('each row starts in a new document, where only the hash tells the records apart', async () => {
  const site = await serve(({ method }) =>
    method === 'PUT'
      ? {}
      : `<button onclick="fetch('/api/' + record, { method: 'PUT' })">Save</button><script>const record = location.hash.slice(2)</script>`,
  );
  const steps = [
    { do: 'open', value: `${site.origin}/#/{{id}}` },
    { do: 'click', on: 'button' },
  ];
  flows.store('flow', { parameters: { id: {} }, steps });
  for (const id of ['one', 'two', 'two']) await flows.attempt({ id });
  expect(site.writes().map(({ path }) => path)).toEqual(['/api/one', '/api/two', '/api/two']);
  expect(await browser.truth('location.hash')).toBe('#/two');
});

test.each([
  [200, 'verified'],
  [500, 'in-doubt'],
])('a row ends only once its autosave has: one that is answered %i leaves it %s', async (code, status) => {
  const site = await serve(({ method, response }) =>
    method === 'POST'
      ? withStatus(response, code) && {}
      : `<label>Note <input id="field"></label><p id="echo"></p><script>field.oninput = () => {
          echo.textContent = 'Noted ' + field.value;
          clearTimeout(window.timer);
          timer = setTimeout(() => fetch('/api/note', { method: 'POST', body: field.value }), 1500);
        }</script>`,
  );
  const steps = [
    { do: 'open', value: site.origin },
    { do: 'fill', on: 'label=Note', value: '{{note}}', expect: { text: 'Noted {{note}}' } },
  ];
  flows.store('flow', { parameters: { note: {} }, steps });
  expect((await flows.attempt({ note: 'Water twice' })).status).toBe(status);
  expect(site.writes().map(({ body }) => body)).toEqual(['Water twice']);
});

test.each([
  ['/plants/12/change/', '/plants/3405/change/?saved=1', '/plants/add/'],
  ['/plants/sample-fern', '/plants/m%C3%BCller', '/plants/new'],
  ['/api/0485f14y56g6675', '/api/xkcdqwertyuiopa', '/api/drafts'],
  ['/#/plants/12?tab=1', '/#/plants/13', '/#/login'],
  ['/thanks', '/thanks?ref=7', '/error'],
])('the route of %s fits %s, and not %s', (sample, like, unlike) => {
  const at = (path) => `https://shop.test${path}`;
  const route = routeOf(at(sample), { values: { name: 'Sample fern' }, opened: at('/'), from: at('/') });
  expect([like, unlike].map((path) => fitsRoute(route, at(path), { name: 'Müller' }))).toEqual([true, false]);
});

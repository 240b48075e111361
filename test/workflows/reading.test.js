// What a row takes from the page.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serve } from '../support/server.js';
import { useFlows } from './flows.js';
import { learnToAdd, startShop } from './shop.js';

const flows = useFlows();
const { browser, must } = flows;
const ROW = 'role=row[in="Sample fern"]';

test("a row reports its new record's number and address", async () => {
  const shop = await startShop();
  await learnToAdd(
    flows,
    shop,
    ['read', 'number', `${ROW} >> .no`, '--part', 'No. *'],
    ['read', 'link', `${ROW} >> a`, '--address'],
  );
  expect(await flows.attempt({ name: 'Moss' })).toMatchObject({
    status: 'verified',
    read: { number: '2', link: `${shop.origin}/plants/2` },
  });
});

test('a value that cannot be read leaves a stored row verified, and is named', async () => {
  const shop = await startShop();
  await learnToAdd(flows, shop, ['read', 'number', `${ROW} >> .no`]);
  const workflow = JSON.parse(flows.read('workflows/flow.json'));
  workflow.steps.at(-1).on = 'td, th';
  flows.store('flow', workflow);
  const { status, read, evidence } = await flows.attempt({ name: 'Moss' });
  expect([status, read, evidence[0]]).toEqual(['verified', undefined, expect.stringContaining('step 4, blocked')]);
});

test('a workflow that only reads is verified, and warns of nothing', async () => {
  const shop = await startShop();
  shop.plants.push(
    ...Array.from({ length: 101 }, (_, at) => ({
      name: `Fern ${at + 1}`,
      stock: at < 100,
      seasons: ['Spring', 'Autumn'],
    })),
  );
  await must('open', `${shop.origin}/plants/100`);
  for (const field of ['Name', 'In stock', 'Seasons']) await must('read', field, `label=${field}`);
  await must('read', 'id', '--part', 'plants/*');
  expect(await flows.save({ id: '100' })).toMatchObject({ warnings: [], workflow: { onlyReads: true } });
  expect(await flows.attempt({ id: '101' })).toMatchObject({
    status: 'verified',
    read: { Name: 'Fern 101', 'In stock': 'no', Seasons: 'Spring, Autumn', id: '101' },
  });
});

test('a download verifies its row, and one that fails may be tried again', async () => {
  const site = await serve(({ path, response }) => {
    const [, kind, code] = path.split('/');
    if (kind === 'items') return `<a href="/exports/${code}">Export</a>`;
    if (code === 'gone') return response.writeHead(404).end();
    return response.writeHead(200, { 'content-disposition': 'attachment; filename=stock.csv' }).end(`stock of ${code}`);
  });
  await must('open', `${site.origin}/items/fern`);
  await must('download', 'text=Export', '--output', 'fern.csv');
  await flows.save({ code: 'fern' });
  const { status, read } = await flows.attempt({ code: 'moss' });
  expect([status, readFileSync(read.file, 'utf8')]).toEqual(['verified', 'stock of moss']);
  expect((await flows.attempt({ code: 'gone' })).status).toBe('failed');
});

test('a password is not read, and a ref to a text is not saved', async () => {
  const page = await browser.open('<input type="password" value="hunter2"><a href="/1">Order 1042</a>');
  const reply = await browser.run('read', 'word', 'input', '--json');
  expect([reply.exit, reply.text]).toEqual([1, expect.not.stringContaining('hunter2')]);
  expect((await must('read', 'number', page.ref('Order'), '--part', 'Order *')).text).toContain('number is "1042"');
  expect((await flows.trySave()).text).toContain('known only by the text that was read');
});

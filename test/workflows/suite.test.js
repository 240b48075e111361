// `workflow run` with several workflows.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tagged } from '../../src/workflows/variety.ts';
import { useFlows } from './flows.js';
import { learnToAdd, startShop } from './shop.js';

const flows = useFlows();
const run = (...words) => flows.browser.run('workflow', 'run', ...words);

async function shopWithBroken() {
  const shop = await startShop();
  await learnToAdd(flows, shop);
  const open = { do: 'open', value: `${shop.origin}/plants/new` };
  flows.store('broken', { steps: [open, { do: 'click', on: 'text=<Gone>' }] });
  return { shop, open };
}

test('one that fails stops no other, and JUnit has them all', async () => {
  const { shop } = await shopWithBroken();
  const { exit, text } = await run('broken', 'flow', 'flow', '--samples', '--junit', 'results.xml');
  expect([exit, text]).toEqual([1, expect.stringMatching(/^2 of 3 workflows went through\nbroken: failed/)]);
  expect(new Set(shop.names()).size).toBe(3);
  const xml = readFileSync(join(flows.browser.folder, 'results.xml'), 'utf8');
  expect(xml).toContain('tests="3" failures="1" errors="0"');
  expect(xml).toMatch(/name="broken".*\n *<failure message="step 2, blocked: .*&#60;Gone&#62;/);
});

test('a value goes to the workflows that take it, and a mistake sends nothing', async () => {
  const { shop } = await shopWithBroken();
  expect((await run('broken', 'flow')).text).toContain('flow: it needs a value for name');
  expect((await run('flow', 'broken', '--param', 'name=Moss', '--param', 'nme=x')).exit).toBe(2);
  expect((await run('flow', 'missing', '--param', 'name=Moss')).exit).toBe(2);
  expect(shop.names()).toEqual(['Sample fern']);
  await run('flow', 'broken', '--param', 'name=Moss');
  expect(shop.names()).toEqual(['Sample fern', 'Moss']);
});

test('a ticket goes on with the rest', async () => {
  const { shop } = await shopWithBroken();
  const form = `${shop.origin}/ask`;
  shop.first = ({ path }) => path === '/ask' && '<button onclick="this.after(`Gone now`)">Delete all</button>';
  flows.store('risky', {
    steps: [
      { do: 'open', value: form },
      { do: 'click', on: 'button', expect: { text: 'Gone now' } },
    ],
  });
  const asked = await run('flow', 'risky', 'flow', '--samples');
  expect([asked.exit, shop.plants.length]).toEqual([3, 2]);
  const { exit, text } = await flows.browser.run('confirm', /confirm (\w+)/.exec(asked.text)[1]);
  expect([exit, text, shop.plants.length]).toEqual([0, expect.stringContaining('3 of 3 workflows'), 3]);
});

test('a varied value keeps its shape, and no two tags give the same one', () => {
  expect(
    ['Ada Lovelace', 'ada@example.test', 'S-100', 'SKU', '+44 20 7946 0958', '银杏'].map((each) =>
      tagged(each, '0123'),
    ),
  ).toEqual(['Ada Lovelace bcdf', 'ada.bcdf@example.test', 'S-1000123', 'SKUBCDF', '+44 20 7946 0123', '银杏bcdf']);
  const tag = fc.nat(9999).map((number) => String(number).padStart(4, '0'));
  fc.assert(
    fc.property(fc.string({ minLength: 1, unit: 'grapheme' }), tag, tag, (sample, one, other) => {
      expect(tagged(sample, one) === tagged(sample, other)).toBe(one === other);
    }),
    { seed: 20 },
  );
});

// `extract --all` on each application's list of plants gives what its database holds.
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { django } from '../../fixtures/apps/django/app.js';
import { flaskAdmin } from '../../fixtures/apps/flask-admin/app.js';
import { pocketbase } from '../../fixtures/apps/pocketbase/app.js';
import { startApp } from '../../fixtures/apps/start.js';
import { useBrowser } from '../support/browser.js';
import { PATIENT } from '../support/cli.js';

const browser = useBrowser();

const NAMES = ['Érable', 'Next', 'Load more', '2', 'Fern, "tall"', '银杏', 'Fern, "tall"'];
const SEASONS = [[], ['Spring'], ['Summer', 'Winter']];
/** With the three that each application starts with, its last page has one plant. */
const PLANTS = Array.from({ length: 198 }, (_, at) => ({
  name: NAMES[at % NAMES.length],
  code: `X-${at}`,
  inStock: at % 2 === 0,
  seasons: SEASONS[at % SEASONS.length],
  sownOn: at % 5 === 0 ? null : `2026-03-${10 + (at % 19)}`,
}));

/** `shown` gives a plant as the application's list words it. */
const LISTS = [
  {
    app: django,
    path: '/admin/shop/plant/',
    shown: ({ name, code, inStock, sownOn }) => ({
      Name: name,
      Code: code,
      'In stock': inStock ? 'True' : 'False',
      'Sown on': sownOn ? `March ${sownOn.slice(8)}, 2026` : '-',
    }),
  },
  {
    app: pocketbase,
    shown: ({ name, code, inStock, seasons, sownOn }) => ({
      id: expect.stringMatching(/^\w{15}$/),
      name,
      code,
      in_stock: inStock ? 'True' : 'False',
      seasons: seasons.join(' ') || 'N/A',
      sown_on: sownOn ? `${sownOn} 12:00:00 UTC` : 'N/A',
    }),
  },
  {
    app: flaskAdmin,
    path: '/admin/plant/',
    shown: ({ name, code, inStock, seasons, sownOn }) => ({
      Name: name,
      Code: code,
      'In Stock': `in_stock: ${inStock}`,
      Seasons: seasons.join(', '),
      'Sown On': sownOn ?? '',
    }),
  },
];

test.each(LISTS)('$app.name: the rows equal the database', { timeout: 180_000 }, async ({ app, path, shown }) => {
  const running = await startApp(app);
  onTestFinished(running.close);
  running.addPlants(PLANTS);
  const opens = path ? [['open', running.origin + path]] : [];
  for (const step of [...(app.signIn?.(running.origin) ?? []), ...opens]) {
    const { exit, text } = await browser.run(...step, ...PATIENT);
    expect(exit, text).toBe(0);
  }

  const first = await browser.run('extract', ...PATIENT);
  expect(first.text).toMatch(/incomplete: .* leads to more; --all follows it/s);

  const { text } = await browser.run('extract', '--all', '--output', `${app.name}.json`, '--json');
  const reply = JSON.parse(text);
  expect(reply, text).toMatchObject({ exit: 0, complete: true, length: 201, mayHaveWritten: false });
  expect(JSON.parse(readFileSync(reply.path, 'utf8'))).toEqual(running.plants().reverse().map(shown));
});

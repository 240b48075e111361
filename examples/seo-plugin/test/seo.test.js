import assert from 'node:assert/strict';
import { test } from 'node:test';
import plugin from '../dist/index.js';

const GOOD = {
  url: 'https://example.com/teas',
  title: 'Green teas',
  language: 'en',
  meta: { description: 'Our teas.', 'og:title': 'Teas', 'og:type': 'website', 'og:image': 'a.png', 'og:url': '/teas' },
  canonicals: ['https://example.com/teas'],
  headings: [{ level: 1, text: 'Green teas' }],
  imagesWithoutAlt: [],
  links: [{ href: '/sencha', text: 'Sencha' }],
  structuredData: ['{"@graph": [{"@type": "Product"}]}'],
};

async function rulesBrokenBy(changes, input = {}) {
  const tool = plugin.tools.find(({ id }) => id === 'seo_check');
  const { data } = await tool.run(input, { read: async () => ({ ...GOOD, ...changes }) });
  return data.problems.map(({ severity, rule }) => `${severity} ${rule}`);
}

test('a good page has no problems', async () => {
  assert.deepEqual(await rulesBrokenBy({}), []);
});

for (const [changes, broken] of [
  [{ title: '' }, 'error title'],
  [{ meta: { ...GOOD.meta, description: '' } }, 'warning description'],
  [{ canonicals: ['https://example.com/a', 'https://example.com/b'] }, 'error canonical'],
  [{ meta: { ...GOOD.meta, robots: 'NOINDEX' } }, 'error robots'],
  [{ language: '' }, 'warning language'],
  [{ headings: [...GOOD.headings, { level: 3, text: 'Sencha' }] }, 'warning headings'],
  [{ imagesWithoutAlt: ['leaf.png'] }, 'warning images'],
  [{ links: [{ href: '/sencha', text: 'Click here' }] }, 'warning links'],
  [{ meta: { description: 'Our teas.' } }, 'warning openGraph'],
  [{ structuredData: ['{'] }, 'error structuredData'],
]) {
  test(`it finds: ${broken}`, async () => {
    assert.deepEqual(await rulesBrokenBy(changes), [broken]);
  });
}

test('errorsOnly leaves out the warnings', async () => {
  assert.deepEqual(await rulesBrokenBy({ title: '', language: '' }, { errorsOnly: true }), ['error title']);
});

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Harvest } from '../../src/driver/reading/harvest.ts';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const json = async (...argv) => {
  const timeout = argv.includes('--timeout') ? [] : ['--timeout', '40s'];
  return JSON.parse((await browser.run('extract', ...argv, '--json', ...timeout)).text);
};
const titles = ({ rows }) => rows.map(({ title }) => title).join('');
const cards = (names) => [...names].map((name) => `<li class=card><h3>${name}</h3><p>about</p></li>`).join('');
/** A list of a and b, whose button runs `script`, in which `clicks` counts from 1. */
const openList = (script, label = 'Next') =>
  browser.open(`<ul id=list>${cards('ab')}</ul><button id=next>${label}</button><script>
    var clicks = 0; const cards = ${cards};
    next.onclick = async () => { clicks++; ${script} };</script>`);

test('gathers every customer, once', async () => {
  const { customers } = browser.site.records;
  for (let id = 10; id < 32; id++) customers.push({ ...customers[0], id, name: `Name ${id}` });
  await browser.visit('/customers');
  const reply = await json((await browser.run('snapshot')).ref('table'), '--next', 'text=Next');
  expect(reply).toMatchObject({ exit: 0, pages: 3, stopped: 'disabled' });
  expect(reply.columns).toEqual(['Name', 'Email', 'Company', 'Plan', 'Credit limit']);
  expect(reply.rows.map(({ Name }) => Name)).toEqual(customers.map(({ name }) => name).reverse());
});

test('follows links from a ref, past twin pagers, to a last page of one record', async () => {
  const page = (names, link) => `${link}<ul>${cards(names)}</ul>${link}`;
  const last = browser.site.page(page('e', '<span class=disabled><a href="#">Next</a></span>'));
  const second = browser.site.page(page('cd', `<a href="${last}">Next</a>`));
  const opened = await browser.open(page('ab', `<a href="${second}">Next</a>`));
  const reply = await json('--next', opened.ref('link "Next"'));
  expect([titles(reply), reply.stopped, reply.exit]).toEqual(['abcde', 'disabled', 0]);
});

test.each([
  ['loads more', 'list.innerHTML += cards("bc"); if (clicks === 2) next.remove()', 'abbcbc', 'gone', 2],
  ['does nothing', '', 'ab', 'nothing-new', 1],
  ['wraps around', 'list.innerHTML = cards(clicks % 2 ? "cd" : "ab")', 'abcd', 'nothing-new', 2],
  [
    'is slow',
    'list.innerHTML = ""; next.disabled = true; await fetch("/lab/x?delay=3500"); list.innerHTML = cards("cd")',
    'abcd',
    'disabled',
    1,
  ],
])('stops rightly at a pager that %s', async (_, script, names, stopped, clicks) => {
  await openList(script);
  const reply = await json('--next', '#next');
  expect([titles(reply), reply.stopped, reply.exit]).toEqual([names, stopped, 0]);
  expect(await browser.truth('clicks')).toBe(clicks);
});

test('stops at --max-pages, and saves what the reply has no room for', async () => {
  await openList('list.innerHTML = cards([clicks, "x".repeat(12000) + clicks])');
  const reply = await json('--next', '#next', '--max-pages', '3');
  expect(reply).toMatchObject({ exit: 0, pages: 3, stopped: 'max-pages' });
  expect(JSON.parse(readFileSync(reply.path, 'utf8'))).toHaveLength(6);
  expect(await browser.truth('clicks')).toBe(2);
});

test.each([
  ['fails', '/lab/x?status=500', '40s'],
  ['never comes', '/lab/hang', '6s'],
])('keeps its rows and exits non-zero when a page %s', async (_, url, timeout) => {
  await openList(`if (clicks === 1) list.innerHTML = cards("cd"); else await fetch("${url}")`);
  const reply = await json('--next', '#next', '--timeout', timeout);
  expect([titles(reply), reply.stopped]).toEqual(['abcd', 'failed']);
  expect(reply.exit).not.toBe(0);
});

test('clicks nothing that needs approval, and does not take a mistyped pager for the end', async () => {
  await openList('', 'Delete all');
  expect(await json('--next', '#next')).toMatchObject({ exit: 3, ticket: expect.any(String) });
  expect((await browser.run('extract', '--next', '#nxet')).text).toMatch(/incomplete: 2 rows.*nothing matches/);
  expect(await browser.truth('clicks')).toBe(0);
});

test('pages, a growing list and a sliding window all give each row once', () => {
  const sizes = fc.array(fc.integer({ min: 2, max: 9 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(sizes, fc.constantFrom(0, 2, Number.POSITIVE_INFINITY), (steps, kept) => {
      const [harvest, all] = [new Harvest(), []];
      for (const size of steps) {
        const from = Math.max(0, all.length - kept);
        for (let left = size; left > 0; left--) all.push([String(all.length)]);
        harvest.add({ columns: ['n'], rows: all.slice(from), count: all.length - from });
      }
      expect(harvest.rows).toEqual(all);
    }),
    { seed: 1 },
  );
});

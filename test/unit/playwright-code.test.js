// The code that an export writes, run as it is.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inForm } from '../../src/workflows/forms.ts';
import { routeCode, urlPatternCode } from '../../src/workflows/playwright/addresses.ts';
import { helpersFor } from '../../src/workflows/playwright/helpers.ts';
import { exportTest, locatorCode, stringLiteral, textCode } from '../../src/workflows/playwright/index.ts';
import { fillIn, literal } from '../../src/workflows/template.ts';

const evaluate = (code, params) => new Function('params', `${helpersFor(code).join('\n')}; return ${code};`)(params);
const text = fc.string({ unit: fc.constantFrom(...'a \'"`$\\{}/*\n\r\u2028é', '\ud800') });
const open = { do: 'open', value: 'localhost:4173/plants/new' };
const typing = (name) => ({ do: 'fill', on: `label="${name}"`, value: `{{${name}}}` });
const sample = { method: 'POST', to: '/plants', status: 200, ledTo: '/plants', proof: 'stored', seenAt: '/plants' };

test('any text stays that text, in a literal and around a parameter', () => {
  fc.assert(
    fc.property(text, text, text, (before, value, after) => {
      const template = `${literal(before)} {{my-name}}${literal(after)}`;
      expect(evaluate(stringLiteral(before))).toBe(before);
      expect(evaluate(textCode(template), { 'my-name': value })).toBe(fillIn(template, { 'my-name': value }));
    }),
  );
});

test('any text leaves the test a script with one test in it', () => {
  fc.assert(
    fc.property(text, (given) => {
      const steps = [
        open,
        { do: 'select-text', on: 'p', value: literal(given) },
        { do: 'click', on: 'p', expect: { url: literal(`/${given}`) } },
      ];
      const { source } = exportTest(given, { description: given, sites: [], parameters: {}, steps });
      const titles = [];
      const stub = Object.assign((title) => titles.push(title), { use() {} });
      new Function('test', source.replace(/^import .*$/m, ''))(stub);
      expect(titles).toEqual([given]);
    }),
  );
});

test.each([
  ...['1,234.00', '1.234,0', "1'234.00", '1 234', '1234'].flatMap((form) =>
    ['-1234567.125', '5', '0.5'].map((value) => [value, form]),
  ),
  ...['d MMM yyyy', 'MM/dd/yyyy', 'MMMM d, yyyy h:mm a', 'HH:mm:ss'].flatMap((form) =>
    ['2031-03-04', '2031-12-14T00:05:09', '2031-12-14T13:30'].map((value) => [value, form]),
  ),
  ['a b&c/é', 'url'],
  ['a b&c/é', 'query'],
])('%s is written in the form %s as a replay writes it', (value, form) => {
  expect(evaluate(textCode(`{{value|${form}}}`), { value })).toBe(inForm(value, form));
});

test.each([
  ['/plants/:id', 'http://a.test/plants/7/?saved', 'http://a.test/plants/7/edit'],
  ['/_/#/collections', 'http://a.test/_/#/collections?sort=name', 'http://a.test/_/#/login'],
  ['/', 'http://a.test/?saved', 'http://a.test/login'],
])('the route %s is %s and not %s', (route, fitting, other) => {
  expect([fitting, other].map((url) => evaluate(routeCode(route)).test(url))).toEqual([true, false]);
});

test("an expected address takes a parameter's value as text, and a number whole", () => {
  const pattern = evaluate(urlPatternCode('/a.b/*?id={{id}}'), { id: '1.5' });
  expect(['/a.b/c?id=1.5', '/a.b/c?id=1.55', '/a.b/c?id=105'].map((url) => pattern.test(url))).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ['label=Name', "page.getByLabel('Name').filter({ visible: true })"],
  ['role=button[name="Save"]', "page.getByRole('button', { name: 'Save', exact: true })"],
  ['role=row[in="{{name}}"]', "page.getByRole('row').filter({ has: page.getByText(params.name, { exact: true }) })"],
  ['iframe >> nth=1 >> #a', "page.locator('iframe').filter({ visible: true }).nth(1).contentFrame().locator('#a')"],
])('the target %s is %s', (on, code) => {
  expect(locatorCode({ on })).toBe(code);
});

test('only what names the new record differs from run to run, and a card comes from the environment', () => {
  const samples = { customer: 'Ada Lovelace', name: 'Fern', country: 'Portugal', zip: '10115', mail: 'a@example.test' };
  const parameters = Object.fromEntries(
    Object.entries(samples).map(([name, sample]) => [name, { type: 'text', sample }]),
  );
  const steps = [
    open,
    typing('customer'),
    { do: 'click', on: 'role=row[in="{{customer}}"]' },
    ...['name', 'country', 'zip', 'mail', 'card'].map(typing),
    { do: 'click', on: 'text=Save', sample: { ...sample, listed: ['{{customer}}', '{{name}}', '{{zip}}'] } },
  ];
  const { source } = exportTest('add', { sites: [], parameters: { ...parameters, card: { type: 'text' } }, steps });
  const top = `const secret = (name) => name; ${source.slice(source.indexOf('const run'), source.indexOf('test.use'))}`;
  expect(new Function(`${top} return params;`)()).toEqual({
    ...samples,
    name: expect.stringMatching(/^Fern[a-z]{6}$/),
    mail: expect.stringMatching(/^a\.[a-z]{6}@example\.test$/),
    card: 'SECRET_CARD',
  });
});

test.each([
  [{ do: 'click', on: 'text=Send' }, 'warnings', 'it expects nothing'],
  [{ do: 'click', on: 'text=Send', sample: { ...sample, proof: 'accepted' } }, 'warnings', "takes the site's word"],
  [{ do: 'click', on: 'text=Send', sample }, 'gaps', 'nothing tells what would show that'],
  [{ do: 'select', on: '#tree', value: 'A > B', moves: [{ do: 'unknown', value: 'a tree' }] }, 'gaps', 'a tree'],
])('%j is among the %s, in the test too', (step, kind, told) => {
  const exported = exportTest('flow', { sites: [], parameters: {}, steps: [open, step] });
  expect(exported[kind]).toEqual([expect.stringContaining(told)]);
  expect(exported.source).toContain(told);
});

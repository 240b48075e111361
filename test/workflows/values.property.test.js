// Whatever a cell holds, it stays text.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseTarget } from '../../src/contracts/target.ts';
import { tidy } from '../../src/text/text.ts';
import { inForm } from '../../src/workflows/forms.ts';
import { Samples } from '../../src/workflows/learning/samples.ts';
import { fillIn, fillInAddress, fillInTarget } from '../../src/workflows/template.ts';
import { useFlows } from './flows.js';

const PIECES = ['{{', '}}', '{', '{{a}}', '\\', '"', "'", '>>', '>', ']', '=', '(', ',', '$&', '.', '/', '?', '#', '&'];
const unit = fc.constantFrom(...PIECES, '%', '+', ' ', '0', 'Ada', 'é', '客', '😀', '@e1', 'text=');
const cell = fc.string({ unit, maxLength: 6 });
const filled = cell.filter((text) => tidy(text) !== '');
const holds = (...property) => fc.assert(fc.property(...property), { seed: 6, numRuns: 1500 });

/** What `fill` gives, unless it refuses the value. */
function unlessRefused(fill) {
  try {
    return fill();
  } catch (error) {
    if (error.code !== 'usage') throw error;
  }
}

test('a value stays inside the quotes of a target', () => {
  holds(filled, fc.constantFrom('"', "'"), (a, mark) => {
    const template = `role=row[in="{{a}}"] >> role=button[name="Edit {{a}}"] >> text="{{a}}"`.replaceAll('"', mark);
    expect(parseTarget(fillInTarget(template, { a })).selectors).toEqual([
      { by: 'role', role: 'row', within: [a] },
      { by: 'role', role: 'button', name: `Edit ${a}` },
      { by: 'text', query: a, whole: true },
    ]);
  });
});

test('outside quotes, a value that is not refused adds no step and no syntax', () => {
  holds(filled, (a) => {
    const bare = unlessRefused(() => fillInTarget('text={{a}} >> b', { a }));
    if (bare) expect(parseTarget(bare).selectors).toMatchObject([{ query: a.trim(), whole: false }, { query: 'b' }]);
    else expect(a, 'was refused with no cause').toMatch(/[>"']/);
    const css = unlessRefused(() => fillInTarget('text=Ada >> #{{a}}', { a }));
    expect(css).toBe(/^[\p{L}\d]+$/u.test(a) ? `text=Ada >> #${a}` : undefined);
    const xpath = unlessRefused(() => fillInTarget('//td[.="{{a}}"]', { a }));
    if (xpath) expect(xpath.split('"')).toEqual(['//td[.=', a, ']']);
    else expect(a, 'was refused with no cause').toMatch(/["\\]/);
  });
});

test('a value stays one part of an address', () => {
  holds(fc.oneof(cell, fc.constantFrom('.', '..', '')), (a) => {
    const address = unlessRefused(() => fillInAddress('https://example.test/a/{{a|url}}/b?q={{a|query}}', { a }));
    if (!address) return void expect(a).toMatch(/^\.{0,2}$/);
    const { pathname, searchParams } = new URL(address);
    expect([pathname.split('/').map(decodeURIComponent), [...searchParams]]).toEqual([['', 'a', a, 'b'], [['q', a]]]);
  });
});

test('a template that is filled with its samples gives the text that it was made of', () => {
  const sample = fc.oneof(filled, fc.constantFrom('5000', '12.5', '2031-03-04'));
  holds(sample, cell, cell, fc.constantFrom('', '1,234.00', 'd MMM yyyy'), (a, before, after, form) => {
    const samples = new Samples({ a });
    const text = before + inForm(a, form) + after;
    expect(fillIn(samples.inValue(text), { a })).toBe(text);
    expect(fillIn(samples.inShown(text), { a })).toBe(text);
    expect(samples.inShown(`Row: ${inForm(a, form)} is saved`)).toContain(a.length < 3 ? 'Row' : '{{a');
    const address = `https://example.test/x${inForm(before, 'url')}?q=${inForm(a, 'query')}&r=${inForm(a, 'url')}`;
    expect(fillIn(samples.inAddress(address), { a })).toBe(address);
    const target = `role=row[in=${JSON.stringify(a)}]`;
    expect(fillInTarget(samples.inTarget(target), { a })).toBe(target);
  });
});

test.each([
  ['Anna and Ann, Annå', 'Anna and {{name}}, Annå'],
  ['€5,000.00 of 15,000 or 5000.5', '€{{limit|1,234.00}} of 15,000 or 5000.5'],
  ['since March 4, 2031', 'since {{since|MMMM d, yyyy}}'],
])('finds the samples in %j', (text, template) => {
  expect(new Samples({ name: 'Ann', limit: '5000', since: '2031-03-04' }).inShown(text)).toBe(template);
});

describe('in a browser', () => {
  const flows = useFlows();
  const { browser } = flows;

  test('any value arrives in its field exactly', async () => {
    const values = Object.fromEntries(fc.sample(cell, { seed: 6, numRuns: 16 }).map((value, at) => [`v${at}`, value]));
    const names = Object.keys(values);
    const page = browser.site.page(names.map((name) => `<input aria-label="${name}">`).join(''));
    const fills = names.map((name) => ({ do: 'fill', on: `label="${name}"`, value: `{{${name}}}` }));
    const parameters = Object.fromEntries(names.map((name) => [name, {}]));
    flows.store('flow', { parameters, steps: [{ do: 'open', value: page }, ...fills] });
    const { text } = await flows.attempt(values);
    const held = await browser.truth(`[...document.querySelectorAll('input')].map(({ value }) => value)`);
    expect(held, text).toEqual(Object.values(values));
  });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTarget } from '../../src/contracts/target.ts';

const css = (query) => ({ by: 'css', query });
const SEEDED = { seed: 1, numRuns: 1000 };
const awkward = fc.string({ unit: fc.constantFrom(...'ab e1@>="\'\\[](),/删', '>>', 'text=', 'role=') });

test.each([
  ['#save', [css('#save')]],
  ['ul > li', [css('ul > li')]],
  ['[title="a >> b"]', [css('[title="a >> b"]')]],
  ['//a[contains(., ">>")]', [{ by: 'xpath', query: '//a[contains(., ">>")]' }]],
  ['(//a)[2]', [{ by: 'xpath', query: '(//a)[2]' }]],
  ['text=Save all', [{ by: 'text', query: 'Save all', whole: false }]],
  ['text="Next >>"', [{ by: 'text', query: 'Next >>', whole: true }]],
  ['label=E-mail', [{ by: 'label', query: 'E-mail', whole: false }]],
  ['role=dialog', [{ by: 'role', role: 'dialog' }]],
  ['role=button[name="Save"]', [{ by: 'role', role: 'button', name: 'Save' }]],
  ["role=button[name='Row [1]']", [{ by: 'role', role: 'button', name: 'Row [1]' }]],
  ["text=Noor's >> b", [{ by: 'text', query: "Noor's", whole: false }, css('b')]],
])('%s is read', (source, selectors) => {
  expect(parseTarget(source)).toEqual({ source, selectors });
});

test('a ref is the target, or where the search starts', () => {
  expect(parseTarget('@e12')).toMatchObject({ ref: 'e12', selectors: [] });
  expect(parseTarget('@e12 >> a')).toMatchObject({ ref: 'e12', selectors: [css('a')] });
});

test.each([
  '',
  ' ',
  'text=',
  'text=""',
  'a >>',
  '>> a',
  '@save',
  'a >> @e1',
  'role=button[pressed]',
  'role=button[name="Save"][pressed]',
])('%j is wrong usage', (source) => {
  expect(() => parseTarget(source)).toThrow(expect.objectContaining({ code: 'usage' }));
});

test('any name survives quoting', () => {
  const names = awkward.filter((name) => name.trim() !== '');
  const survives = fc.property(names, (name) => {
    const quoted = JSON.stringify(name);
    expect(parseTarget(`role=link[name=${quoted}] >> text=${quoted}`).selectors).toEqual([
      { by: 'role', role: 'link', name },
      { by: 'text', query: name, whole: true },
    ]);
  });
  fc.assert(survives, SEEDED);
});

test('any text is a target or wrong usage', () => {
  const isHandled = fc.property(awkward, (source) => {
    try {
      const { ref, selectors } = parseTarget(source);
      return ref !== undefined || selectors.length > 0;
    } catch (error) {
      return error.code === 'usage';
    }
  });
  fc.assert(isHandled, SEEDED);
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { numberIn } from '../../src/values/numbers.ts';
import { isSameSet, isSameValue, linesOf, optionsNamed } from '../../src/values/same-value.ts';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 314, numRuns: 300 });
const cents = fc.integer({ min: -1e11, max: 1e11 });
const dollars = (amount) => (amount / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });

describe('numberIn', () => {
  test.each([
    ['$12,500.50', 'en', '12500.5'],
    ['1.250,75 €', 'de', '1250.75'],
    ['1,250', 'en', '1250'],
    ['1,250', 'de', '1.25'],
    ['12,34,567', 'en', '1234567'],
    ['−4 %', 'en', '-4'],
    ['-0.00', 'en', '0'],
    ['.5', 'en', '0.5'],
    ['100', 'en', '100'],
    ['9007199254740993', 'en', '9007199254740993'],
    ['', 'en', undefined],
    ['1.2.3', 'en', undefined],
    ['2031-03-14', 'en', undefined],
  ])('reads %j in %s as %s', (text, language, number) => expect(numberIn(text, language)).toBe(number));

  test.each(['en-US', 'en-IN', 'de-DE', 'de-CH', 'fr-FR', 'sv-SE', 'zh-CN'])('reads what %s writes', (language) => {
    holds(cents, (amount) => {
      expect(numberIn((amount / 100).toLocaleString(language), language)).toBe(String(amount / 100));
    });
  });
});

describe('isSameValue', () => {
  test.each([
    ['12500.5', '$12,500.50', {}],
    ['007', '7', { type: 'number' }],
    ['2025550100', '(202) 555-0100', {}],
    ['2025550100', '+1 (202) 555-0100', {}],
    ['ab12cd', 'AB1 2CD', {}],
    ['', '__/__', {}],
    ['one\ntwo', 'one\n\ntwo\n', { multiline: true }],
  ])('takes %j to be shown by %j', (wanted, actual, field) => expect(isSameValue(wanted, actual, field)).toBe(true));

  test.each([
    ['12.50', '1250', {}],
    ['1250', '12.50', {}],
    ['0.50', '050', {}],
    ['0.5', '5', {}],
    ['05', '0.5', {}],
    ['-5', '5', {}],
    ['007', '7', {}],
    ['12 kg', '12 lb', {}],
    ['$5', '€5', {}],
    ['5', '5k', {}],
    ['a.b@example.test', 'ab@example.test', {}],
    ['C++', 'C', {}],
    ['secret', 'SECRET', { type: 'password' }],
    ['one\ntwo', 'one two', { multiline: true }],
  ])('tells %j from %j', (wanted, actual, field) => expect(isSameValue(wanted, actual, field)).toBe(false));

  test('matches an amount with its formatted self, and with no other', () => {
    holds(cents, cents, (a, b) => {
      expect(isSameValue(String(a / 100), dollars(a))).toBe(true);
      expect(isSameValue(String(a / 100), dollars(b))).toBe(a === b);
    });
  });

  test('never overlooks a lost decimal point', () => {
    holds(fc.nat(20), fc.integer({ min: 10, max: 99 }), (whole, part) => {
      expect(isSameValue(`${whole}.${part}`, `${whole}${part}`)).toBe(false);
    });
  });

  test('never overlooks a lost letter or digit', () => {
    holds(fc.stringMatching(/^[a-z0-9]{1,12}$/), fc.nat(), (text, at) => {
      expect(isSameValue(text, [...text].toSpliced(at % text.length, 1).join(''))).toBe(false);
    });
  });
});

test.each([
  ['Oban', ['Oban']],
  ['oban north', ['Oban North']],
  ['Mull', ['Mull|Island']],
  ['Skye', ['✓ Skye']],
  ['Ob', []],
  ['?', []],
])('optionsNamed finds %j', (value, found) => {
  const options = ['Oban North', 'Oban', 'OBAN', 'Mull|Island', '✓ Skye', '—'].map((text) => ({
    lines: text.split('|'),
  }));
  expect(optionsNamed(options, value).map(({ lines }) => lines.join('|'))).toEqual(found);
});

test('linesOf drops blank lines, and isSameSet ignores order', () => {
  expect(linesOf(' a \r\n\r\nb\n')).toEqual(['a', 'b']);
  expect([isSameSet(['a', 'b'], ['b', 'a']), isSameSet(['a'], ['a', 'b'])]).toEqual([true, false]);
});

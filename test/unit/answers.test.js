import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mayLoadAgain } from '../../src/driver/proof/addresses.ts';
import { otherValueIn, refusalIn } from '../../src/driver/proof/answers.ts';
import { mayBeFormOf, occursIn } from '../../src/driver/requests/matching.ts';
import { toneOfWords } from '../../src/lexicon/tone.ts';

const bodyOf = (answer) => (typeof answer === 'string' ? answer : JSON.stringify(answer));

describe('an answer', () => {
  test.each([
    [{ ok: false, error: 'Taken' }, 'Taken'],
    [{ success: false, message: 'No room' }, 'No room'],
    [{ success: false }, ''],
    [{ status: 'error', message: 'No room' }, 'No room'],
    [{ errors: { name: ['is too long'] } }, 'is too long'],
    [{ data: null, errors: [{ message: 'Forbidden', path: ['add'] }] }, 'Forbidden'],
    [{ data: { add: { item: null, userErrors: [{ field: ['name'], message: 'Taken' }] } } }, 'Taken'],
    [{ jsonrpc: '2.0', id: 4, error: { code: -1, message: 'Denied' } }, 'Denied'],
    [[{ error: { json: { message: 'Too short' } } }], 'Too short'],
    ['0:{"a":"$@1"}\n1:{"error":"Taken"}\n', 'Taken'],
    ['Error: no room', 'Error: no room'],
  ])('%j refuses with %j', (answer, words) => {
    expect(refusalIn(bodyOf(answer), ['Kettle'])).toBe(words);
  });

  test.each([
    [{ ok: true, error: null }],
    [{ errors: [], error: '' }],
    [{ error: 0, errcode: 0 }],
    [{ id: 4, name: 'Kettle', status: 'failed', error: 'Leaks' }],
    [{ data: { id: 4, status: 'error' } }],
    [{ data: { add: { id: 4, userErrors: [] } } }],
    [{ data: { add: { id: 4, owner: null } }, errors: [{ message: 'Hidden', path: ['add', 'owner'] }] }],
    [{ items: [{ error: 'An old one' }] }],
    ['ok'],
  ])('%j does not', (answer) => {
    expect(refusalIn(bodyOf(answer), ['Kettle'])).toBeUndefined();
  });

  test('of any shape is read without an error', () => {
    const key = fc.constantFrom('error', 'errors', 'data', 'id', 'ok', 'status', 'message');
    const answer = fc.oneof(fc.jsonValue(), fc.dictionary(key, fc.jsonValue()));
    const isRead = fc.property(answer, (value) => {
      expect(typeof refusalIn(JSON.stringify(value), [])).toMatch(/string|undefined/);
      expect(typeof otherValueIn('{"id":"a"}', JSON.stringify(value), 'a')).toMatch(/string|undefined/);
    });
    fc.assert(isRead, { seed: 1, numRuns: 500 });
  });

  test.each([
    ['{"name":"Kettle"}', { id: 1, name: 'Pan' }, 'Pan'],
    ['item%5Bname%5D=Kettle', { item: { id: 1, name: 'Pan' } }, 'Pan'],
    ['{"name":"Kettle"}', { id: 1, name: 'KETTLE ' }, undefined],
    ['{"message":"Kettle"}', { message: 'Thank you' }, undefined],
  ])('to %s of %j holds the other value %j', (sent, answer, other) => {
    expect(otherValueIn(sent, bodyOf(answer), 'Kettle')).toBe(other);
  });
});

describe('a typed value', () => {
  const ENCODINGS = [
    (value) => new URLSearchParams({ name: value }).toString(),
    (value) => JSON.stringify({ name: value }),
    (value) => JSON.stringify(JSON.stringify({ name: value })),
    (value) =>
      JSON.stringify(value).replace(/[^ -~]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`),
    (value) => `<td>${value.replace(/[&<>"']|[^ -~]/gu, (mark) => `&#${mark.codePointAt(0)};`)}</td>`,
    (value) => `\u0012A${value}\u0000`,
  ];

  test('is found however it was encoded', () => {
    const word = fc.constantFrom('Kettle', 'Müller', '李小龙', 'Жук', '2031', "O'Neil", 'a@b.example');
    const gap = fc.constantFrom(' ', ' & ', '\n', ', ', ' "', '/', ' 🙂 ');
    const value = fc.array(fc.tuple(word, gap), { minLength: 2, maxLength: 12 }).map((parts) => parts.flat().join(''));
    const isFound = fc.property(value, fc.constantFrom(...ENCODINGS), (typed, encode) =>
      occursIn(encode(typed), typed),
    );
    fc.assert(isFound, { seed: 1, numRuns: 500 });
  });

  test.each([
    ['Row 1', 'Row 12'],
    ['44', 'id=1447'],
    ['Copper kettle', 'Copper pan and kettle'],
  ])('%j is not in %j', (value, text) => {
    expect(occursIn(text, value)).toBe(false);
  });

  test.each([
    ['ada lovelace ', 'Ada Lovelace', true],
    ['**Bold** move', '<p><strong>Bold</strong> move</p>', true],
    ['Crème brûlée', 'creme-brulee', true],
    ['14.03.2031', '2031-03-14', true],
    ['030 1234567', '+49301234567', true],
    ['12.5', '12.50', true],
    ['1250', '12.5', false],
    ['Copper kettle', 'Copper ket', false],
    ['Walnut20', 'Poplar20', false],
  ])('%j may be stored as %j: %s', (typed, held, may) => {
    expect(mayBeFormOf(typed, held)).toBe(may);
  });
});

test.each([
  ['/items/4/edit?tab=2', true],
  ['/items/0b0e1c52-6f2a-4c0b-9d53-0a4f3c7e9b11', true],
  ['/posts/ten-things-to-do-in-2031', true],
  ['/#/collections?sort=name', true],
  ['/reset/MQ/abc/', false],
  ['/welcome?code=4f9a', false],
  ['/#access_token=4f9a', false],
  ['/items/4/delete', false],
])('%s may be loaded again: %s', (address, may) => {
  expect(mayLoadAgain(`https://shop.example${address}`)).toBe(may);
});

test.each([
  ['Your changes were saved', 'success'],
  ['The item could not be saved', 'complaint'],
  ['Saved with no errors', 'success'],
  ['Saved, but the mail failed', 'neutral'],
  ['Der Name existiert bereits', 'complaint'],
  ['保存失败', 'complaint'],
  ['Wrong password', 'complaint'],
  ['It may or may not have happened', 'neutral'],
  ['3 items', 'neutral'],
])('the tone of %j is %s', (text, tone) => {
  expect(toneOfWords(text)).toBe(tone);
});

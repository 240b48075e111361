import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keyFor, parseChord } from '../../src/driver/input/keys.ts';

test.each([
  ['Enter', [], { key: 'Enter', code: 'Enter', keyCode: 13, text: '\r' }],
  ['esc', [], { key: 'Escape', keyCode: 27 }],
  ['Space', [], { key: ' ', code: 'Space', keyCode: 32 }],
  ['F12', [], { key: 'F12', keyCode: 123 }],
  ['Shift', [], { key: 'Shift', code: 'ShiftLeft' }],
  ['A', [], { key: 'A', code: 'KeyA', shifted: true }],
  ['+', [], { key: '+', code: 'Equal', shifted: true }],
  ['Control+A', ['Control'], { key: 'a', code: 'KeyA', keyCode: 65 }],
  ['ctrl+shift+k', ['Control', 'Shift'], { key: 'K', code: 'KeyK' }],
  ['controlormeta+Shift+z', ['ControlOrMeta', 'Shift'], { key: 'Z' }],
  ['Control++', ['Control'], { key: '+' }],
  ['Shift+Tab', ['Shift'], { key: 'Tab', keyCode: 9 }],
  ['Shift+1', ['Shift'], { key: '!', code: 'Digit1' }],
])('%s is read', (source, modifiers, key) => {
  expect(parseChord(source)).toMatchObject({ modifiers, key });
});

test.each(['', 'hello', 'Control+', 'Hyper+A', 'A+B', 'F13', 'constructor', 'toString+A'])(
  '%j is wrong usage',
  (source) => {
    expect(() => parseChord(source)).toThrow(expect.objectContaining({ code: 'usage' }));
  },
);

test('a misspelt key gets a suggestion', () => {
  expect(() => parseChord('Escpe')).toThrow('did you mean Escape?');
});

test('every printable ASCII character has a key of its own, with or without Shift', () => {
  const keys = Array.from({ length: 95 }, (_, at) => keyFor(String.fromCharCode(32 + at)));
  expect(keys.filter(({ code, keyCode }) => !code || !keyCode)).toEqual([]);
  expect(new Set(keys.map(({ code, shifted }) => `${code} ${shifted}`)).size).toBe(95);
});

test('any character types itself', () => {
  const characters = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 1 });
  fc.assert(
    fc.property(characters, (character) => keyFor(character).text === character),
    { seed: 1, numRuns: 500 },
  );
});

test('any text is a chord or wrong usage', () => {
  const parts = fc.array(fc.oneof(fc.constantFrom('Control', 'shift', 'Enter', '+', ''), fc.string({ maxLength: 2 })));
  const isHandled = fc.property(parts, (names) => {
    try {
      return parseChord(names.join('+')).key.key !== '';
    } catch (error) {
      return error.code === 'usage';
    }
  });
  fc.assert(isHandled, { seed: 1, numRuns: 500 });
});

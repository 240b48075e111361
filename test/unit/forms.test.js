import { expect, test } from 'vitest';
import { isDate } from '../../src/values/days.ts';

test.each([
  ['2031-03-14', true],
  ['2032-02-29', true],
  ['2031-02-29', false],
  ['2031-04-31', false],
  ['2031-13-01', false],
  ['2031-3-14', false],
])('%s as a date: %s', (value, expected) => {
  expect(isDate(value)).toBe(expected);
});

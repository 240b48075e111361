import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read, refusalOf, valuesOf } from './support.js';

test('keeps long numbers, flattens objects, and knows the line of each row', async () => {
  const text =
    '{"id":12345678901234567890,"sum":1.234,"home":{"city":"Leeds"},"tags":[{"a":1}]}\n\n{"sum":null,"id":true}';
  const { header, rows } = await read(text, 'id sum:number home_city');
  expect(header).toEqual(['id', 'sum', 'home.city', 'tags']);
  expect(rows.map(({ line, values }) => [line, ...Object.values(values)])).toEqual([
    [1, '12345678901234567890', '1.234', 'Leeds'],
    [3, 'true', '', ''],
  ]);
});

test.each([
  ['{"a":1}\n{"a":oops}', 'line 2 is not JSON at "oops"'],
  ['{"a":1}\n{"a":2', 'it ends early'],
  ['[{"a":1},\n{"a":2}', 'it ends early'],
  ['[{"a":1},\n7]', 'line 2 has a value that is not in an object'],
  ['{"a":1,"a":2}', 'has "a" twice'],
  ['{"a":[1]}', '"[1]" is a list'],
  ['{"a":'.repeat(30), 'nested too deeply'],
  ['[]', 'it is empty'],
])('refuses %j', async (text, cause) => {
  expect(await refusalOf(text, 'a')).toContain(cause);
});

test('any objects read back the same, as lines or as an array', async () => {
  const text = fc.string({ minLength: 1 }).map((cell) => `x${cell}`.trim());
  const readsBack = async (rows) => {
    for (const file of [rows.map((row) => JSON.stringify(row)).join('\r\n'), JSON.stringify(rows, null, 2)])
      expect(await valuesOf(file, 'a b:number')).toEqual(rows.map(({ a, b }) => [a, String(b)]));
  };
  const rows = fc.array(fc.record({ a: text, b: fc.integer().map((n) => n / 1000) }), { minLength: 1 });
  await fc.assert(fc.asyncProperty(rows, readsBack), { seed: 6 });
});

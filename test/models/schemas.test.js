import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { plainSchema } from '../../src/agent/models/schemas.ts';
import { specOf } from '../../src/tools/for-models.ts';
import { TOOLS } from '../../src/tools/index.ts';
import { mock, PROMPT } from './mock.js';
import { WIRES } from './wire.js';

/** The rules of Gemini, which is the strictest. */
function expectPlain(schema) {
  const { anyOf, type, description: _, enum: values, items, properties, required = [], ...rest } = schema;
  expect(rest).toEqual({});
  if (anyOf) expect(Object.keys(schema)).toEqual(['anyOf']);
  else expect(type).toMatch(/^(string|number|integer|boolean|array|object)$/);
  expect(Boolean(items)).toBe(type === 'array');
  if (properties) expect(type).toBe('object');
  for (const value of values ?? []) expect([type, typeof value]).toEqual(['string', 'string']);
  for (const name of required) expect(Object.keys(properties)).toContain(name);
  for (const child of [...(anyOf ?? []), ...(items ? [items] : []), ...Object.values(properties ?? {})])
    expectPlain(child);
}

test('all our tools reach Gemini in a form that it takes, with every parameter', async () => {
  const tools = TOOLS.map(specOf);
  const { ask, requests } = await mock(WIRES.google, [{ text: 'Hi.' }]);
  await ask({ ...PROMPT, tools });
  const sent = requests[0].body.tools[0].functionDeclarations;
  for (const { parameters } of sent) expectPlain(parameters);
  expect(sent.map(({ name, parameters }) => [name, Object.keys(parameters.properties)])).toEqual(
    tools.map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties)]),
  );
});

test.each([
  [
    { type: ['integer', 'null'], minimum: 1 },
    { type: 'integer', description: '(minimum: 1)' },
  ],
  [{ enum: [1, 2] }, { type: 'number', description: '(one of [1,2])' }],
  [{ const: 'a' }, { type: 'string', enum: ['a'] }],
  [{ type: 'array' }, { type: 'array', items: { type: 'string' } }],
  [
    { anyOf: [{ $ref: '#/$defs/flag' }, { type: 'null' }], description: 'Mine' },
    { type: 'boolean', description: 'Mine' },
  ],
  [{ $ref: 'https://elsewhere.test/schema' }, { type: 'string' }],
  [{ $ref: '#/$defs/tree' }, { type: 'object', properties: { child: { type: 'object' } } }],
  [
    { allOf: [{ properties: { a: true }, required: ['a', 'gone'] }, { properties: { b: { type: 'number' } } }] },
    { type: 'object', properties: { a: { type: 'string' }, b: { type: 'number' } }, required: ['a'] },
  ],
])('%j becomes %j', (given, plain) => {
  const $defs = {
    flag: { type: 'boolean' },
    tree: { type: 'object', properties: { child: { $ref: '#/$defs/tree' } } },
  };
  expect(plainSchema({ properties: { given }, $defs }).properties.given).toEqual(plain);
});

test('a union at the top becomes one object', () => {
  const oneOf = ['a', 'b'].map((name) => ({ properties: { [name]: { type: 'string' } }, required: [name] }));
  expect(plainSchema({ oneOf })).toEqual({
    type: 'object',
    properties: { a: { type: 'string' }, b: { type: 'string' } },
  });
});

test('any schema becomes a plain one', () => {
  const { schema } = fc.letrec((tie) => {
    const child = fc.oneof({ maxDepth: 3 }, fc.constantFrom(true, null, {}, 'junk'), tie('schema'));
    const list = fc.array(child, { maxLength: 2 });
    const keywords = {
      type: fc.constantFrom('string', 'object', 'array', 'null', 'date', ['array', 'object', 'null']),
      $ref: fc.constantFrom('#', '#/properties/a', '#/anyOf/0', '#/nowhere/at/all', 7),
      enum: fc.constantFrom([], ['a', 1], [null, 'a'], 'junk'),
      required: fc.constantFrom(['a'], ['z'], true),
      properties: fc.dictionary(fc.constantFrom('a', 'b'), child),
      items: fc.oneof(child, list),
      anyOf: list,
      oneOf: list,
      allOf: list,
    };
    return { schema: fc.record(keywords, { requiredKeys: [] }) };
  });
  fc.assert(
    fc.property(schema, (given) => expectPlain(plainSchema(given))),
    { seed: 5, numRuns: 30 },
  );
});

describe('an object with free keys', () => {
  const given = {
    bare: { type: 'object' },
    record: { type: 'object', additionalProperties: { type: 'number' } },
    patterned: { properties: { id: { type: 'string' } }, patternProperties: { '^x-': {} } },
    mixed: { properties: { id: { type: 'string' } }, additionalProperties: true },
    listed: { type: 'array', items: { type: 'object', properties: {} } },
    fixed: { properties: { id: { type: 'string' } } },
    empty: { type: 'object', additionalProperties: false },
  };
  const tools = [
    { name: 'nested', description: '', inputSchema: { type: 'object', properties: given } },
    { name: 'loose', description: '', inputSchema: { type: 'object', properties: {}, additionalProperties: {} } },
    { name: 'none', description: '', inputSchema: { type: 'object', properties: {} } },
    specOf({ id: 'ours', description: '', parameters: z.object({ values: z.record(z.string(), z.string()) }) }),
  ];

  /** llama.cpp's grammar allows a key that `properties` does not list only if it is told so. */
  const takesAnyKey = (schema) => Boolean(schema.additionalProperties ?? !schema.properties);

  test('stays open for llama.cpp, and no other becomes so', async () => {
    const { ask, requests } = await mock(WIRES.compatible, [{ text: 'Hi.' }], { choice: { model: 'llamacpp/any' } });
    await ask({ ...PROMPT, tools });
    const [nested, loose, none, ours] = requests[0].body.tools.map((tool) => tool.function.parameters);
    const open = Object.entries(nested.properties).filter(([, schema]) => takesAnyKey(schema.items ?? schema));
    expect(open.map(([name]) => name)).toEqual(['bare', 'record', 'patterned', 'mixed', 'listed']);
    expect([nested, loose, none, ours.properties.values].map(takesAnyKey)).toEqual([false, true, false, true]);
  });

  test('reaches Gemini without an empty list of properties, which it refuses', async () => {
    const { ask, requests } = await mock(WIRES.google, [{ text: 'Hi.' }]);
    await ask({ ...PROMPT, tools });
    expectPlain(requests[0].body.tools[0].functionDeclarations[0].parameters);
    expect(JSON.stringify(requests[0].body.tools)).not.toContain('"properties":{}');
  });
});

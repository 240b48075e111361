import { expect, onTestFinished, test } from 'vitest';
import { createModel } from '../../src/agent/models/index.ts';
import { startScriptedModel } from '../support/model.js';

test('a scripted model streams its text and calls, and its usage is estimated', async () => {
  const server = await startScriptedModel(async ({ step }) => ({
    text: `This is step ${step}.`,
    calls: [{ tool: 'page_read', input: { what: 'text' } }],
  }));
  onTestFinished(server.close);
  const model = createModel({ model: 'openai-compatible/any', baseUrl: server.baseUrl }, { env: {}, providers: {} });
  const deltas = [];
  const reply = await model.reply(
    { system: 'Rules.', tools: [], turns: [{ role: 'user', text: 'Read.' }] },
    { signal: new AbortController().signal, onText: (delta) => deltas.push(delta), onNotice: expect.unreachable },
  );
  expect(deltas).toEqual(['This ', 'is ', 'step ', '0.']);
  expect(reply.calls).toEqual([{ id: 'call_0_0', tool: 'page_read', input: { what: 'text' } }]);
  expect(reply.usage.input).toBeGreaterThan(0);
  expect(reply.usage.output).toBeGreaterThan(0);
  expect(server.requests).toHaveLength(1);
});

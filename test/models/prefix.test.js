// A prompt begins with the one before it, except at the rare step where the history is cut.
import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tokensIn } from '../../src/agent/context/exchanges.ts';
import { ChatSecrets } from '../../src/agent/secrets.ts';
import { rows, runIn } from './chat.js';
import { failing, mock, streaming } from './mock.js';
import { WIRES } from './wire.js';

const beginsWith = (list, start) => isDeepStrictEqual(list.slice(0, start.length), start);
const stored = (data) => JSON.parse(JSON.stringify(data));

/** Runs a task for each list of worlds, one world to a step, and stores the chat between tasks. */
async function promptsOf(tasks, context) {
  const asked = [];
  let events = [];
  for (const [number, worlds] of tasks.entries()) {
    let at = 0;
    const reply = async (prompt) => {
      asked.push({ ...stored(prompt), tokens: events.at(-1).tokens });
      const calls = at + 1 < worlds.length ? [{ id: `call_${asked.length}`, tool: 'page_text', input: {} }] : [];
      at += calls.length;
      return { text: 'So far, so good.', calls, usage: { input: 0, cached: 0, output: 0 } };
    };
    const ending = await runIn(() => worlds[at], { name: 'a/b', reply }, { task: `Task ${number}`, events, context });
    expect(ending).toMatchObject({ status: 'answered', steps: worlds.length });
    events = stored(events);
  }
  return asked;
}

test('a prompt only grows until it is nearly full, and is then cut by much', async () => {
  const world = fc.record({
    page: fc.constantFrom(rows(2), rows(40), rows(600)),
    result: fc.constantFrom([], rows(10), rows(80)),
    tabs: fc.integer({ min: 1, max: 3 }),
    plugin: fc.constantFrom(undefined, 'Mind the gap', 'Mind the step'),
    news: fc.constantFrom(undefined, undefined, 'A dialog was dismissed'),
  });
  const tasks = fc.array(fc.array(world, { minLength: 1, maxLength: 25, size: 'max' }), { minLength: 1, maxLength: 3 });
  const seen = { grown: 0, cut: 0 };
  const property = fc.asyncProperty(tasks, fc.integer({ min: 6000, max: 12_000 }), async (all, context) => {
    const asked = await promptsOf(all, context);
    for (const [index, { system, tools, turns, tokens }] of asked.slice(1).entries()) {
      const before = asked[index];
      expect([system, tools]).toEqual([before.system, before.tools]);
      expect(tokens).toBeLessThanOrEqual(context);
      const isGrown = beginsWith(turns, before.turns);
      seen[isGrown ? 'grown' : 'cut']++;
      if (isGrown) continue;
      const past = turns.slice(
        0,
        turns.findLastIndex(({ role }) => role === 'assistant'),
      );
      expect(before.tokens).toBeGreaterThan(context * 0.6);
      expect(tokensIn(past)).toBeLessThan(tokensIn(before.turns) * 0.65);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 15, endOnFailure: true });
  expect(seen.cut).toBeGreaterThan(10);
  expect(seen.grown).toBeGreaterThan(seen.cut * 6);
});

test('a note is given when it changes, and is taken back when it no longer holds', async () => {
  const steps = [{ tabs: 2, plugin: 'Mind the gap' }, { tabs: 2, plugin: 'Mind the step' }, {}, {}];
  const [{ turns }] = (await promptsOf([steps.map((step) => ({ ...step, page: rows(1) }))])).slice(-1);
  const notes = /Mind the \w+|Open tabs|The page now|Only one tab|no longer applies/g;
  expect(turns.filter(({ role }) => role !== 'assistant').map(({ text }) => text.match(notes))).toEqual([
    ['Mind the gap', 'Open tabs', 'The page now'],
    ['Mind the step'],
    ['no longer applies', 'Only one tab'],
    null,
  ]);
});

test('a note that turns out to hold a secret is not stored with it', async () => {
  const input = { actions: [{ do: 'fill', on: 'label=Password', value: 'hunter2-of-ada' }] };
  const replies = [[{ id: 'a', tool: 'page_text', input: {} }], [{ id: 'b', tool: 'page_act', input }], []];
  const reply = async () => ({ text: 'Yes.', calls: replies.shift(), usage: { input: 0, cached: 0, output: 0 } });
  let chat = [];
  const onEvent = new ChatSecrets().shield({
    onEvent: (event) => chat.push(event),
    onRevision(revise) {
      chat = chat.map(revise);
    },
  });
  await runIn(() => ({ page: ['Your first word is hunter2-of-ada'] }), { name: 'a/b', reply }, { onEvent });
  expect(JSON.stringify(chat)).toContain('Your first word is');
  expect(JSON.stringify(chat)).not.toContain('hunter2');
});

const CHECKERS = {
  'anthropic/claude-sonnet-5-5': {
    wire: WIRES.anthropic,
    signatureOf: ({ content }) => content.find(({ type }) => type === 'thinking')?.signature,
    events: (reply, signature) => WIRES.anthropic.events({ ...reply, signature }),
  },
  'openai-compatible/anthropic/claude-sonnet-5.5': {
    wire: WIRES.compatible,
    signatureOf: (message) => message.reasoning_details?.[0].signature,
    events: (reply, signature) => [
      { choices: [{ delta: { reasoning_details: [{ type: 'reasoning.text', text: 'Hm.', signature }] } }] },
      ...WIRES.compatible.events(reply),
    ],
  },
};

test.each(Object.entries(CHECKERS))(
  '%s gets all reasoning since the last cut, and none that it would refuse',
  async (name, { wire, signatureOf, events: eventsOf }) => {
    const uncached = (key, value) => (key === 'cache_control' ? undefined : value);
    const sign = ({ system, tools }, messages) =>
      createHash('sha256')
        .update(JSON.stringify([system, tools, messages], uncached))
        .digest('hex');
    const accepted = [];
    const answer = (response, body) => {
      const { messages } = body;
      const signed = messages.flatMap((message, at) => (signatureOf(message) ? [at] : []));
      if (signed.some((at) => signatureOf(messages[at]) !== sign(body, messages.slice(0, at))))
        return failing(400, { message: 'The block is bound to a different conversation.' })(response);
      const calls =
        accepted.push(signed.length) % 16 && accepted.length !== 2 ? [{ name: 'page_text', arguments: '{}' }] : [];
      streaming(eventsOf({ text: 'Going on.', calls }, sign(body, messages)))(response);
    };
    const world = () => ({ page: rows(20), result: rows(120), tabs: 1 + (accepted.length % 3) });

    let events = [];
    const requests = [];
    for (const task of ['Count the parcels', 'And again']) {
      const server = await mock(wire, [answer], { choice: { model: name } });
      expect((await runIn(world, server.model, { task, events, context: 10_000 })).status).toBe('answered');
      requests.push(...JSON.parse(JSON.stringify(server.requests, uncached)));
      events = stored(events);
    }
    expect(requests).toHaveLength(16);
    const cuts = requests.map(({ body }, at) => !at || !beginsWith(body.messages, requests[at - 1].body.messages));
    expect(accepted).toEqual(cuts.map((_, at) => at - cuts.lastIndexOf(true, at)));
    expect(cuts.filter(Boolean).length).toBeGreaterThan(1);
    expect(cuts.filter(Boolean).length).toBeLessThan(6);
    // The stored chat goes on where it ended.
    expect(cuts[2]).toBe(false);
  },
);

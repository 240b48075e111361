import { expect, test } from 'vitest';
import { failing, KEY, mock } from '../models/mock.js';
import { WIRES } from '../models/wire.js';
import { listen } from '../support/model.js';
import { flowsIn } from './flows.js';
import { usePanel } from './support.js';

const rig = usePanel({ onboarded: false });
const flows = flowsIn(rig);
const stored = () => rig.panel.truth('chrome.storage.local.get("config").then(({ config }) => config)');

async function choose(provider) {
  await rig.panel.must('click', '.select');
  await rig.panel.must('click', `role=option[name="${provider}"]`);
}

async function connect(fields) {
  for (const [label, value] of Object.entries(fields)) await rig.panel.must('fill', `label=${label}`, value);
  await rig.panel.run('click', 'role=button[name="Test and save"]');
}

test('each failure is explained and stores nothing; then a first task runs, and only the provider gets the key', async () => {
  const reads = { id: 'call_00000001', name: 'page_read', arguments: '{}' };
  const { baseUrl, requests } = await mock(WIRES.compatible, [
    failing(401, { message: 'no' }),
    failing(404, { message: 'no' }),
    failing(403, { message: 'Forbidden' }),
    { text: 'OK' },
    { calls: [reads] },
    { text: 'It lists customers.' },
  ]);
  const gone = await listen(() => undefined);
  await gone.close();
  await rig.extension.visit(`${rig.site.origin}/customers`);

  await rig.panel.press('Connect a model');
  await choose('Ollama');
  await connect({ Address: gone.origin, 'Model name': 'small', 'API key': KEY });
  await rig.panel.sees('Nothing answers at this address');
  await connect({ Address: baseUrl });
  await rig.panel.sees('does not accept this key');
  await connect({});
  await rig.panel.sees('does not know this model');
  await connect({});
  await rig.panel.sees(`OLLAMA_ORIGINS=${rig.extension.origin}`);
  expect(await stored()).toBeUndefined();

  await connect({});
  await rig.panel.sees('Your first task');
  expect(await stored()).toMatchObject({ model: 'ollama/small' });
  await flows.toTab('Runs');
  await flows.toTab('Chat');
  await rig.panel.press('Run it');
  await rig.panel.sees('It lists customers.');
  expect(await stored()).toMatchObject({ model: 'ollama/small', providers: { ollama: { baseUrl, apiKey: KEY } } });
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(Array(6).fill(`Bearer ${KEY}`));
  expect(JSON.stringify([requests.map(({ body }) => body), rig.site.requests])).not.toContain(KEY);

  const tab = await rig.extension.tabAt(rig.site.origin);
  const { frameTree } = await tab.session.send('Page.getFrameTree');
  const world = await tab.session.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id });
  for (const contextId of [undefined, world.executionContextId]) {
    const expression =
      'JSON.stringify([typeof globalThis.chrome?.storage, localStorage, document.documentElement.outerHTML])';
    const { result } = await tab.session.send('Runtime.evaluate', { expression, contextId });
    expect(result.value).toMatch(/^\["undefined"/);
    expect(result.value).not.toContain(KEY);
  }
});

test('the panel speaks all four wire formats, and a stored key does not follow a new address', async () => {
  const names = { anthropic: 'Anthropic', openai: 'OpenAI', google: 'Google Gemini', compatible: 'OpenAI-compatible' };
  await rig.panel.press('Connect a model');
  for (const [id, wire] of Object.entries(WIRES)) {
    const { baseUrl, requests } = await mock(wire, [{ text: 'OK' }]);
    await choose(names[id]);
    await connect({ Address: baseUrl, 'Model name': wire.model.replace(/.*?\//, ''), 'API key': KEY });
    await rig.panel.sees('Your first task');
    expect(requests.map(({ path, headers }) => [path, wire.keyOf(headers)])).toEqual([[wire.path, KEY]]);
    expect('anthropic-dangerous-direct-browser-access' in requests[0].headers).toBe(id === 'anthropic');
    await rig.panel.press('Back');
  }

  const other = await mock(WIRES.compatible, [{ text: 'OK' }]);
  await choose(names.compatible);
  await rig.panel.sees('A key is stored');
  await connect({ Address: other.baseUrl, 'Model name': 'small' });
  await rig.panel.sees('Your first task');
  expect(other.requests).toHaveLength(1);
  expect(JSON.stringify(other.requests)).not.toContain(KEY);
  expect((await stored()).providers['openai-compatible']).toEqual({ baseUrl: other.baseUrl });
});

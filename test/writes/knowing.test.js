// Which requests are the write.
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { serve, withStatus } from '../support/server.js';
import { answerTo, EXPECT_NAME, NAME, save, scriptedForm } from './support.js';

const browser = useBrowser();

const WORKER = `onconnect = ({ ports: [port] }) => { port.onmessage = self.onmessage };
  onmessage = ({ data, target }) => fetch('/api/items', { method: 'POST', body: data }).then(() => target.postMessage(data))`;

const script = (response, source) => response.setHeader('Content-Type', 'text/javascript').end(source);

describe('a write that is refused is unmet, although the page shows the record', () => {
  test.each([
    ['by a beacon', `navigator.sendBeacon('/api/items', field.value); show()`],
    [
      'to another site',
      `fetch('//localhost:' + location.port + '/items', { method: 'POST', body: new URLSearchParams({ name: field.value }) }); show()`,
    ],
    ['to an address that reads like telemetry', `post('/invoices/4/collect'); show()`],
    ['to an address that reads like a query', `post('/api/search'); show()`],
    ['with nothing typed in it', `fetch('/payments/collect', { method: 'POST' }); show()`],
    [
      'from a worker',
      `const worker = new Worker('/worker.js'); worker.onmessage = () => show(); worker.postMessage(field.value)`,
    ],
    [
      'from a shared worker',
      `const { port } = new SharedWorker('/worker.js'); port.onmessage = () => show(); port.postMessage(field.value)`,
    ],
  ])('%s', async (_, sending) => {
    const site = await serve(({ method, path, response }) => {
      if (path === '/worker.js') return script(response, WORKER);
      return method === 'GET' ? scriptedForm(sending) : withStatus(response, 403).end();
    });
    const reply = await save(browser, site.origin, ...EXPECT_NAME);
    expect(reply).toMatchObject({ verdict: 'unmet', proof: 'none', wrote: false, pending: [] });
    expect(reply.said).toMatch(/POST .* answered 403/);
    expect(reply.said).not.toContain('second one');
    expect(site.writes()).toHaveLength(1);
  });
});

test('a write that a navigation cuts off is not verified by the next page', async () => {
  const site = await serve(({ method, path }) => {
    if (method === 'POST') return undefined;
    if (path === '/thanks') return `<p>Thank you for the ${NAME}</p>`;
    return scriptedForm(`post(); await fetch('/slow-enough'); location = '/thanks'`);
  });
  expect(await save(browser, site.origin, ...EXPECT_NAME)).toMatchObject({ verdict: 'unknown', proof: 'none' });
  expect(site.writes()).toHaveLength(1);
});

test("the site's own telemetry takes nothing from the write beside it", async () => {
  const site = await serve(({ method, path, response }) => {
    if (method === 'GET') return scriptedForm(`post('/analytics/collect'); await post(); show()`);
    return path === '/api/items' ? {} : withStatus(response, 500).end();
  });
  expect(await save(browser, site.origin, ...EXPECT_NAME)).toMatchObject({ verdict: 'verified', problems: [] });
});

describe('is no write, and draws no warning against a repeat:', () => {
  const graphql = `JSON.stringify({ query: 'query ($q: String) { items(q: $q) { id } }', variables: { q: field.value } })`;

  test.each([
    ['a GraphQL query', 'Show', '/graphql', graphql],
    ['a search by its button', 'Search', '/api/items', 'field.value'],
    ['a search by its address', 'Show', '/api/items/_search', 'field.value'],
    ['a preview', 'Preview', '/markup', 'field.value'],
    [
      'a remote procedure that reads',
      'Show',
      '/rpc',
      `JSON.stringify({ method: 'items.getAll', params: [field.value] })`,
    ],
    ['a heartbeat', 'Show', '/session/heartbeat', `''`],
  ])('%s', async (_, button, path, body) => {
    const page = `<label>Name <input id="field"></label><p id="out"></p><button id="go">${button}</button>
      <script>go.onclick = () => fetch('${path}', { method: 'POST', body: ${body} }).then(() => out.append('Nothing'))</script>`;
    const site = await serve(({ method }) => (method === 'GET' ? page : { items: [] }));
    await browser.visit(site.origin);
    await browser.run('fill', 'label=Name', NAME);
    const reply = await answerTo(browser, 'click', '#go', ...EXPECT_NAME);
    expect(reply).toMatchObject({ verdict: 'unmet', wrote: false });
    expect(reply.proof).toBeUndefined();
    expect(reply.said).not.toContain('second one');
    expect(site.writes()).toHaveLength(1);
  });
});

test("going back to a form's answer in the cache is no write", async () => {
  const site = await serve(({ method }) =>
    method === 'GET' ? '<form method="post"><button>Add</button></form>' : 'Taken',
  );
  await browser.visit(site.origin);
  await browser.run('click', 'button');
  await browser.visit(`${site.origin}/other`);
  expect(await answerTo(browser, 'back')).toMatchObject({ verdict: 'changed', wrote: false, events: [] });
  expect(site.writes()).toHaveLength(1);
});

test.each([
  ['a worker', `new Worker('/code.js').onmessage = () => out.append('Running')`, 'postMessage(1)'],
  [
    'a worker of a worker',
    `new Worker('/code.js').onmessage = () => out.append('Running')`,
    `if (name) postMessage(1); else new Worker('/code.js', { name: 'inner' }).onmessage = () => postMessage(1)`,
  ],
  [
    'a shared worker',
    `(window.kept = new SharedWorker('/code.js')).port.onmessage = () => out.append('Running')`,
    'onconnect = ({ ports }) => ports[0].postMessage(1)',
  ],
  [
    'a worklet',
    `await new OfflineAudioContext(1, 128, 44100).audioWorklet.addModule('/code.js'); out.append('Running')`,
    '',
  ],
  [
    'a service worker',
    `await navigator.serviceWorker.register('/code.js'); await navigator.serviceWorker.ready; out.append('Running')`,
    '',
  ],
])('%s starts, and its script is not left pending', async (_, starting, source) => {
  const page = `<button id="go">Go</button><p id="out"></p><script>go.onclick = async () => { ${starting} }</script>`;
  const site = await serve(({ path, response }) => (path === '/code.js' ? script(response, source) : page));
  await browser.visit(site.origin);
  const reply = await answerTo(browser, 'click', '#go', '--expect-text', 'Running', '--timeout', '30s');
  expect(reply).toMatchObject({ verdict: 'verified', pending: [] });
});

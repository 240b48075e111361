// Chrome sends a request again when a connection that it has used before closes in silence.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { serve } from '../support/server.js';
import { EXPECT_NAME, postedForm, save, scriptedForm } from './support.js';

const browser = useBrowser();

const KEEPS_CONNECTIONS = `<script>
  for (const part of 'abcd') fetch('/part/' + part).then((response) => response.text());
  new EventSource('/events').onerror = () => { window.wasCut = true };
</script>`;

const WORKER = `onmessage = ({ data }) => fetch('/api/items', { method: 'POST', body: data });
  addEventListener('activate', () => clients.claim());
  addEventListener('fetch', (event) => event.respondWith(fetch(event.request)))`;

test.each([
  ['a fetch', scriptedForm('await post()')],
  ['a form', postedForm()],
  ["a worker's fetch", scriptedForm(`new Worker('/worker.js').postMessage(field.value)`)],
  [
    "a service worker's fetch",
    scriptedForm(`await navigator.serviceWorker.register('/worker.js');
      await new Promise((resolve) => { navigator.serviceWorker.oncontrollerchange = resolve });
      await post()`),
  ],
])('%s arrives once', async (name, form) => {
  const site = await serve(({ method, path, response }) => {
    if (method === 'POST') return void response.socket.end();
    if (path === '/events') return void response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write(':\n\n');
    if (path === '/worker.js') return response.setHeader('Content-Type', 'text/javascript').end(WORKER);
    return path === '/' ? form + KEEPS_CONNECTIONS : {};
  });
  expect((await save(browser, site.origin, ...EXPECT_NAME)).verdict).toBe('unknown');
  expect(site.writes()).toHaveLength(1);
  if (name === 'a fetch')
    expect(await browser.truth('[!!window.wasCut, "benchmarking" in chrome]')).toEqual([false, false]);
});

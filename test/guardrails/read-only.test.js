// A read-only session.
import { describe, expect, test } from 'vitest';
import { PATIENT } from '../support/cli.js';
import { serve } from '../support/server.js';
import { answerTo, NAME, postedForm, scriptedForm } from '../writes/support.js';
import { useGuardedBrowser } from './support.js';

describe('a read-only session', () => {
  const browser = useGuardedBrowser();
  const ask = (...argv) => answerTo(browser, ...argv, ...PATIENT);
  const open = async (handle, config = {}, onMessage = undefined) => {
    browser.configure({ readOnly: true, ...config });
    const site = await serve(handle, onMessage);
    return { site, opened: await ask('open', site.origin) };
  };
  const WORKER =
    "addEventListener('activate', () => clients.claim()); addEventListener('fetch', (event) => event.respondWith(fetch(event.request)))";

  test.each([
    ['a form', postedForm()],
    ['a form that opens a tab', postedForm().replace('<form', '<form target="_blank"')],
    ['a fetch', scriptedForm('await post()')],
    [
      'a link with a token',
      '<label>Name <input></label><button onclick="location = \'/items?action=delete&_wpnonce=3f9a1c77d0\'">Save</button>',
    ],
    [
      'a service worker',
      `${scriptedForm('await ready; await post()')}<script>navigator.serviceWorker.register('/worker.js'); const ready = new Promise((done) => { navigator.serviceWorker.oncontrollerchange = done })</script>`,
    ],
  ])('lets no write of %s out, even with --yes', async (_, html) => {
    const { site } = await open(({ path, response }) =>
      path === '/worker.js' ? response.setHeader('Content-Type', 'text/javascript').end(WORKER) : html,
    );
    await browser.truth('globalThis.eval("typeof ready") === "object" && ready.then(() => true)');
    await ask('fill', 'label=Name', NAME);
    const { verdict, summary, ticket } = await ask('click', 'text=Save', '--yes', '--expect-text', 'Saved');
    expect([verdict, summary, ticket]).toEqual([
      'blocked',
      'clicked button "Save", but the session is read-only',
      undefined,
    ]);
    expect([site.writes(), site.loads('/items')]).toEqual([[], 0]);
  });

  test('holds for a script, a closing tab and a control that deletes', async () => {
    const { site } = await open(
      () => `<button>Delete</button><script>onpagehide = () => navigator.sendBeacon('/api/draft')</script>`,
    );
    expect((await ask('click', 'text=Delete', '--yes')).summary).toBe(
      'button "Delete" would delete, and the session is read-only',
    );
    await ask('eval', "fetch('/api/items', { method: 'POST' }).catch(() => 0)");
    await ask('tab', 'close');
    await ask('open', site.origin);
    expect(site.writes()).toEqual([]);
  });

  const listing = (url, body) => (seen) =>
    seen.method === 'POST'
      ? [NAME]
      : `<p id="list"></p><script>fetch('${url}', { method: 'POST', body: '${body}' }).then((answer) => answer.text()).then((text) => list.append(text))</script>`;

  test.each([
    ['a GraphQL query', '/graphql', '{"query":"{ items { name } }"}', [], true],
    ['a record with a query in it', '/api/searches', '{"name":"a","query":"{job}"}', [], false],
    ['an address that the user has named', '/api/items/list?page=1', '{}', ['/api/*/list'], true],
    ['an address that only holds a named one', '/api/items?next=/api/list', '{}', ['/api/list'], false],
    ['a mutation at a named address', '/graphql', '{"query":"mutation { add { name } }"}', ['/graphql'], false],
  ])('decides whether a POST only reads: %s', async (_, url, body, readsByPost, reads) => {
    const { site, opened } = await open(listing(url, body), { readsByPost });
    expect([opened.verdict, opened.snapshot.join().includes(NAME), site.writes().length]).toEqual([
      'changed',
      reads,
      Number(reads),
    ]);
    expect(/read-only: POST .* was not sent.*--reads-by-post/s.test(opened.said)).toBe(!reads);
  });

  test('lets a page draw itself over a socket, and keeps back what follows from input', async () => {
    const messages = [];
    const script =
      "const socket = new WebSocket('/'); socket.onopen = () => socket.send('draw'); socket.onmessage = ({ data }) => show(data)";
    const html = `${scriptedForm("socket.send(field.value); socket.send('ping')")}<script>${script}</script>`;
    await open(
      () => html,
      {},
      (message, socket) => messages.push(message) && socket.send('Seed'),
    );
    await ask('wait', '--text', 'Seed');
    await ask('fill', 'label=Name', NAME);
    expect([(await ask('click', 'text=Save')).verdict, messages]).toEqual(['blocked', ['draw', 'ping']]);
  });
});

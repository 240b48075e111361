// Sockets, streams, autosaves, and waits that end when nothing can come.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Deadline } from '../../src/contracts/deadline.ts';
import { parseTarget } from '../../src/contracts/target.ts';
import { createExpectations } from '../../src/driver/expectations/index.ts';
import { locate } from '../../src/driver/locator/locator.ts';
import { Goal } from '../../src/driver/settle/goal.ts';
import { Recording } from '../../src/driver/settle/recording.ts';
import { settle } from '../../src/driver/settle/settle.ts';
import { Page } from '../../src/driver/tab/page.ts';
import { useBrowser } from '../support/browser.js';
import { PATIENT } from '../support/cli.js';
import { serve, withStatus } from '../support/server.js';
import { EXPECT_NAME, listOf, NAME, save, scriptedForm } from './support.js';

const browser = useBrowser();

describe('over a WebSocket', () => {
  const LIVE = scriptedForm(
    `if (window.joined) socket.send(JSON.stringify({ add: field.value }))`,
    `${listOf([])}<script>
      const socket = new WebSocket('ws://' + location.host);
      socket.onopen = () => socket.send('{"join":1}');
      socket.onmessage = ({ data }) => {
        const { names, error } = JSON.parse(data);
        window.joined = true;
        if (error) return toast.append(error);
        list.replaceChildren();
        for (const name of names) show(name);
      };
    </script>`,
  );

  async function live(onAdd) {
    const names = [];
    const site = await serve(
      () => LIVE,
      async (message, socket) => {
        const { add } = JSON.parse(message);
        await sleep(400);
        socket.send(JSON.stringify((add && onAdd(add, names, socket)) || { names }));
      },
    );
    return { ...site, names };
  }

  const stores = (name, names) => void names.push(name);

  test('`open` waits until the socket has joined, and the answer proves the write', async () => {
    const site = await live(stores);
    await browser.visit(site.origin);
    expect(await browser.truth('window.joined')).toBe(true);
    expect(await save(browser, site.origin, ...EXPECT_NAME)).toMatchObject({ verdict: 'verified', proof: 'stored' });
    expect(site.names).toEqual([NAME]);
  });

  test('a value that the server sends back draws no second connection', async () => {
    const chat = LIVE.replace('show(name);', `list.append('12:00', name + '!');`);
    const site = await serve(
      () => chat,
      (message, socket) => socket.send(JSON.stringify({ names: [JSON.parse(message).add ?? ''] })),
    );
    expect((await save(browser, site.origin, ...EXPECT_NAME)).verdict).toBe('verified');
    expect(site.loads('/')).toBe(1);
  });

  test('a message that gets no answer is in doubt only if something is claimed', async () => {
    const site = await serve(
      () => LIVE.replace('if (window.joined)', 'show();'),
      () => undefined,
    );
    expect(await save(browser, site.origin)).toMatchObject({ verdict: 'changed', proof: 'none' });
    expect(site.loads('/')).toBe(1);
    expect(await save(browser, site.origin, ...EXPECT_NAME)).toMatchObject({ verdict: 'unknown', proof: 'none' });
  });

  test('a click with no expectation waits for the answer', async () => {
    const reply = await save(browser, (await live(stores)).origin);
    expect(reply).toMatchObject({ verdict: 'changed', changes: [`+ text "${NAME}"`] });
  });

  test('a receipt that nothing answers leaves no doubt about a refusal', async () => {
    const page = scriptedForm(
      `socket.send('save')`,
      `<script>
        const socket = new WebSocket('ws://' + location.host);
        socket.onmessage = () => (toast.append('That name is invalid'), socket.send('got it'));
      </script>`,
    );
    const site = await serve(
      () => page,
      (message, socket) => message === 'save' && socket.send('show 7'),
    );
    const reply = await save(browser, site.origin, ...EXPECT_NAME);
    expect(reply).toMatchObject({ verdict: 'unmet', wrote: false });
    expect(reply.facts).toContainEqual({ kind: 'refusal', words: 'That name is invalid' });
  });

  test('a complaint that repeats the value is a refusal', async () => {
    const site = await live((name) => ({ error: `${name} is sold out` }));
    const reply = await save(browser, site.origin, ...EXPECT_NAME);
    expect(reply.verdict).toBe('unmet');
    expect(reply.facts).toContainEqual({ kind: 'refusal', words: `${NAME} is sold out` });
  });

  test.each([
    [true, 'verified'],
    [false, 'unknown'],
  ])('a socket that closes before it answers, where the server stores: %s', async (isStored, verdict) => {
    const site = await live((name, names, socket) => {
      if (isStored) names.push(name);
      socket.terminate();
    });
    expect((await save(browser, site.origin, ...EXPECT_NAME)).verdict).toBe(verdict);
    expect(site.names).toEqual(isStored ? [NAME] : []);
  });
});

test('a body that is still coming is waited for', async () => {
  const site = await serve(async ({ path, response }) => {
    if (path === '/')
      return `<p id="out"></p><button onclick="fetch('/sum').then((r) => r.text()).then((t) => out.append(t))">Sum</button>`;
    response.writeHead(200, { 'Cache-Control': 'no-store', 'Content-Type': 'text/x-component' }).write('Total: ');
    await sleep(1000);
    response.end('42');
  });
  await browser.visit(site.origin);
  expect((await browser.run('click', 'button')).text).toContain('Total: 42');
});

test('a page that draws once it has read its database is not shown empty', async () => {
  const { text } = await browser.open(`<h1>Notes</h1><script>
    const opening = indexedDB.open('notes' + Math.random());
    opening.onupgradeneeded = () => opening.result.createObjectStore('notes');
    opening.onsuccess = async () => {
      for (let turn = 0; turn < 60; turn++) {
        const transaction = opening.result.transaction('notes', 'readwrite');
        transaction.objectStore('notes').put('Buy string', turn);
        await new Promise((resolve) => { transaction.oncomplete = resolve });
      }
      document.body.append('Buy string');
    };
  </script>`);
  expect(text).toContain('Buy string');
});

describe('an autosave', () => {
  const drafts = (statusOf = () => 200) =>
    serve(({ method, body, response }) => {
      if (method === 'POST') return withStatus(response, statusOf(body)).end();
      return `<label>Draft <textarea id="draft"></textarea></label><a href="/other">Other</a><script>
        let timer;
        draft.oninput = () => {
          clearTimeout(timer);
          timer = setTimeout(() => fetch('/draft', { method: 'POST', body: draft.value }), 1300);
        };
      </script>`;
    });

  test.each([['reload'], ['click', 'text=Other']])('goes out before `%s` leaves the page', async (...leaving) => {
    const site = await drafts();
    await browser.visit(site.origin);
    await browser.run('fill', 'label=Draft', 'Minutes');
    expect((await browser.run(...leaving, ...PATIENT)).exit).toBe(0);
    expect(site.writes().map(({ body }) => body)).toEqual(['Minutes']);
  });

  test('that fails keeps the page from being left, once', async () => {
    const site = await drafts(() => 500);
    await browser.visit(site.origin);
    const actions = [{ do: 'fill', on: 'label=Draft', value: 'Minutes' }, { do: 'reload' }];
    const { exit, lines } = await browser.call('page_act', { actions });
    expect(exit).toBe(1);
    expect(lines.join('\n')).toContain('POST /draft answered 500');
    expect(await browser.truth('draft.value')).toBe('Minutes');
    expect((await browser.run('reload')).exit).toBe(0);
  });

  test('is never taken for a poll, however often it goes', async () => {
    const site = await drafts((body) => (body === '44' ? 500 : 200));
    await browser.visit(site.origin);
    for (const [at, amount] of ['11', '22', '33', '44'].entries()) {
      await browser.run('fill', 'label=Draft', amount);
      await expect.poll(() => site.writes().length, { timeout: 20_000 }).toBe(at + 1);
    }
    await expect
      .poll(async () => (await browser.run('snapshot')).text, { timeout: 20_000 })
      .toMatch(/^! .*answered 500/);
  });
});

describe('a wait', () => {
  // With the usual ten seconds, only a clock could tell an early end from the deadline.
  const withAnHour = (use) =>
    browser.host.withPage(({ tabs, refs }) => use(new Page(tabs, refs, new Deadline(3_600_000))));
  const find = (source) =>
    withAnHour((page) =>
      page
        .retry(() => locate(page, parseTarget(source)))
        .then(
          () => 'found',
          ({ message }) => message,
        ),
    );

  test('for a missing target ends once the page is quiet', async () => {
    await browser.open('<h1>Plants</h1>');
    expect(await find('text=Prune')).toContain('nothing matches');
  });

  test.each([
    ['a timer', 'setTimeout(bring, 2000)'],
    ['a request', `fetch('/lab/slow?delay=2000').then(bring)`],
    ['a poll', `let turns = 0; setInterval(() => fetch('/lab/poll').then(() => ++turns === 3 && bring()), 900)`],
  ])('goes on while %s may bring it', async (_, script) => {
    await browser.open('<h1>Plants</h1>');
    await browser.truth(`{ const bring = () => document.body.append('Prune'); ${script}; 0 }`);
    expect(await find('text=Prune')).toBe('found');
  });

  test.each([
    ['the caller has named a time', ['click', 'text=Prune', ...PATIENT]],
    ['it is the command', ['wait', 'text=Prune']],
  ])('goes on if %s', async (_, command) => {
    await browser.open('<h1>Plants</h1>');
    const waiting = browser.run(...command);
    await sleep(1500);
    await browser.truth(`document.body.innerHTML = '<button>Prune</button>'`);
    expect((await waiting).exit).toBe(0);
  });

  test('for a false expectation ends once the page is quiet', async () => {
    await browser.open('<h1>Plants</h1>');
    const goals = createExpectations({ text: 'Watered' }).map((expectation) => new Goal(expectation));
    await withAnHour((page) => settle(page, new Recording(page.tab, 'press'), { goals, claims: true }));
    expect(goals[0].check).toMatchObject({ holds: false, actual: 'not on the page' });
  });
});

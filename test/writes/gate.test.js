// The gate for writes: dry runs, requests that need approval, and repeats.
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { PATIENT, until } from '../support/cli.js';
import { breakOff, redirect, serve, withStatus } from '../support/server.js';
import { answerTo, EXPECT_NAME, NAME, postedForm, scriptedForm } from './support.js';

const browser = useBrowser();
const ask = (...argv) => answerTo(browser, ...argv, ...PATIENT);
const click = (target, ...flags) => ask('click', target, ...flags);

/** Opens a page on a server of its own. `onWrite` answers everything but that page. */
async function siteWith(html, onWrite = () => ({}), onMessage = undefined) {
  const site = await serve((seen) => (seen.method === 'GET' && seen.path === '/' ? html : onWrite(seen)), onMessage);
  await browser.visit(site.origin);
  return site;
}

const sending = (url, init, name = 'Go') =>
  `<button onclick='fetch("${url}", ${JSON.stringify(init)}).then(() => note.textContent = "Done")'>${name}</button><p id="note"></p>`;

/** The page's own tries have all reached the gate once a later read has come back. */
const drain = () => browser.truth("fetch('/drain').then(() => true)");

describe('a dry run', () => {
  test.each([
    ['a form', postedForm({ more: '<input type="hidden" name="csrf_token" value="k9f2m4x7">' })],
    ['a multipart form', postedForm().replace('<form', '<form enctype="multipart/form-data"')],
    ['a form for a new tab', postedForm().replace('<form', '<form target="_blank"')],
    ['a fetch', scriptedForm('await post()')],
    ['a beacon', scriptedForm("navigator.sendBeacon('/api/items', JSON.stringify({ name: field.value }))")],
    [
      'a worker',
      scriptedForm(
        `new Worker(URL.createObjectURL(new Blob([\`fetch("\${origin}/api/items", { method: "POST", body: "name=\${encodeURIComponent(field.value)}" })\`])))
      await new Promise((done) => setTimeout(done, 900))`.replace('])))', '])));'),
      ),
    ],
  ])('shows what %s would send, sends nothing, and leaves the real run to go once', async (_, html) => {
    const site = await siteWith(html, () => 'Saved');
    await ask('fill', 'label=Name', NAME);
    const dry = await click('text=Save', '--dry-run', ...EXPECT_NAME);
    expect([dry.verdict, dry.dryRun, dry.sends[1], site.writes()]).toEqual([
      'changed',
      true,
      { name: 'name', value: NAME },
      [],
    ]);
    expect(dry.said).toContain(`name="${NAME}"`);
    expect(JSON.stringify(dry)).not.toContain('k9f2m4x7');
    await click('text=Save');
    await until('it is sent', () => site.writes().length > 0);
    expect(site.writes().length).toBe(1);
  });

  test('keeps back a message on a socket', async () => {
    const messages = [];
    const html = `${scriptedForm('socket.send(JSON.stringify({ name: field.value }))')}<script>const socket = new WebSocket('/')</script>`;
    await siteWith(html, undefined, (message, socket) => messages.push(message) && socket.send('{}'));
    await ask('fill', 'label=Name', NAME);
    expect((await click('text=Save', '--dry-run')).said).toContain(`name="${NAME}"`);
    await click('text=Save');
    expect(messages).toEqual([JSON.stringify({ name: NAME })]);
  });

  test('keeps it back if the page has kept its own copy of send', async () => {
    const messages = [];
    const script = "const socket = new WebSocket('/'); const send = socket.send.bind(socket)";
    await siteWith(`${scriptedForm("send('save')")}<script>${script}</script>`, undefined, (message) =>
      messages.push(message),
    );
    expect([(await click('text=Save', '--dry-run')).said, messages]).toEqual([
      expect.stringContaining('would send'),
      [],
    ]);
  });

  test('is unknown, and says why, if a message gets out', async () => {
    const script =
      "new WebSocketStream('/').opened.then(({ writable }) => (send = (text) => writable.getWriter().write(text)))";
    await siteWith(`${scriptedForm("send('save')")}<script>${script}</script>`, undefined, (_, socket) =>
      socket.send('{}'),
    );
    const { verdict, said } = await click('text=Save', '--dry-run');
    expect([verdict, said]).toEqual(['unknown', expect.stringContaining('could not be held')]);
  });

  test('refuses the tries that the page makes later, also once another page is asked for', async () => {
    const retry =
      "const go = () => fetch('/api/items', { method: 'POST', body: field.value }).catch(() => { window.again = go }); go()";
    const site = await siteWith(scriptedForm(retry));
    await ask('fill', 'label=Name', NAME);
    await click('text=Save', '--dry-run');
    await browser.truth('again()');
    await ask('hover', 'text=Save');
    await browser.truth('again()');
    expect(site.writes()).toEqual([]);
  });

  test('needs no approval of the user, and holds for the dialog that it raises', async () => {
    const site = await siteWith(
      `<button onclick="confirm('Delete it?') && fetch('/api/items/3', { method: 'DELETE' })">Delete</button>`,
    );
    await click('text=Delete', '--dry-run');
    expect([(await ask('dialog', 'accept')).events, site.writes()]).toEqual([['would send DELETE /api/items/3'], []]);
  });
});

describe('a request that needs approval', () => {
  const mutation = JSON.stringify({ query: 'mutation { sendInvoice(id: 7) { id } }' });
  test.each([
    ['delete', '/api/items/3', { method: 'DELETE' }],
    ['pay', '/api/payments', { method: 'POST', body: '{"amount":4200}' }],
    ['send', '/graphql', { method: 'POST', body: mutation }],
  ])('to %s is held whatever its control is called, and a yes sends it once', async (risk, url, init) => {
    const site = await siteWith(sending(url, init));
    const held = await click('text=Go', '--expect-text', 'Done');
    expect([held.verdict, held.deed, held.sends[0]]).toEqual([
      'blocked',
      expect.stringContaining(`would ${risk}`),
      { name: init.method, value: url },
    ]);
    await ask('snapshot');
    expect(site.writes()).toEqual([]);
    const { verdict, summary, said } = await ask('confirm', held.ticket);
    expect([verdict, summary, said]).toEqual([
      'verified',
      'clicked button "Go"',
      expect.stringContaining(`${init.method} ${url} answered 200`),
    ]);
    expect(site.writes().map(({ body }) => body)).toEqual([init.body ?? '']);
  });

  const DELETING_FORM =
    '<form method="post"><input type="hidden" name="_method" value="DELETE"><input name="id" value="3"><button>Go</button></form>';
  test.each([
    ['at once', []],
    ['after a look at the page', ['snapshot']],
  ])('goes with its form and its cookies when it is confirmed %s', async (_, between) => {
    const headers = [];
    const site = await siteWith(
      `${DELETING_FORM}<script>document.cookie = 'who=ann'</script>`,
      ({ method, request, response }) =>
        method === 'POST'
          ? headers.push([request.headers.cookie, request.headers.origin]) && redirect(response, '/gone')
          : 'Gone',
    );
    const held = await click('text=Go', '--expect-text', 'Gone');
    expect(held.said).toContain('held: POST / with _method="DELETE", id="3"');
    if (between.length > 0) expect((await browser.run(...between, ...PATIENT)).text).toContain('button "Go"');
    expect(site.writes()).toEqual([]);
    expect((await ask('confirm', held.ticket)).verdict).toBe('verified');
    expect([site.writes().map(({ body }) => body), headers]).toEqual([
      ['_method=DELETE&id=3'],
      [[expect.stringContaining('who=ann'), site.origin]],
    ]);
  });

  test('is dropped by the next action, and passes with --yes', async () => {
    const site = await siteWith(sending('/api/items/3', { method: 'DELETE' }));
    await click('text=Go');
    await ask('hover', 'text=Go');
    await drain();
    expect(site.writes()).toEqual([]);
    expect([(await click('text=Go', '--yes')).verdict, site.writes().length]).toEqual(['changed', 1]);
  });

  test('says what else has gone out', async () => {
    const script = "fetch('/api/notes', { method: 'POST' }).then(() => fetch('/api/items/3', { method: 'DELETE' }))";
    await siteWith(`<button onclick="${script}">Go</button>`);
    const { text } = await browser.run('click', 'text=Go', ...PATIENT);
    expect(text).toMatch(/POST \/api\/notes answered 200.*That request was not sent/s);
  });

  test('is asked about before the press if its page cannot take it up again', async () => {
    const site = await siteWith(sending('/api/items/3', { method: 'DELETE', redirect: 'error' }));
    const lost = await ask('confirm', (await click('text=Go')).ticket);
    expect([lost.verdict, site.writes()]).toEqual(['blocked', []]);
    await ask('confirm', (await click('text=Go')).ticket);
    expect(site.writes().length).toBe(1);
  });

  test('is refused, and told of, if it comes after the reply', async () => {
    const site = await siteWith(
      `<button onclick="window.later = () => fetch('/api/items/3', { method: 'DELETE' }).catch(() => 0)">Go</button>`,
    );
    await click('text=Go');
    await browser.truth('later()');
    expect((await browser.run('snapshot')).text).toContain('since the last reply, DELETE /api/items/3 was not sent');
    await ask('confirm', (await click('text=Go')).ticket);
    await browser.truth('later()');
    expect(site.writes().length).toBe(1);
  });
});

describe('one approval for each deed', () => {
  const REMOVE = "fetch('/api/items/3', { method: 'DELETE' })";
  const approve = async (target) => ask('confirm', (await click(target)).ticket);
  const inDialog = (content) =>
    `<button id="first" onclick="sure.showModal()">Delete</button><dialog id="sure">Delete the kettle? ${content}</dialog>`;

  test.each([
    [
      "the browser's dialog",
      `<button id="first" onclick="confirm('Delete it for good?') && ${REMOVE}">Delete</button>`,
      [['dialog', 'accept']],
    ],
    ["the page's dialog", inDialog(`<button id="second" onclick="${REMOVE}">Delete</button>`), [['click', '#second']]],
    [
      'a name to type',
      inDialog(`<input><button id="second" onclick="${REMOVE}">Do so</button>`),
      [
        ['fill', 'input', 'kettle'],
        ['click', '#second'],
      ],
    ],
  ])('covers %s', async (_, html, steps) => {
    const site = await siteWith(html);
    await approve('#first');
    for (const step of steps) expect((await ask(...step)).ticket).toBeUndefined();
    expect(site.writes().length).toBe(1);
  });

  test('ends with a no to the site', async () => {
    const site = await siteWith(
      inDialog(`<button id="no">Keep it</button><button id="second" onclick="${REMOVE}">Delete</button>`),
    );
    await approve('#first');
    await click('#no');
    expect([(await click('#second')).verdict, site.writes()]).toEqual(['blocked', []]);
  });

  test('does not cover the next record, nor a payment whose amount shows only later', async () => {
    await siteWith(`<ul>${['Ann', 'Bo'].map((name) => `<li id="${name}">${name} <button onclick="${name}.remove()">Delete</button>`).join('')}</ul>
      <button id="buy" onclick="till.showModal()">Buy</button><dialog id="till"><button id="pay">Pay $500</button></dialog>`);
    await approve('#Ann button');
    expect((await click('#Bo button')).verdict).toBe('blocked');
    await approve('#buy');
    expect((await click('#pay')).verdict).toBe('blocked');
  });
});

describe('a repeat', () => {
  let token = 0;
  /** Each load has another token and another time in it, so no two requests have the same bytes. */
  const form = () => postedForm({ more: `<input type="hidden" name="drawn" value="${++token}">` });
  const submit = async (site, name, ...flags) => {
    await browser.visit(site.origin);
    await ask('fill', 'label=Name', name);
    return click('text=Save', ...flags);
  };
  const answering = (answer) => serve(({ method, response }) => (method === 'GET' ? form() : answer(response)));

  test.each([
    ['was lost', breakOff],
    ['met a gateway error', (response) => withStatus(response, 502).end('Bad gateway')],
    ['met a server error', (response) => withStatus(response, 500).end('Oops')],
  ])('of a write that %s needs a ticket, which --yes does not cover', async (_, answer) => {
    const site = await answering(answer);
    await submit(site, NAME);
    const { verdict, deed, ticket } = await submit(site, NAME, '--yes');
    expect([verdict, deed, site.writes().length]).toEqual(['blocked', expect.stringContaining('repeat a write'), 1]);
    await ask('confirm', ticket);
    expect(site.writes().length).toBe(2);
    expect([(await submit(site, 'Tin watering can')).ticket, site.writes().length]).toEqual([undefined, 3]);
  });

  test.each([
    ['was refused', (response) => withStatus(response, 422).end('The name is taken')],
    ['went through', (response) => redirect(response, '/')],
  ])('of a write that %s needs none', async (_, answer) => {
    const site = await answering(answer);
    await submit(site, NAME);
    expect([(await submit(site, NAME)).ticket, site.writes().length]).toEqual([undefined, 2]);
  });

  test('on a socket is stopped before the press', async () => {
    const messages = [];
    const html = `${scriptedForm('socket.send(field.value)')}<script>const socket = new WebSocket('/')</script>`;
    const site = await siteWith(html, undefined, (message, socket) => messages.push(message) && socket.terminate());
    expect((await submit(site, NAME, ...EXPECT_NAME)).verdict).toBe('unknown');
    expect([(await submit(site, NAME, '--yes')).verdict, messages]).toEqual(['blocked', [NAME]]);
  });
});

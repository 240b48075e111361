// Provenance and the second look, against a server that stores.
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { PATIENT } from '../support/cli.js';
import { breakOff, redirect, serve, withStatus } from '../support/server.js';
import { answerTo, EXPECT_NAME, listOf, NAME, nameIn, postedForm, save, saveWithin, scriptedForm } from './support.js';

const browser = useBrowser();

const OPTIMISTIC = `await post(); show(); toast.append('Item saved')`;
const EXPECT_TOAST = ['--expect-text', 'Item saved'];

/** A list that is drawn by the server, beside a form that shows each name at once. */
async function shop({
  stores = true,
  answer = () => ({}),
  sending = OPTIMISTIC,
  draw = listOf,
  names = ['Sieve'],
} = {}) {
  const site = await serve(({ method, path, query, body, response }) => {
    if (method === 'GET') return path === '/all' ? listOf(names) : scriptedForm(sending, draw(names, query));
    if (stores) names.push(nameIn(body));
    return answer(response);
  });
  return { ...site, names };
}

test('a later read proves a write, and no second look is taken', async () => {
  const names = [];
  const site = await serve(({ method, path, body, response }) => {
    if (method === 'POST') return names.push(nameIn(body)) && redirect(response, '/items');
    return path === '/items' ? listOf(names) : postedForm();
  });
  const reply = await save(browser, site.origin, ...EXPECT_NAME);
  expect(reply).toMatchObject({ verdict: 'verified', proof: 'stored' });
  expect(reply.facts).toContainEqual({ kind: 'proof', proof: 'stored', by: 'later-read' });
  expect([site.loads('/'), site.loads('/items')]).toEqual([1, 1]);
});

describe.each([
  ['record', EXPECT_NAME],
  ['message', EXPECT_TOAST],
])("the page's word on the %s", (_, flags) => {
  test('is checked by a second look', async () => {
    const site = await shop();
    expect(await save(browser, site.origin, ...flags)).toMatchObject({ verdict: 'verified', proof: 'stored' });
    expect(site.writes()).toHaveLength(1);
  });

  test('is unknown if a fresh load shows the old state', async () => {
    const site = await shop({ stores: false });
    const reply = await save(browser, site.origin, ...flags);
    expect(reply).toMatchObject({ verdict: 'unknown', proof: 'none' });
    expect(reply.facts).toContainEqual({ kind: 'old-state', url: '/' });
    expect(site.writes()).toHaveLength(1);
  });
});

test("is not fooled by the page's own storage", async () => {
  const draw = (names) =>
    `${listOf(names)}<script>addEventListener('load', () => localStorage.kept && show(localStorage.kept))</script>`;
  const site = await shop({ stores: false, draw, sending: `localStorage.kept = field.value; ${OPTIMISTIC}` });
  expect((await save(browser, site.origin, ...EXPECT_NAME)).proof).not.toBe('stored');
});

describe('an answer that leaves the write in doubt', () => {
  const status = (code) => (response) => withStatus(response, code).end();

  test.each([
    ['500', status(500), 'unmet'],
    ['502', status(502), 'unknown'],
    ['lost', breakOff, 'unknown'],
  ])('%s is verified if the record shows, and otherwise not', async (_, answer, otherwise) => {
    for (const stores of [true, false]) {
      const site = await shop({ stores, answer, sending: 'await post()' });
      const reply = await save(browser, site.origin, ...EXPECT_NAME);
      expect([reply.verdict, reply.proof]).toEqual(stores ? ['verified', 'stored'] : [otherwise, 'none']);
      expect(site.writes()).toHaveLength(1);
    }
  });

  test('is not settled by another record of the same name', async () => {
    const site = await shop({ stores: false, answer: breakOff, names: [NAME] });
    expect((await save(browser, site.origin, ...EXPECT_TOAST)).verdict).toBe('unknown');
  });

  test('is settled for a new record in the list above its form', async () => {
    const names = [];
    const site = await serve(({ method, path, body, response }) => {
      if (method === 'POST') return names.push(nameIn(body)) && breakOff(response);
      return path === '/items' ? listOf(names) : postedForm();
    });
    const reply = await save(browser, `${site.origin}/items/new`, ...EXPECT_NAME);
    expect(reply).toMatchObject({ verdict: 'verified', proof: 'stored' });
    expect(names).toEqual([NAME]);
  });
});

describe('an edit', () => {
  async function edit(keep) {
    let name = 'Tin kettle';
    const site = await serve(({ method, path, body, response }) => {
      if (method === 'GET') return path === '/done' ? '<p role="status">Item saved</p>' : postedForm({ value: name });
      name = keep(nameIn(body), name);
      return redirect(response, '/done');
    });
    return save(browser, `${site.origin}/items/4/edit`, ...EXPECT_TOAST);
  }

  test.each([
    ['as typed', (typed) => typed, 'verified', 'stored'],
    ['in capitals', (typed) => typed.toUpperCase(), 'verified', 'stored'],
    ['not at all', (_, old) => old, 'unknown', 'none'],
  ])('that its form shows stored %s', async (_, keep, verdict, proof) => {
    expect(await edit(keep)).toMatchObject({ verdict, proof });
  });

  test('that was cut short is unmet, with both values', async () => {
    const reply = await edit((typed) => typed.slice(0, 10));
    expect(reply.verdict).toBe('unmet');
    expect(reply.facts).toContainEqual({ kind: 'altered', field: 'Name', typed: NAME, held: 'Copper ket' });
    expect(reply.said).toContain('a repeat would be a second one');
  });
});

test("another value in the answer's record is unmet", async () => {
  const sending = `show((await (await post()).json()).name); toast.append('Item saved')`;
  const site = await shop({ answer: () => ({ id: 2, name: 'Brass pan' }), sending });
  const reply = await save(browser, site.origin, ...EXPECT_TOAST);
  expect(reply.verdict).toBe('unmet');
  expect(reply.facts).toContainEqual({ kind: 'altered', field: 'Name', typed: NAME, held: 'Brass pan' });
});

describe.each([
  [true, 'verified', 'stored'],
  [false, 'unknown', 'none'],
])('where the server stores: %s', (stores, verdict, proof) => {
  test(`a deletion is ${verdict}`, async () => {
    let names = ['Sieve', NAME];
    const site = await serve(({ method }) => {
      if (method === 'DELETE') names = stores ? ['Sieve'] : names;
      const button = `<button onclick="fetch('/api/items/2', { method: 'DELETE' }).then(() => list.lastChild.remove())">Drop last</button>`;
      return method === 'GET' ? button + listOf(names) : {};
    });
    await browser.visit(site.origin);
    expect(await answerTo(browser, 'click', 'button', '--yes', '--expect-no-text', NAME, ...PATIENT)).toMatchObject({
      verdict,
      proof,
    });
  });

  test(`a switch that saves itself is ${verdict}`, async () => {
    let isOn = false;
    const site = await serve(({ method }) => {
      if (method === 'PATCH') isOn = stores;
      const box = `<input type="checkbox" ${isOn ? 'checked' : ''} onchange="fetch('/api/me', { method: 'PATCH' })">`;
      return method === 'GET' ? `<label>${box} Reminders</label>` : {};
    });
    await browser.visit(site.origin);
    expect(await answerTo(browser, 'check', 'label=Reminders', ...PATIENT)).toMatchObject({ verdict, proof });
  });
});

describe('a success message beside a table with a column for the name', () => {
  const tableOf = (rows) =>
    `<table><tr><th>Name</th><th>Shelf</th></tr>${rows.map(([name, shelf]) => `<tr><td>${name}</td><td>${shelf}</td></tr>`).join('')}</table>`;

  test.each([
    ['as typed', (name) => name, 'verified', 'stored'],
    ['under another name', () => 'Tin ladle', 'unknown', 'none'],
  ])('is checked though another value shows, with the record stored %s', async (_, keep, verdict, proof) => {
    const rows = [['Sieve', 'Cellar']];
    const site = await serve(({ method, path, body, response }) => {
      if (method === 'POST')
        return rows.push([keep(nameIn(body)), new URLSearchParams(body).get('shelf')]) && redirect(response, '/items');
      if (path === '/items') return `<p role="status">Item saved</p>${tableOf(rows)}`;
      return postedForm().replace('<button>', '<label>Shelf <input name="shelf"></label><button>');
    });
    await browser.visit(site.origin);
    await browser.run('fill', 'label=Name', NAME, 'label=Shelf', 'Pantry', ...PATIENT);
    const reply = await answerTo(browser, 'click', 'text=Save', ...EXPECT_TOAST, ...PATIENT);
    expect(rows.at(-1)).toEqual([keep(NAME), 'Pantry']);
    expect(reply).toMatchObject({ verdict, proof });
  });

  test('is not believed if the second look does not finish', async () => {
    const site = await serve(({ method }) => {
      if (method === 'POST') return {};
      if (site.writes().length > 0) return new Promise(() => undefined);
      return scriptedForm(`await post(); toast.append('Item saved')`, tableOf([['Sieve', 'Cellar']]));
    });
    const reply = await saveWithin(browser, site.origin, ...EXPECT_TOAST, '--timeout', '8s');
    expect(reply.verdict).toBe('unknown');
    expect(reply.facts).toContainEqual({ kind: 'look-unfinished', url: '/' });
    expect(site.writes()).toHaveLength(1);
  });
});

describe('raises no false alarm:', () => {
  const paged =
    (size) =>
    (names, { page = 1 }) =>
      listOf(names.slice((page - 1) * size, page * size)) +
      (names.length > page * size ? `<a href="?page=${+page + 1}">Next</a>` : '');
  const many = () => Array.from({ length: 20 }, (_, at) => `Spoon ${at}`);

  test('a contact form', async () => {
    const site = await shop({
      draw: () => '<p id="out"></p>',
      sending: `await post(); out.append('Thank you for the ' + field.value)`,
    });
    const reply = await save(browser, site.origin, ...EXPECT_NAME);
    expect(reply).toMatchObject({ verdict: 'verified', proof: 'accepted' });
    expect(reply.said).toContain('storing was not seen');
  });

  test.each([
    [8, 'stored'],
    [2, 'accepted'],
  ])('a record at the end of a list with pages of %i', async (size, proof) => {
    const site = await shop({ names: many(), draw: paged(size) });
    expect(await save(browser, site.origin, ...EXPECT_NAME)).toMatchObject({ verdict: 'verified', proof });
  });

  test('a sign-in that is kept in session storage, which the second look must not end', async () => {
    const names = ['Sieve'];
    const app = `${listOf([])}<script>
      if (location.hash) { sessionStorage.pass = localStorage.remembered = 'open'; history.replaceState(0, '', '/') }
      fetch('/visits', { method: 'POST' }).catch(() => delete localStorage.remembered);
      addEventListener('pagehide', () => navigator.sendBeacon('/sign-out'));
      addEventListener('load', async () => (await (await fetch('/feed', { headers: { key: sessionStorage.pass } })).json()).forEach((name) => show(name)));
    </script>`;
    const site = await serve(({ method, path, body, request }) => {
      if (path === '/feed') return request.headers.key === 'open' ? names : [];
      if (path === '/api/items') names.push(nameIn(body));
      return method === 'GET' ? scriptedForm(OPTIMISTIC, app) : {};
    });
    expect(await save(browser, `${site.origin}/#in`, ...EXPECT_NAME)).toMatchObject({
      verdict: 'verified',
      proof: 'stored',
    });
    expect(site.writes().map(({ path }) => path)).toEqual(['/visits', '/api/items']);
    expect(await browser.truth('[localStorage.remembered, document.hasFocus(), field.value]')).toEqual([
      'open',
      true,
      NAME,
    ]);
    expect((await browser.run('tab')).text.trim().split('\n')).toHaveLength(1);
  });

  test.each(['/join?token=4f9a', '/invite/4f9a', '/j/x7Kp2mQ9vL4nR8sT1wY6zB3c'])(
    'a one-time link, %s',
    async (link) => {
      const site = await shop();
      expect(await save(browser, site.origin + link, ...EXPECT_NAME)).toMatchObject({
        verdict: 'verified',
        proof: 'accepted',
      });
      expect(site.requests.filter(({ method }) => method === 'GET')).toHaveLength(1);
    },
  );
});

describe('--expect-stored', () => {
  const hidden = { draw: () => '', sending: `await post(); toast.append('Item saved')` };

  test('is not met by a write that was only accepted', async () => {
    const reply = await save(browser, (await shop(hidden)).origin, ...EXPECT_TOAST, '--expect-stored');
    expect(reply).toMatchObject({ verdict: 'unknown', proof: 'accepted' });
    expect(reply.next).toContain('--look-at');
  });

  test.each([
    [true, 'verified'],
    [false, 'unknown'],
  ])('with --look-at, where the server stores: %s', async (stores, verdict) => {
    const site = await shop({ ...hidden, stores });
    expect((await save(browser, site.origin, '--expect-stored', '--look-at', '/all')).verdict).toBe(verdict);
  });

  test('is unmet if nothing was sent', async () => {
    const site = await shop({ sending: 'show()' });
    expect(await save(browser, site.origin, ...EXPECT_NAME, '--expect-stored')).toMatchObject({
      verdict: 'unmet',
      proof: 'none',
    });
  });

  test.each([
    ['a dead button', ''],
    ['a form that the browser refuses', `field.type = 'email'; field.reportValidity()`],
    ['a page that only asks something else', `await fetch('/all')`],
  ])('is not met by an older record of that name, after %s', async (_, sending) => {
    const site = await shop({ sending, names: [NAME] });
    const reply = await save(browser, site.origin, '--expect-stored', '--look-at', '/all');
    expect(reply).toMatchObject({ verdict: 'unmet', proof: 'none' });
    expect(site.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  test('is met with no write of its own, if the value went out by a GET', async () => {
    const names = [];
    const site = await serve(({ path, query }) => {
      if (path === '/add') names.push(new URLSearchParams(query).get('name'));
      return path === '/all' ? listOf(names) : scriptedForm(`await fetch('/add?name=' + field.value)`);
    });
    expect((await save(browser, site.origin, '--expect-stored', '--look-at', '/all')).verdict).toBe('verified');
    expect(names).toEqual([NAME]);
  });

  test('refuses an address that is none, before anything is sent', async () => {
    const site = await shop();
    expect((await save(browser, site.origin, '--look-at', 'javascript:alert(1)')).exit).toBe(2);
    expect(site.writes()).toEqual([]);
  });
});

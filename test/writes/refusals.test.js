// A refusal is unmet under any status, in the site's own words, and an echo proves nothing.
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { redirect, serve } from '../support/server.js';
import { answerTo, EXPECT_NAME, listOf, NAME, nameIn, postedForm, save, saveWithin, scriptedForm } from './support.js';

const browser = useBrowser();

const SIGN_IN = '<form method="post"><label>User <input></label><label>Password <input type="password"></label></form>';

function expectRefusal(reply, words) {
  expect(reply).toMatchObject({ verdict: 'unmet', proof: 'none', wrote: false });
  expect(reply.facts).toContainEqual({ kind: 'refusal', ...words });
  expect(reply.said).not.toContain('second one');
}

describe('in the body of a 200', () => {
  test.each([
    ['read', `await (await post()).text(); show()`],
    ['that the page never reads', `post(); show()`],
    ['that the page leaves at once', `await (await post()).text(); location = '/next'`],
  ])('%s', async (_, sending) => {
    const site = await serve(({ method, path }) => {
      if (method === 'POST') return { ok: false, error: 'The shelf is full' };
      return path === '/next' ? listOf([NAME]) : scriptedForm(sending);
    });
    expectRefusal(await save(browser, site.origin, ...EXPECT_NAME), { words: 'The shelf is full' });
  });
});

describe('a form that comes back', () => {
  test.each([
    ['with a class', `<ul class="errorlist"><li>${NAME} is off the menu</li></ul>`, `${NAME} is off the menu`],
    ['with an alert in red', `<p role="alert" style="color: #c00">${NAME} ei kelpaa</p>`, `${NAME} ei kelpaa`],
    [
      'in a table that lays it out',
      `<table><tr><td><input><td><span class="error">${NAME} ei kelpaa</span></table>`,
      `${NAME} ei kelpaa`,
    ],
    ['with plain words', `<p>${NAME} is already taken</p>`, `${NAME} is already taken`],
  ])('%s, is refused though its complaint holds the value', async (_, more, words) => {
    const site = await serve(({ method }) => postedForm(method === 'POST' ? { value: NAME, more } : {}));
    expectRefusal(await save(browser, site.origin, ...EXPECT_NAME), { words });
  });

  test('with word of its success is not', async () => {
    const more = '<p class="notice">Your changes were saved</p>';
    const site = await serve(({ method }) => postedForm(method === 'POST' ? { value: NAME, more } : {}));
    expect((await save(browser, site.origin, '--expect-text', 'were saved')).verdict).toBe('verified');
  });
});

test('a complaint after a redirect is a refusal', async () => {
  const site = await serve(({ method, path, response }) => {
    if (method === 'POST') return redirect(response, '/items');
    return path === '/items'
      ? `<div class="flash flash-error">No room for ${NAME}</div>${listOf(['Sieve'])}`
      : postedForm();
  });
  expectRefusal(await save(browser, site.origin, ...EXPECT_NAME), { words: `No room for ${NAME}` });
});

test('a complaint about something else does not undo a record that is stored', async () => {
  const names = [];
  const site = await serve(({ method, path, body, response }) => {
    if (method === 'POST') return names.push(nameIn(body)) && redirect(response, '/items');
    return path === '/items'
      ? `<div class="alert alert-danger">The last backup failed</div>${listOf(names)}`
      : postedForm();
  });
  expect(await save(browser, site.origin, ...EXPECT_NAME)).toMatchObject({ verdict: 'verified', proof: 'stored' });
});

describe('a redirect to the sign-in page', () => {
  const signingOut = (form) =>
    serve(({ method, path, response }) => {
      if (method === 'POST') return redirect(response, '/enter?next=/');
      return path === '/enter' ? SIGN_IN : form;
    });

  test.each([
    ['of a form', postedForm()],
    ['of a fetch', scriptedForm('await (await post()).text(); show()')],
  ])('%s is a refusal', async (_, form) => {
    expectRefusal(await saveWithin(browser, (await signingOut(form)).origin, ...EXPECT_NAME), { signIn: true });
  });

  test('is what signing out is for', async () => {
    await browser.visit((await signingOut('<form method="post"><button>Sign out</button></form>')).origin);
    expect((await answerTo(browser, 'click', 'button', '--expect-url', '/enter')).verdict).toBe('verified');
  });
});

describe('on the page that a write leads to, proves nothing:', () => {
  test.each([
    ['a text that the last page had too', `<h1>${NAME}</h1>`, `<h1>${NAME}</h1>`],
    ['a word of the menu', '', `<nav><a href="/">${NAME}</a></nav>`],
  ])('%s', async (_, before, after) => {
    const site = await serve(({ method }) => (method === 'POST' ? after : before + postedForm()));
    const reply = await save(browser, site.origin, ...EXPECT_NAME);
    expect(reply).toMatchObject({ verdict: 'unmet', proof: 'accepted' });
    expect(reply.said).toContain('a repeat would be a second one');
  });
});

test('a password that a refusal repeats is not shown', async () => {
  const page = `<label>Code <input type="password" id="field"></label><button
    onclick="fetch('/api/code', { method: 'POST', body: field.value })">Save</button>`;
  const site = await serve(({ method, body }) => (method === 'GET' ? page : { error: `${body} is too weak` }));
  await browser.visit(site.origin);
  await browser.run('fill', 'label=Code', 'marmalade');
  const reply = await answerTo(browser, 'click', 'button');
  expectRefusal(reply, { words: '•••••• is too weak' });
  expect(JSON.stringify(reply)).not.toContain('marmalade');
});

// What a row that stops is said to be, and the guardrails inside a workflow.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';
import { useFlows } from './flows.js';

const flows = useFlows();
const { browser } = flows;
const FAILING_MS = 4000;

const open = (value) => ({ do: 'open', value });
const click = (name, text) => ({ do: 'click', on: `text="${name}"`, expect: { text } });
const button = (script, name = 'Save') => `<button onclick="${script}">${name}</button>`;
const post = (url) => `fetch('${url}', { method: 'POST' })`;
const store = (html, ...steps) => flows.store('flow', { steps: [open(browser.site.page(html)), ...steps] });

const UNPROVEN = [click('Save', 'Saved')];
const SEARCH = `<input type="search" oninput="fetch('/lab/find?' + value, { method: 'POST', body: value })">`;
const AMBIGUOUS = { do: 'click', on: 'html, body' };

test.each([
  ['the server refuses it', 'failed', button(post('/lab/save?status=422')), UNPROVEN],
  ['the server fails', 'in-doubt', button(post('/lab/save?status=500')), UNPROVEN],
  [
    'one write is refused and one is not',
    'in-doubt',
    button(`${post('/lab/a?status=422')}; ${post('/lab/b')}`),
    UNPROVEN,
  ],
  ['a search went by POST', 'failed', SEARCH, [{ do: 'fill', on: 'input', value: 'Ada' }, AMBIGUOUS]],
  ['a search by POST failed', 'failed', SEARCH, [{ do: 'fill', on: 'input', value: 'status=500' }, AMBIGUOUS]],
  [
    'a press sent what looks like a query',
    'in-doubt',
    button(post('/lab/search?status=500'), 'Go on'),
    [click('Go on', 'Done')],
  ],
  ['the browser refuses the form', 'failed', '<form><input required><button>Save</button></form>', UNPROVEN],
  [
    'a press only brought up a form',
    'failed',
    button(`this.after(document.createElement('input'))`),
    [click('Save'), AMBIGUOUS],
  ],
  ['a write went through before', 'in-doubt', button(post('/lab/save')), [click('Save'), AMBIGUOUS]],
  ['a press before may have written unseen', 'in-doubt', button(`this.append('d')`), [click('Save'), AMBIGUOUS]],
  ['it posts to another site, and throws', 'in-doubt', button(`${post('{{OTHER}}/lab/save')}; fail()`), UNPROVEN],
  ['its answer is lost', 'in-doubt', button(post('/lab/drop')), UNPROVEN],
  ['one write fails and one hangs', 'in-doubt', button(`${post('/lab/a?status=422')}; ${post('/lab/hang')}`), UNPROVEN],
  ['its last write hangs', 'in-doubt', button(post('/lab/hang')), [click('Save')]],
])('where %s, a row is %s', async (_, status, html, steps) => {
  store(html, ...steps);
  const attempt = await flows.attempt({}, FAILING_MS);
  expect(attempt.status, attempt.text).toBe(status);
});

test("a refusal under a 200 fails the row, in the site's words", async () => {
  const body = encodeURIComponent(JSON.stringify({ errors: [{ message: 'The name is taken' }] }));
  store(button(post(`/lab/save?body=${body}`)), ...UNPROVEN);
  expect(await flows.attempt({}, FAILING_MS)).toMatchObject({
    status: 'failed',
    evidence: expect.arrayContaining([expect.stringContaining('The name is taken')]),
  });
});

test('an address that does the work is in doubt if it hangs, and one that only leads there is unsent', async () => {
  const steps = [open(`${browser.site.origin}/lab/hang?approve={{id|url}}`)];
  flows.store('flow', { parameters: { id: {} }, steps });
  expect((await flows.attempt({ id: '7' }, 2000)).status).toBe('in-doubt');
  flows.store('flow', { parameters: { id: {} }, steps: [...steps, click('Save')] });
  expect((await flows.attempt({ id: '7' }, 2000)).status).toBe('unsent');
});

test('pauses where the site asks to sign in', async () => {
  flows.store('flow', {
    steps: [open(`${browser.site.origin}/account`), { do: 'fill', on: 'label=Email', value: 'x' }],
  });
  expect(await flows.attempt()).toMatchObject({ status: 'unsent', pause: 'the site asks to sign in' });
  store(button(post('/lab/save?status=401')), ...UNPROVEN);
  expect(await flows.attempt()).toMatchObject({ status: 'failed', pause: 'the site asks to sign in' });
});

test('pauses where a write is answered with the page for signing in', async () => {
  store(button(post('/lab/save?location=/sign-in')), ...UNPROVEN);
  expect(await flows.attempt()).toMatchObject({ status: 'failed', pause: 'the site asks to sign in' });
});

test('a login box beside the form is no reason to pause', async () => {
  const url = browser.site.page(`<aside><h2>Log in</h2><input aria-label="User"><input type="password"></aside>
    <input aria-label="Note">${button(`this.after('Noted')`)}<script>fetch('/lab/me?status=401')</script>`);
  const redirect = `${browser.site.origin}/lab/old?location=${encodeURIComponent(`${url}?from=/login`)}`;
  flows.store('flow', { steps: [open(redirect), click('Save', 'Noted')] });
  await flows.verifies();
  flows.store('flow', { steps: [open(redirect), AMBIGUOUS] });
  expect(await flows.attempt()).not.toHaveProperty('pause');
});

test('pauses at a bot challenge', async () => {
  store(`<label><input type="checkbox"> I'm not a robot</label>${button('')}`, click('Save'));
  expect(await flows.attempt()).toMatchObject({ status: 'unsent', pause: 'the page shows a bot challenge' });
});

test('what needs a person, a blocked site and a file outside the folders stay denied to a model', async () => {
  flows.write('config.json', { approval: 'human', blockedSites: [browser.site.otherOrigin] });
  store(button(post('/lab/delete'), 'Delete'), click('Delete'));
  const { exit, data } = await browser.call('workflow_run', { name: 'flow' });
  expect(exit).toBe(3);
  expect((await browser.call('ticket_confirm', { ticket: data.ticket })).exit).not.toBe(0);
  expect((await flows.run({}, '--yes')).exit).toBe(3);

  store('<p>Start</p>', open(`${browser.site.otherOrigin}/lab/blocked`));
  expect((await flows.attempt()).text).toMatch(/blocked: .*\n! stopped at step 2/);
  store('<input type="file">', { do: 'upload', on: 'input', value: join(ROOT, 'package.json') });
  expect((await flows.attempt()).text).toMatch(/blocked: .*\n! stopped at step 2/);
  expect(await browser.truth(`document.querySelector('input').files.length`)).toBe(0);
  expect(browser.site.requests.filter(({ path }) => path.startsWith('/lab/'))).toEqual([]);
});

test('a model needs approval to replace or remove a workflow, and none to save or read one', async () => {
  await browser.open('<p>Start</p>');
  const exitOf = async (tool, input) => (await browser.call(tool, { name: 'flow', ...input })).exit;
  expect(await exitOf('workflow_save')).toBe(0);
  expect(await exitOf('workflow_files', { do: 'show' })).toBe(0);
  expect(await exitOf('workflow_save', { replace: true })).toBe(3);
  expect(await exitOf('workflow_files', { do: 'rm' })).toBe(3);
  expect(flows.read('workflows/flow.json')).toContain('"open"');
});

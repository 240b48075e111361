import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

const PATIENTLY = { timeout: 20_000 };
const visitsTo = (url) => browser.site.requests.filter(({ path }) => path === new URL(url).pathname);

async function press(script, ...flags) {
  await browser.open(
    `<button id="go">Go</button><p id="out"></p><script>go.onclick = async () => { ${script} }</script>`,
  );
  return browser.run('click', '#go', ...flags);
}

describe('a confirm dialog', () => {
  const ASK = `out.append(confirm('Archive the thread?') ? 'Archived' : 'Kept')`;

  test.each([
    ['accept', 'Archived'],
    ['dismiss', 'Kept'],
  ])('waits for `dialog %s`, even with --yes', async (answer, result) => {
    const raised = await press(ASK, '--yes');
    expect(raised).toMatchObject({ verdict: 'changed', exit: 0 });
    expect(raised.text).toContain('Archive the thread?');
    expect(raised.text).toContain('surefoot dialog');

    const answered = await browser.run('dialog', answer);
    expect(answered.verdict).toBe('changed');
    expect(answered.text).toContain(result);
    expect(await browser.truth('out.textContent')).toBe(result);
  });

  test('blocks other actions and reads, which name it and leave it open', async () => {
    await press(ASK);
    const action = await browser.run('click', '#go', '--timeout', '2s');
    expect(action).toMatchObject({ verdict: 'blocked', exit: 1 });
    expect(action.text).toContain('Archive the thread?');
    expect((await browser.run('snapshot', '--timeout', '2s')).text).toContain('Archive the thread?');
    await browser.run('dialog', 'accept');
    expect(await browser.truth('out.textContent')).toBe('Archived');
  });

  test('is not answered by `open`', async () => {
    await press(ASK);
    const next = browser.site.page('<h1>Elsewhere</h1>');
    expect((await browser.run('open', next, '--timeout', '2s')).verdict).toBe('blocked');
    expect(visitsTo(next)).toEqual([]);
  });

  test("carries the click's expectation over to its answer", async () => {
    expect((await press(ASK, '--expect-text', 'Archived')).verdict).toBe('changed');
    const reply = await browser.run('dialog', 'accept');
    expect(reply.verdict).toBe('verified');
    expect(reply.text).toContain('expected text "Archived"');
  });

  test('takes an expectation of its own', async () => {
    await press(ASK);
    expect((await browser.run('dialog', 'dismiss', '--expect-text', 'Kept')).verdict).toBe('verified');
  });

  test('gets no credit for text that was there before it opened', async () => {
    await browser.open(`<p>Archived</p><button onclick="confirm('Archive the thread?')">Go</button>`);
    await browser.run('click', 'button');
    const reply = await browser.run('dialog', 'accept', '--expect-text', 'Archived', '--timeout', '2s');
    expect(reply.verdict).toBe('unmet');
  });

  test('has the write behind it judged', async () => {
    await press(`if (confirm('Sure?')) fetch('/lab/archive?status=500', { method: 'POST' })`);
    const reply = await browser.run('dialog', 'accept');
    expect(reply.verdict).toBe('unmet');
    expect(reply.text).toContain('answered 500');
  });

  test('that follows another is reported in turn', async () => {
    await press(`if (confirm('First?') && confirm('Second?')) out.append('Both')`, '--expect-text', 'Both');
    expect((await browser.run('dialog', 'accept')).text).toContain('Second?');
    expect((await browser.run('dialog', 'accept')).verdict).toBe('verified');
  });
});

describe('other dialogs', () => {
  test.each([
    [['accept', 'Harbour'], '"Harbour"'],
    [['accept'], '"Untitled"'],
    [['dismiss'], 'null'],
  ])('a prompt answered with %j gives the page %s', async (answer, result) => {
    expect((await press(`out.append(JSON.stringify(prompt('Folder name', 'Untitled')))`)).text).toContain(
      'Folder name',
    );
    expect((await browser.run('dialog', ...answer)).exit).toBe(0);
    expect(await browser.truth('out.textContent')).toBe(result);
  });

  test('an alert is quoted, and does not hold up the next command', async () => {
    const reply = await press(`alert('Quota reached'); out.append('After')`);
    expect(reply.verdict).toBe('changed');
    expect(reply.text).toContain('Quota reached');
    expect((await browser.run('snapshot')).text).toContain('After');
  });

  test('`dialog` with none open is blocked', async () => {
    await browser.open('<p>Calm</p>');
    expect(await browser.run('dialog', 'accept')).toMatchObject({ verdict: 'blocked', exit: 1 });
  });
});

describe('leaving an unsaved page', () => {
  async function leave(how) {
    const next = browser.site.page('<h1>Inbox</h1>');
    await browser.open(`<textarea aria-label="Letter"></textarea><a href="${next}">Inbox</a>
      <script>onbeforeunload = (event) => event.preventDefault()</script>`);
    await browser.run('click', 'textarea');
    await browser.run('fill', 'textarea', 'Half a thought');
    const reply = await browser.run(how, how === 'open' ? next : 'a', '--yes');
    expect(reply.verdict).toBe('changed');
    expect(reply.text).toContain('surefoot dialog');
    return { next, reply };
  }

  test.each(['click', 'open'])('by `%s` keeps the draft when dismissed', async (how) => {
    const { next, reply } = await leave(how);
    expect(reply.text).not.toContain('pending');
    expect((await browser.run('dialog', 'dismiss')).exit).toBe(0);
    expect(await browser.truth('document.querySelector("textarea").value')).toBe('Half a thought');
    expect(visitsTo(next)).toEqual([]);
  });

  test.each(['click', 'open'])('by `%s` shows the next page when accepted', async (how) => {
    const { next } = await leave(how);
    expect((await browser.run('dialog', 'accept')).text).toContain('heading "Inbox"');
    expect(visitsTo(next)).toHaveLength(1);
  });
});

describe('a popup', () => {
  const CONSENT = `<h1>Consent</h1><button id="grant" onclick="opener.postMessage('Linked', '*'); window.close()">Grant</button>`;

  async function openConsent(origin = browser.site.origin) {
    const url = origin + new URL(browser.site.page(CONSENT)).pathname;
    await browser.open(`<p id="out"></p><script>onmessage = ({ data }) => out.append(data)</script>
      <button id="link" onclick="window.open('${url}', '', 'width=400,height=300')">Link</button>
      <button id="finish" onclick="fetch('/lab/finish', { method: 'POST' })">Finish</button>`);
    return { url, reply: await browser.run('click', '#link') };
  }

  test.each(['origin', 'otherOrigin'])('on %s is current until it closes itself', async (origin) => {
    const { url, reply } = await openConsent(browser.site[origin]);
    expect(reply.verdict).toBe('changed');
    expect(reply.text).toContain(url);
    expect(reply.text).toContain('button "Grant"');
    expect(visitsTo(url)).toHaveLength(1);

    const closing = await browser.run('click', '#grant');
    expect(closing).toMatchObject({ verdict: 'changed', exit: 0 });
    expect(closing.text).toContain('closed');
    expect((await browser.run('click', '#finish')).exit).toBe(0);
    expect(browser.writesTo('/lab/finish')).toHaveLength(1);
  });

  test('that closes has its expectation checked in the opener', async () => {
    await openConsent();
    expect((await browser.run('click', '#grant', '--expect-text', 'Linked')).verdict).toBe('verified');
  });

  test('that closes under a waiting locator hands it to the opener, and the reply says so', async () => {
    await openConsent();
    await browser.truth('void setTimeout(close, 500)');
    const reply = await browser.run('click', '#finish');
    expect(reply.text).toContain('closed');
    expect(browser.writesTo('/lab/finish')).toHaveLength(1);
  });

  test.each([
    ['a link', (url) => `<a id="go" href="${url}" target="_blank">Invoice</a>`],
    ['noopener', (url) => `<button id="go" onclick="window.open('${url}', '', 'noopener')">Invoice</button>`],
    ['a timer', (url) => `<button id="go" onclick="setTimeout(() => window.open('${url}'), 300)">Invoice</button>`],
  ])('opened through %s becomes the current tab', async (_, html) => {
    const url = browser.site.page('<h1>Invoice 88</h1>');
    await browser.open(html(url));
    const reply = await browser.run('click', '#go', '--expect-text', 'Invoice 88');
    expect(reply.verdict).toBe('verified');
    expect(reply.text).toContain(url);
    await expect.poll(() => browser.truth('location.href'), PATIENTLY).toBe(url);
    expect(visitsTo(url)).toHaveLength(1);
  });
});

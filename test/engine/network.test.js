import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

const EXPECT_DONE = ['--expect-text', 'Done'];

const openWith = (script, setUp = '') =>
  browser.open(`<button id="go">Go</button><p id="out"></p><script>
    const post = (url, options) => fetch(url, { method: 'POST', body: 'x', ...options }).catch(() => 'lost');
    go.onclick = async () => { ${script} };
    ${setUp}
  </script>`);

async function press(script, ...flags) {
  await openWith(script);
  return browser.run('click', '#go', ...flags);
}

describe('a write', () => {
  test.each([
    [201, 'verified'],
    [204, 'verified'],
    [403, 'unmet'],
    [422, 'unmet'],
    [500, 'unmet'],
    [504, 'unknown'],
  ])('that is answered with %i is %s, whatever the page says', async (status, verdict) => {
    const reply = await press(`await post('/lab/save?status=${status}'); out.append('Done')`, ...EXPECT_DONE);
    expect(reply.verdict).toBe(verdict);
    expect(reply.text).toContain(`answered ${status}`);
    expect(reply.text).not.toContain('pending');
    expect(browser.writesTo('/lab/save')).toHaveLength(1);
  });

  test('through XMLHttpRequest counts too', async () => {
    const reply = await press(
      `const call = new XMLHttpRequest(); call.open('PATCH', '/lab/save?status=409'); call.send(); out.append('Done')`,
      ...EXPECT_DONE,
    );
    expect(reply.verdict).toBe('unmet');
    expect(reply.text).toMatch(/^! PATCH .* answered 409/m);
  });

  test("to the application's back end on another site counts too", async () => {
    const reply = await press(
      `await post('{{OTHER}}/lab/api/save?status=500', { headers: { 'Content-Type': 'application/json' } }); out.append('Done')`,
      ...EXPECT_DONE,
    );
    expect(reply.verdict).toBe('unmet');
  });

  test.each([[[]], [EXPECT_DONE]])('whose reply is dropped is unknown, and is sent once (%j)', async (flags) => {
    const reply = await press(`await post('/lab/drop'); out.append('Done')`, ...flags);
    expect(reply).toMatchObject({ verdict: 'unknown', exit: 4 });
    expect(reply.text).toMatch(/look/i);
    expect(browser.writesTo('/lab/drop')).toHaveLength(1);
  });

  test('that is still out at the deadline is unknown, although the expectation holds', async () => {
    const reply = await press(`out.append('Done'); post('/lab/hang')`, ...EXPECT_DONE, '--timeout', '2s');
    expect(reply).toMatchObject({ verdict: 'unknown', exit: 4 });
    expect(reply.text).toContain('POST /lab/hang');
    expect(browser.writesTo('/lab/hang')).toHaveLength(1);
  });

  test('that fails after the cap on patience still undoes the expectation', async () => {
    const reply = await press(`out.append('Done'); post('/lab/save?delay=3500&status=500')`, ...EXPECT_DONE);
    expect(reply.verdict).toBe('unmet');
    expect(reply.text).not.toContain('pending');
  });

  test("is reported without its query's secrets", async () => {
    const { text } = await press(`await post('/lab/save?status=500&token=opensesame')`);
    expect(text).toContain('/lab/save');
    expect(text).not.toContain('opensesame');
  });
});

describe("a third party's telemetry sets no verdict", () => {
  test.each([
    ['a failed POST', `post('{{OTHER}}/lab/collect?status=500')`],
    ['a failed POST to a nameless path', `post('{{OTHER}}/lab/e?status=500')`],
    ['a dropped POST', `post('{{OTHER}}/lab/drop')`],
    ['a POST with no answer', `post('{{OTHER}}/lab/collect?delay=30000')`],
    ['a failed beacon', `navigator.sendBeacon('{{OTHER}}/lab/b?status=500', 'x')`],
    ['a broken pixel', `new Image().src = '{{OTHER}}/lab/p.gif?status=404'`],
  ])('%s', async (_, telemetry) => {
    const reply = await press(`${telemetry}; await post('/lab/save?delay=100'); out.append('Done')`, ...EXPECT_DONE);
    expect(reply.verdict).toBe('verified');
  });

  test.each([200, 500])('nor makes a dead button a change, when answered with %i', async (status) => {
    expect((await press(`post('{{OTHER}}/lab/collect?status=${status}')`)).verdict).toBe('no-change');
  });
});

describe('a read', () => {
  test('that fails is reported, and takes nothing from a met expectation', async () => {
    const reply = await press(`await fetch('/lab/avatar?status=404'); out.append('Done')`, ...EXPECT_DONE);
    expect(reply.verdict).toBe('verified');
    expect(reply.text).toMatch(/^! GET \/lab\/avatar.* answered 404/m);
  });

  test.each([
    ['an unread no-store body', `await fetch('/lab/list?cache=no-store')`],
    ['a 204', `await fetch('/lab/list?status=204')`],
    ['an event source', `new EventSource('/lab/events')`],
    ['a fetched stream', `(await fetch('/lab/events')).body.getReader().read()`],
    ['a beacon', `navigator.sendBeacon('/lab/hang', 'x')`],
    ['a request that the page cancels', `fetch('/lab/hang', { signal: AbortSignal.timeout(100) }).catch(() => 0)`],
  ])('leaves nothing pending: %s', async (_, script) => {
    const reply = await press(`${script}; out.append('Done')`);
    expect(reply.verdict).toBe('changed');
    expect(reply.text).toContain('Done');
    expect(reply.text).not.toMatch(/pending|^!/m);
  });

  test('from before the action is not awaited', async () => {
    await openWith(`out.append('Done')`);
    await browser.truth(`void fetch('/lab/hang')`);
    await expect.poll(() => browser.requestsTo('/lab/hang'), { timeout: 20_000 }).toHaveLength(1);
    expect((await browser.run('click', '#go')).text).not.toContain('pending');
  });
});

describe('a poll', () => {
  async function untilPolled() {
    const polled = browser.requestsTo('/lab/poll').length;
    await expect.poll(() => browser.requestsTo('/lab/poll').length, { timeout: 20_000 }).toBeGreaterThan(polled + 4);
  }

  test.each(['GET', 'POST'])('by %s that keeps failing is not laid to the action', async (method) => {
    await openWith(`setTimeout(() => out.append('Done'), 400)`);
    await browser.truth(`setInterval(() => fetch('/lab/poll?status=500', { method: '${method}' }), 100)`);
    await untilPolled();
    const reply = await browser.run('click', '#go', ...EXPECT_DONE);
    expect(reply.verdict).toBe('verified');
    expect(reply.text).not.toMatch(/^! (GET|POST)|pending/m);
  });

  test('has its address awaited when it is read right after a write', async () => {
    await openWith(
      `await post('/lab/save'); await refresh(); out.append('Done')`,
      `const refresh = () => fetch('/lab/poll?delay=300&cache=no-store').then((response) => response.text());
       setInterval(refresh, 350)`,
    );
    await untilPolled();
    expect((await browser.run('click', '#go')).text).toContain('Done');
  });
});

test('a write that fails after the next action has begun is still told', async () => {
  await browser.open(`<button onclick="fetch('/lab/slow?delay=5000&status=500', { method: 'POST' }).then(() => { window.answered = true; })">Save</button>
    <button onclick="this.textContent = 'Gone on'">Next</button>`);
  const replies = [await browser.run('click', 'text=Save'), await browser.run('click', 'text=Next')];
  await expect.poll(() => browser.truth('window.answered'), { timeout: 30_000 }).toBe(true);
  replies.push(await browser.run('snapshot'));
  expect(replies.map(({ text }) => text).join('')).toMatch(/^! .*POST \/lab\/slow.* answered 500/m);
});

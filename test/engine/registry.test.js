import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

const PAGE = `<label>Guest <input id="guest"></label><p id="out"></p>
  <button id="add" onclick="out.append('Seated ' + guest.value)">Seat</button>
  <button id="fail" onclick="fetch('/lab/seat?status=500', { method: 'POST' }); out.append('Trying')">Try</button>
  <button id="delete">Delete table</button>`;

const pageAct = (actions, ...flags) => browser.run('call', 'page_act', JSON.stringify({ actions }), ...flags);

async function asJson(...command) {
  const { exit, text } = await browser.run(...command, '--json');
  return { exit, data: JSON.parse(text) };
}

describe('page_act', () => {
  test('runs its actions in order, with a verdict for each', async () => {
    const reply = await pageAct([
      { do: 'open', value: browser.site.page(PAGE) },
      { do: 'fill', on: 'label=Guest', value: 'Noor' },
      { do: 'click', on: '#add', expect: { text: 'Seated Noor' } },
    ]);
    expect(reply.exit).toBe(0);
    expect(reply.text.match(/^(changed|verified):/gm)).toEqual(['changed:', 'verified:', 'verified:']);
    expect(await browser.truth('out.textContent')).toBe('Seated Noor');
  });

  test('stops at the first failure, and says what did not run', async () => {
    await browser.open(PAGE);
    const reply = await pageAct([
      { do: 'click', on: '#fail' },
      { do: 'click', on: '#add' },
    ]);
    expect(reply).toMatchObject({ verdict: 'unmet', exit: 1 });
    expect(reply.text).toContain('did not run');
    expect(await browser.truth('out.textContent')).toBe('Trying');
  });

  test('keeps the verdicts of what ran, if only the browser can tell that a later selector is wrong', async () => {
    await browser.open(PAGE);
    const reply = await pageAct([
      { do: 'click', on: '#add' },
      { do: 'click', on: 'button[' },
    ]);
    expect(reply.exit).not.toBe(0);
    expect(reply.text.includes('clicked button "Seat"')).toBe(await browser.truth('out.textContent !== ""'));
  });

  test.each([
    [{ do: 'clik', on: '#add' }],
    [{ do: 'click' }],
    [{ do: 'click', on: '@save' }],
    [{ do: 'press', value: 'Entre' }],
    [{ do: 'click', on: '#add', expect: { txt: 'Seated' } }],
  ])('runs nothing if a later action is %j', async (wrong) => {
    await browser.open(PAGE);
    expect((await pageAct([{ do: 'click', on: '#add' }, wrong])).exit).toBe(2);
    expect(await browser.truth('out.textContent')).toBe('');
  });
});

describe('call', () => {
  test('of page_read with no arguments is the snapshot', async () => {
    await browser.open(PAGE);
    expect((await browser.run('call', 'page_read', '{}')).text).toBe((await browser.run('snapshot')).text);
  });

  test.each([
    [['page_akt', '{}'], 'page_act'],
    [['page_act', '{actions'], 'JSON'],
    [['page_act', '{"actions":[]}'], 'actions'],
    [['page_read', '{"colour":1}'], 'colour'],
  ])('%j is wrong usage that names %s', async (operands, hint) => {
    const reply = await browser.run('call', ...operands);
    expect(reply.exit).toBe(2);
    expect(reply.text).toContain(hint);
  });

  test('counts the queue against the deadline, and never runs late', async () => {
    await browser.open(PAGE);
    const slow = browser.run('eval', `await fetch('/lab/slow?delay=1500').then(() => 1)`);
    const queued = await browser.run('click', '#add', '--timeout', '300ms');
    expect(queued.exit).toBe(1);
    expect(queued.text).toContain('nothing was sent');
    await slow;
    await browser.run('hover', '#guest');
    expect(await browser.truth('out.textContent')).toBe('');
  });
});

describe('--json', () => {
  test('has the facts of the text', async () => {
    const command = ['click', '#fail', '--expect-text', 'Seated'];
    await browser.open(PAGE);
    const plain = await browser.run(...command);
    await browser.host.forgetWrites();
    await browser.open(PAGE);
    const { exit, data } = await asJson(...command);
    expect(exit).toBe(plain.exit);
    expect(data).toMatchObject({
      verdict: 'unmet',
      problems: [expect.stringContaining('answered 500')],
      checks: [{ expected: 'text "Seated"', actual: 'not on the page', holds: false }],
      changes: [expect.stringContaining('Trying')],
    });
    for (const fact of [data.summary, ...data.problems, ...data.changes]) expect(plain.text).toContain(fact);
  });

  test('has the ticket', async () => {
    await browser.open(PAGE);
    const { exit, data } = await asJson('click', '#delete');
    expect([exit, data.verdict]).toEqual([3, 'blocked']);
    expect((await browser.run('confirm', data.ticket)).exit).toBe(0);
  });

  test.each([
    [['clik'], 2],
    [['find', 'absent'], 1],
  ])('has the error of %j', async (command, exit) => {
    await browser.open(PAGE);
    expect(await asJson(...command)).toMatchObject({ exit, data: { error: { message: expect.any(String) } } });
  });
});

test('the audit log has every call, and no typed text, query or script', async () => {
  const read = () => readFileSync(join(browser.folder, 'audit.jsonl'), 'utf8');
  await browser.open('<p>Start</p>');
  const earlier = read().length;
  const url =
    browser.site.page(`${PAGE}<a href="#" id="echo">none</a><select id="room"><option>Hall<option>Hush-option</select>
    <script>guest.oninput = () => { echo.textContent = guest.value }</script>`);
  const commands = [
    ['open', `${url}?q=hush-query#hush-fragment`],
    ['fill', '#guest', 'hush-filled'],
    ['type', '#guest', 'hush'],
    ['click', 'text=hush-filled'],
    ['select', '#room', 'Hush-option'],
    ['click', '#add', '--expect-text', 'Seated hush'],
    ['find', 'hush-filled'],
    ['eval', '"hush-script"'],
    ['click', '#delete'],
    ['click', '#delete', '--yes'],
  ];
  for (const command of commands) await browser.run(...command);

  const log = read().slice(earlier);
  expect(log).not.toMatch(/hush/i);
  const entries = log
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(entries).toHaveLength(commands.length);
  expect(entries.slice(-2)).toMatchObject([
    { exit: 3, steps: [{ action: 'click', origin: browser.site.origin, risk: 'delete' }] },
    { exit: 0, steps: [{ approval: 'in advance' }] },
  ]);
});

describe('eval', () => {
  test("prints values of the page's own world as JSON", async () => {
    await browser.open('<script>window.shelf = { jars: [1, 2] }</script>');
    for (const [script, printed] of [
      ['shelf', '{"jars":[1,2]}'],
      ['"text"', '"text"'],
      ['Promise.resolve(7)', '7'],
      ['await Promise.resolve(7)', '7'],
      ['const n = 2; return n * 4', '8'],
      ['undefined', 'undefined'],
    ])
      expect((await browser.run('eval', script)).text.trim(), script).toBe(printed);
  });

  test('fails with what the script threw, having run it once', async () => {
    await browser.open('<script>runs = 0</script>');
    const reply = await browser.run('eval', 'runs++; throw new Error("No jars")');
    expect(reply.exit).toBe(1);
    expect(reply.text).toContain('No jars');
    expect(await browser.truth('runs')).toBe(1);
  });

  test('states a cut', async () => {
    const { text } = await browser.run('eval', '"x".repeat(1e6)');
    expect(text.length).toBeLessThan(50_000);
    expect(text).toContain('cut');
  });

  test.each(['for (;;);', 'new Promise(() => {})'])('gives up on `%s`, and the page goes on', async (script) => {
    await browser.open(PAGE);
    expect((await browser.run('eval', script, '--timeout', '1s')).exit).not.toBe(0);
    expect((await browser.run('snapshot')).text).toContain('button "Seat"');
  });
});

describe('wait', () => {
  test('returns an element once it shows, across a navigation', async () => {
    const next = browser.site.page('<button>Collect</button>');
    await browser.open('<p>Preparing</p>');
    await browser.truth(`void setTimeout(() => location.assign('${next}'), 300)`);
    const reply = await browser.run('wait', 'text=Collect');
    expect(reply.exit).toBe(0);
    expect((await browser.run('click', reply.ref('button "Collect"'))).exit).toBe(0);
  });

  test('--gone returns once it no longer shows', async () => {
    await browser.open('<p id="note">Preparing</p>');
    await browser.truth('void setTimeout(() => { note.hidden = true }, 300)');
    expect((await browser.run('wait', '#note', '--gone')).exit).toBe(0);
    expect(await browser.truth('note.hidden')).toBe(true);
  });

  test('fails on an element that stays hidden, and says so', async () => {
    await browser.open('<p id="note" hidden>Preparing</p>');
    const reply = await browser.run('wait', '#note', '--timeout', '2s');
    expect(reply.exit).toBe(1);
    expect(reply.text).toContain('hidden');
  });
});

test('screenshot saves the viewport or the whole page, each under a free name', async () => {
  await browser.open('<body style="margin: 0"><div style="height: 3000px">Tall</div>');
  const folder = mkdtempSync(join(browser.folder, 'pictures-'));
  async function heightOf(...flags) {
    const png = readFileSync((await asJson('screenshot', '--output', folder, ...flags)).data.path);
    expect(png.toString('latin1', 1, 4)).toBe('PNG');
    return png.readUInt32BE(20);
  }
  expect(await heightOf()).toBe(await browser.truth('innerHeight'));
  expect(await heightOf('--full-page')).toBe(3000);
  expect(readdirSync(folder)).toHaveLength(2);
});

import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

const PAGE = `<p id="note">Unpacked</p><ul id="list"><li>Tent</li><li>Stove</li></ul>
  <label>Weight <input id="weight" value="3"></label><label><input type="checkbox" id="ready"> Ready</label>
  <button id="dead">Nothing</button>
  <button id="pack" onclick="
    note.outerHTML = '<h2 id=done>All set</h2>';
    list.insertAdjacentHTML('beforeend', '<li>Lamp</li>');
    weight.value = '4';
    ready.checked = true;
    location.hash = 'trip/7/packed';
  ">Pack</button>
  <button id="drop" onclick="list.lastChild.remove()">Lighten</button>`;

/** Each is false until Pack is pressed: the flag, what the reply calls it, and the actual before and after. */
const KINDS = [
  [['--expect-text', 'All set'], 'text "All set"', 'not on the page', 'on the page'],
  [['--expect-no-text', 'Unpacked'], 'no text "Unpacked"', 'on the page', 'not on the page'],
  [['--expect-url', 'trip/*/packed'], 'URL "trip/*/packed"', 'http://', 'http://'],
  [['--expect-element', '#done'], 'element "#done"', 'not on the page', 'heading "All set"'],
  [['--expect-no-element', '#note'], 'no element "#note"', 'Unpacked', 'not on the page'],
  [['--expect-state', '#ready', 'checked'], '"#ready" to be checked', 'unchecked', 'checked'],
  [['--expect-value', '#weight', '4'], '"#weight" to hold "4"', '"3"', '"4"'],
  [['--expect-count', 'li', '3'], 'count 3 of "li"', '2', '3'],
];
const ALL_FLAGS = KINDS.flatMap(([flags]) => flags);
const BRIEFLY = ['--timeout', '2s'];

const actualIn = ({ text }, expected) => text.split(`  expected ${expected}: `)[1]?.split('\n')[0];

async function press(script, html, ...flags) {
  await browser.open(`${html}<button id="go">Go</button><script>go.onclick = () => { ${script} }</script>`);
  return browser.run('click', '#go', ...flags);
}

describe('every kind of expectation', () => {
  test.each(KINDS)('is verified when it becomes true: %j', async (flags, expected, _, after) => {
    await browser.open(PAGE);
    const reply = await browser.run('click', '#pack', ...flags);
    expect(reply).toMatchObject({ verdict: 'verified', exit: 0 });
    expect(actualIn(reply, expected)).toContain(after);
  });

  test('is unmet when it stays false, with what was found instead', async () => {
    await browser.open(PAGE);
    const reply = await browser.run('click', '#dead', ...ALL_FLAGS, '--timeout', '3s');
    expect(reply).toMatchObject({ verdict: 'unmet', exit: 1 });
    for (const [, expected, before] of KINDS) expect(actualIn(reply, expected), expected).toContain(before);
  });

  test('is unmet when it was true before', async () => {
    await browser.open(PAGE);
    await browser.run('click', '#pack');
    const reply = await browser.run('click', '#dead', ...ALL_FLAGS, '--timeout', '3s');
    expect(reply.verdict).toBe('unmet');
    for (const [, expected] of KINDS) expect(actualIn(reply, expected), expected).toContain('before the action');
  });
});

describe('several expectations', () => {
  test('are verified if all hold and one became true', async () => {
    await browser.open(PAGE);
    const reply = await browser.run('click', '#pack', '--expect-text', 'Tent', '--expect-text', 'Lamp');
    expect(reply.verdict).toBe('verified');
  });

  test('are unmet if one is false', async () => {
    await browser.open(PAGE);
    const reply = await browser.run('click', '#pack', '--expect-text', 'Lamp', '--expect-text', 'Canoe', ...BRIEFLY);
    expect(reply.verdict).toBe('unmet');
    expect(actualIn(reply, 'text "Canoe"')).toContain('not on the page');
  });
});

describe('a relative count', () => {
  test.each([
    ['#pack', '+1', 'verified', '2 before, 3 now'],
    ['#drop', '-1', 'verified', '2 before, 1 now'],
    ['#drop', '+1', 'unmet', '2 before, 1 now'],
  ])('after %s, %s is %s', async (button, change, verdict, actual) => {
    await browser.open(PAGE);
    const reply = await browser.run(
      'click',
      button,
      '--expect-count',
      'li',
      change,
      ...(verdict === 'unmet' ? BRIEFLY : []),
    );
    expect(reply.verdict).toBe(verdict);
    expect(reply.text).toContain(actual);
  });

  test('of +1 is unmet when a second row follows the first', async () => {
    const add = `list.append(document.createElement('li'))`;
    const reply = await press(
      `${add}; setTimeout(() => ${add}, 300)`,
      '<ul id="list"><li>Tent</li></ul>',
      '--expect-count',
      'li',
      '+1',
      ...BRIEFLY,
    );
    expect(reply.verdict).toBe('unmet');
  });
});

describe('text', () => {
  const OLD = '<div id="box"><p role="status" id="toast">Saved</p></div>';

  test.each([
    ['in a new element', `box.innerHTML = '<p role="status">Saved</p>'`],
    ['after it was cleared', `toast.textContent = ''; setTimeout(() => { toast.textContent = 'Saved' }, 200)`],
    ['after it was hidden', 'toast.hidden = true; setTimeout(() => { toast.hidden = false }, 200)'],
    ['a second time', 'box.append(toast.cloneNode(true))'],
    ['in a new document', 'location.reload()'],
  ])('that is shown anew %s has become true', async (_, script) => {
    expect((await press(script, OLD, '--expect-text', 'Saved')).verdict).toBe('verified');
  });

  test('that was there is not made true by a change elsewhere', async () => {
    const reply = await press(`box.append('Something else')`, OLD, '--expect-text', 'Saved', ...BRIEFLY);
    expect(reply.verdict).toBe('unmet');
  });

  test('does not count in a field, or where nobody can see it', async () => {
    const html = '<input value=Saved><textarea>Saved</textarea><p hidden>Saved</p><p style=opacity:0>Saved</p>';
    const reply = await press(
      `box.innerHTML = '${html}'`,
      '<div id="box"></div>',
      '--expect-text',
      'Saved',
      ...BRIEFLY,
    );
    expect(reply.verdict).toBe('unmet');
  });

  test.each([
    ['across elements', `box.innerHTML = 'Two <b>rows</b>   kept'`],
    ['in a closed shadow root', `box.attachShadow({ mode: 'closed' }).append('Two rows kept')`],
    ['in a frame', `box.innerHTML = '<iframe srcdoc="Two rows kept"></iframe>'`],
  ])('is found %s', async (_, script) => {
    expect((await press(script, '<div id="box"></div>', '--expect-text', 'Two rows kept')).verdict).toBe('verified');
  });
});

describe('a value', () => {
  const TOTAL = '<input id="total" aria-label="Total" inputmode="decimal">';

  test.each([
    ['$12,500.50', '12500.5', 'verified'],
    ['12.50', '1250', 'unmet'],
  ])('of %s against %s is %s', async (shown, wanted, verdict) => {
    const flags = ['--expect-value', '#total', wanted, ...(verdict === 'unmet' ? BRIEFLY : [])];
    expect((await press(`total.value = '${shown}'`, TOTAL, ...flags)).verdict).toBe(verdict);
  });

  test('of a password is never shown', async () => {
    const html = '<input type="password" id="pin" aria-label="PIN">';
    const reply = await press(`pin.value = 'swordfish'`, html, '--expect-value', '#pin', 'swordfish');
    expect(reply.verdict).toBe('verified');
    expect(reply.text).not.toContain('swordfish');
  });

  test('that was already set is verified by its read-back', async () => {
    await browser.open(PAGE);
    expect((await browser.run('fill', '#weight', '3')).verdict).toBe('verified');
    expect((await browser.run('uncheck', '#ready')).verdict).toBe('verified');
  });

  test('does not wait for an expectation that held before to become true', async () => {
    await browser.open('<h1>Parcel</h1><input id="weight">');
    // Waiting out this deadline would outlast the test.
    const reply = await browser.run('fill', '#weight', '4', '--expect-text', 'Parcel', '--timeout', '5m');
    expect(reply.verdict).toBe('verified');
  });
});

test.each([
  [['--expect-text', ' ']],
  [['--expect-count', 'li', 'many']],
  [['--expect-state', '#ready', 'happy']],
  [['--expect-element', 'li[']],
  [['--expect-value', '#weight']],
])('%j is wrong usage, and nothing is sent', async (flags) => {
  await browser.open(PAGE);
  expect((await browser.run('click', '#pack', ...flags)).exit).toBe(2);
  expect(await browser.truth('ready.checked')).toBe(false);
});

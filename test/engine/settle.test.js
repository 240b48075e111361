import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

const PATIENTLY = { timeout: 20_000 };

async function press(script, ...flags) {
  await browser.open(
    `<button id="go">Go</button><p id="out"></p><script>go.onclick = async () => { ${script} }</script>`,
  );
  return browser.run('click', '#go', ...flags);
}

describe('a page that never goes quiet', () => {
  const RESTLESS = `<p>Uptime <span id="clock">0</span></p><p id="slide">Offer 0</p>
    <label>Station <input id="station"></label><ul id="found"></ul><button>Nothing</button>
    <script>
      let ticks = 0, slides = 0, debounce;
      setInterval(() => { clock.textContent = ++ticks }, 100);
      (function turn() { slide.textContent = 'Offer ' + ++slides; setTimeout(turn, 150) })();
      (function draw() { requestAnimationFrame(draw) })();
      setInterval(() => fetch('/lab/poll?at=' + Date.now()), 150);
      (async () => { for (;;) await fetch('/lab/long-poll?delay=30000') })();
      new EventSource('/lab/events');
      station.oninput = () => {
        clearTimeout(debounce);
        debounce = setTimeout(async () => {
          await fetch('/lab/search?delay=150');
          found.innerHTML = '<li>Bergen harbour</li>';
        }, 300);
      };
    </script>`;

  async function openRestless() {
    await browser.open(RESTLESS);
    const polled = browser.requestsTo('/lab/poll').length;
    await expect.poll(() => browser.requestsTo('/lab/poll').length, PATIENTLY).toBeGreaterThan(polled + 5);
  }

  test('has a debounced result reported, and none of its noise', async () => {
    await openRestless();
    const reply = await browser.run('fill', 'label=Station', 'ber');
    expect(reply.verdict).toBe('verified');
    expect(reply.text).toContain('Bergen harbour');
    expect(reply.text).not.toMatch(/pending|Uptime|Offer|poll/);
  });

  test('has a dead button called no change', async () => {
    await openRestless();
    expect(await browser.run('click', 'button')).toMatchObject({ verdict: 'no-change', exit: 0 });
  });
});

describe('a result that comes late is in the reply', () => {
  test.each([
    ['transition', 'Transition'],
    ['effect', 'Effect chain'],
    ['rxjs', 'RxJS debounce'],
    ['lodash', 'Lodash debounce'],
    ['fetch', 'Fetch then timer'],
  ])('in React: %s', async (id, name) => {
    await browser.visit('/widgets/timing');
    const reply = await browser.run('click', `#${id}`);
    expect(reply.verdict).toBe('changed');
    expect(reply.text).toContain(`${name} finished`);
  });

  test.each([
    ['a chain of timeouts', `setTimeout(() => setTimeout(() => out.append('Arrived'), 200), 100)`],
    [
      'the first tick of an interval',
      `const id = setInterval(() => { clearInterval(id); out.append('Arrived') }, 300)`,
    ],
    ['two animation frames', `requestAnimationFrame(() => requestAnimationFrame(() => out.append('Arrived')))`],
    ['an animation', `await go.animate({ translate: ['0', '40px'] }, 300).finished; out.append('Arrived')`],
    ['a chain of requests', `await fetch('/lab/a?delay=150'); await fetch('/lab/b?delay=150'); out.append('Arrived')`],
    ['a script', `await import('/lab/code?delay=300&type=text/javascript'); out.append('Arrived')`],
    [
      'a busy indicator',
      `out.innerHTML = '<progress></progress>'; setTimeout(() => { out.textContent = 'Arrived' }, 1400)`,
    ],
  ])('after %s', async (_, script) => {
    expect((await press(script)).text).toMatch(/^[+~] .*Arrived/m);
  });
});

describe('a change without a mutation', () => {
  test.each([
    [':checked', '<input type="checkbox" aria-label="More" id="on">', '#on:checked ~ p'],
    [':focus-within', '<input aria-label="More" id="on">', 'div:focus-within p'],
  ])('is seen: a panel shown by %s', async (_, control, selector) => {
    const opened = await browser.open(
      `<style>p { display: none } ${selector} { display: block }</style><div>${control}<p>Gift wrapping</p></div>`,
    );
    expect(opened.text).not.toContain('Gift wrapping');
    const reply = await browser.run('click', '#on');
    expect(reply.verdict).toBe('changed');
    expect(reply.text).toMatch(/^\+ .*Gift wrapping/m);
  });
});

describe('the reply', () => {
  test('tells of what came and went', async () => {
    const reply = await press(`out.append('Copied'); setTimeout(() => out.replaceChildren(), 600)`);
    expect(reply.verdict).toBe('changed');
    expect(reply.text).toMatch(/^± .*Copied/m);
  });

  test('tells of added, removed and changed lines, with refs on what is new', async () => {
    await browser.open(`<h2 id="old">Draft</h2><button id="go" aria-expanded="false"
      onclick="old.remove(); this.ariaExpanded = true; this.insertAdjacentHTML('afterend', '<a href=#top>Details</a>')">Go</button>`);
    const { text } = await browser.run('click', '#go');
    expect(text).toMatch(/^- .*Draft/m);
    expect(text).toMatch(/^~ button "Go".*expanded/m);
    expect(text).toMatch(/^\+ link "Details" \[ref=e\d+\]/m);
  });

  test('caps a flood of changes, and says so', async () => {
    const { text } = await press(
      `for (let n = 0; n < 300; n++) out.insertAdjacentHTML('beforeend', '<button>Seat ' + n + '</button>')`,
    );
    expect(text.split('\n').length).toBeLessThan(60);
    expect(text).toMatch(/and \d+ more/);
  });

  test('names the work that is pending when patience ends', async () => {
    const reply = await press(`out.append('Looking'); fetch('/lab/hang')`, '--timeout', '30s');
    expect(reply).toMatchObject({ verdict: 'changed', exit: 0 });
    expect(reply.text).toMatch(/pending: GET \/lab\/hang/);
  });

  test('does not wait for a distant timer', async () => {
    const reply = await press(`out.append('Signed in'); setTimeout(() => out.append('Timed out'), 60000)`);
    expect(reply.verdict).toBe('changed');
    expect(reply.text).not.toContain('pending');
  });
});

describe('an expectation', () => {
  test('is waited for beyond the work that can be seen', async () => {
    const reply = await press(`setTimeout(() => out.append('Arrived'), 3300)`, '--expect-text', 'Arrived');
    expect(reply.verdict).toBe('verified');
  });

  test('that an optimistic row meets is unmet when the write fails', async () => {
    const reply = await press(
      `out.append('Oak shelf'); await fetch('/lab/add?delay=700&status=500', { method: 'POST' }); out.replaceChildren()`,
      ...['--expect-text', 'Oak shelf', '--timeout', '10m'],
    );
    expect(reply.verdict).toBe('unmet');
    expect(reply.text).toContain('answered 500');
  });

  test('that holds only until a timer takes it back is unmet', async () => {
    const reply = await press(
      `out.append('Oak shelf'); setTimeout(() => out.replaceChildren(), 600)`,
      ...['--expect-text', 'Oak shelf'],
    );
    expect(reply.verdict).toBe('unmet');
  });
});

describe('the next reply', () => {
  test('tells of a change that came late, once', async () => {
    await press(`out.append('Queued')`);
    await browser.truth(`out.insertAdjacentHTML('afterend', '<h2>Report ready</h2>')`);
    expect((await browser.run('hover', '#out')).text).toContain('Report ready');
    expect((await browser.run('hover', '#go')).text).not.toContain('Report ready');
  });

  test.each([[['snapshot']], [['hover', '#go']]])('to %j starts with a verdict that was undone', async (command) => {
    expect((await press(`out.append('Oak shelf')`, '--expect-text', 'Oak shelf')).verdict).toBe('verified');
    await browser.truth('out.replaceChildren()');
    expect((await browser.run(...command)).text).toMatch(/^! .*Oak shelf/);
    expect((await browser.run(...command)).text).not.toContain('Oak shelf');
  });

  test('starts with a write that failed late', async () => {
    await press(`out.append('Queued')`, '--expect-text', 'Queued');
    await browser.truth(`fetch('/lab/flush?status=503', { method: 'POST' }).then((response) => response.text())`);
    await expect.poll(async () => (await browser.run('snapshot')).text, PATIENTLY).toMatch(/^! .*answered 503/);
  });

  test('does not take a toast that went away for an undone verdict', async () => {
    await press(`out.innerHTML = '<span role="status">Stored</span>'`, '--expect-text', 'Stored');
    await browser.truth('out.replaceChildren()');
    expect((await browser.run('snapshot')).text).not.toMatch(/^!/m);
  });
});

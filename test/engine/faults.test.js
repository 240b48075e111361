import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

const ACKNOWLEDGE = `<button id="ack" onclick="fetch('/lab/ack', { method: 'POST' })">Acknowledge</button>`;
const SPINNER = `<h1>Forecast</h1>
  <button id="spin" onclick="navigator.sendBeacon('/lab/spinning'); for (;;);">Recalculate</button>`;

async function acknowledge(...flags) {
  expect((await browser.run('click', '#ack', ...flags)).exit).toBe(0);
  expect(browser.writesTo('/lab/ack')).toHaveLength(1);
}

describe('a page that fails quietly', () => {
  test('has its thrown error quoted', async () => {
    await browser.open(`<button onclick="window.presses = (window.presses ?? 0) + 1; throw new Error('No printer is set up')">
      Print</button>`);
    const reply = await browser.run('click', 'button');
    expect(reply.text).toMatch(/^! .*No printer is set up/m);
    expect(await browser.truth('presses')).toBe(1);
  });

  test('has its rejected promise quoted', async () => {
    await browser.open(`<button onclick="Promise.reject(new Error('Out of paper'))">Print</button>`);
    expect((await browser.run('click', 'button')).text).toMatch(/^! .*Out of paper/m);
  });

  test("has the browser's own validation message quoted", async () => {
    await browser.open(`<form method="post" action="/lab/join">
      <label>Website <input type="url" value="not an address"></label><button>Join</button></form>`);
    const reply = await browser.run('click', 'button', '--expect-text', 'Welcome');
    expect(reply.verdict).toBe('unmet');
    expect(reply.text).toContain(await browser.truth('document.querySelector("input").validationMessage'));
    expect(browser.writesTo('/lab/join')).toEqual([]);
  });

  test('has the status behind its toast given first', async () => {
    await browser.open(`<p role="status" id="toast"></p>
      <button onclick="fetch('/lab/keep?status=500', { method: 'PUT' }).then(() => toast.append('All done'))">Keep</button>`);
    const reply = await browser.run('click', 'button');
    expect(reply).toMatchObject({ verdict: 'unmet', exit: 1 });
    expect(reply.text.split('\n')[1]).toMatch(/^! PUT \/lab\/keep.* answered 500/);
    expect(reply.text).toContain('All done');
    expect(browser.writesTo('/lab/keep')).toHaveLength(1);
  });

  test('gets no credit for an old message beside a dead button', async () => {
    await browser.open('<p role="status">Saved</p><button>Save</button>');
    const reply = await browser.run('click', 'button', '--expect-text', 'Saved', '--timeout', '2s');
    expect(reply).toMatchObject({ verdict: 'unmet', exit: 1 });
    expect(reply.text).toContain('before the action');
  });

  test('is caught putting the old value back', async () => {
    await browser.open(`<label>Seats <input value="2" oninput="setTimeout(() => { this.value = '2' }, 150)"></label>`);
    const reply = await browser.run('fill', 'label=Seats', '9');
    expect(reply.verdict).toBe('unmet');
    expect(reply.text).toMatch(/read back: "2"/);
    expect(await browser.truth('document.querySelector("input").value')).toBe('2');
  });
});

describe('a slow page', () => {
  test('is written to once, and verified only when the confirmation shows', async () => {
    await browser.open(`<p id="out"></p><button
      onclick="fetch('/lab/hold?delay=2000', { method: 'POST' }).then(() => out.append('Table held'))">Hold</button>`);
    expect((await browser.run('click', 'button', '--expect-text', 'Table held')).verdict).toBe('verified');
    expect(await browser.truth('out.textContent')).toBe('Table held');
    expect(browser.writesTo('/lab/hold')).toHaveLength(1);
  });

  test('is usable although an image never loads', async () => {
    await browser.open(`<img src="/lab/hang" alt=""><h1>Notice</h1>${ACKNOWLEDGE}`);
    await acknowledge();
    expect(await browser.truth('document.readyState')).toBe('interactive');
  });

  test('of 100,000 elements is read with a stated cut, and its last button works', async () => {
    const rows = Array.from({ length: 25_000 }, (_, n) => `<div><b>${n}</b> <i>parcel</i> <u>scanned</u></div>`);
    await browser.open(`<h1>Depot history</h1>${rows.join('')}${ACKNOWLEDGE}`);
    const { text } = await browser.run('snapshot', '--timeout', '40s');
    expect(text).toContain('Depot history');
    expect(text).toContain('…');
    expect(text.length).toBeLessThan(25_000);
    await acknowledge('--timeout', '40s');
  }, 150_000);
});

describe('a script that spins', () => {
  async function spin() {
    await browser.open(SPINNER);
    const reply = await browser.run('click', '#spin', '--timeout', '2s');
    expect(reply).toMatchObject({ verdict: 'unknown', exit: 4 });
  }

  test('fails a read, which shows no old page, until `open` stops it', async () => {
    await spin();
    const read = await browser.run('snapshot', '--timeout', '1s');
    expect(read).toMatchObject({ verdict: 'error', exit: 1 });
    expect(read.text).not.toContain('Recalculate');
    expect(read.text).toMatch(/\b(open|reload)\b/);

    await browser.open(ACKNOWLEDGE);
    await acknowledge();
  });

  test('is stopped by `reload`', async () => {
    await spin();
    const reply = await browser.run('reload', '--timeout', '30s');
    expect(reply.exit).toBe(0);
    expect(reply.text).toContain('button "Recalculate"');
  });

  test("in another site's frame leaves the page around it usable", async () => {
    const frame = browser.site.page(`<p>Sponsor</p><script>
      onmessage = () => { const call = new XMLHttpRequest(); call.open('POST', '/lab/spinning', false); call.send(); for (;;); };
      parent.postMessage('listening', '*');
    </script>`);
    await browser.open(`<script>onmessage = () => { window.listening = true }</script><h1>Tide tables</h1>${ACKNOWLEDGE}
      <iframe src="{{OTHER}}${new URL(frame).pathname}"></iframe>`);
    await expect.poll(() => browser.truth('window.listening'), { timeout: 20_000 }).toBe(true);
    await browser.truth('frames[0].postMessage("go", "*")');
    await expect.poll(() => browser.writesTo('/lab/spinning'), { timeout: 20_000 }).toHaveLength(1);

    const read = await browser.run('snapshot');
    expect(read.exit).toBe(0);
    expect(read.text).toContain('Tide tables');
    await acknowledge();
  });
});

describe('after the deadline', () => {
  // A synchronous request holds the page for as long as the server likes, without taking a core.
  const BUSY = `<input aria-label="Note"><button>Mark</button><script>
    window.inputs = [];
    for (const type of ['pointerdown', 'click', 'keydown', 'input']) addEventListener(type, () => inputs.push(type), true);
    function hold() {
      const call = new XMLHttpRequest();
      call.open('POST', '/lab/hold?delay=2000', false);
      call.send();
    }
  </script>`;

  test.each([
    ['click', 'button'],
    ['fill', 'input', 'late'],
    ['press', 'x'],
  ])('no input of `%s` reaches a page that was busy', async (...command) => {
    await browser.open(BUSY);
    await browser.truth('void setTimeout(hold)');
    await expect.poll(() => browser.writesTo('/lab/hold'), { timeout: 20_000, interval: 10 }).toHaveLength(1);
    expect(await browser.run(...command, '--timeout', '500ms')).toMatchObject({ verdict: 'blocked', exit: 1 });

    // Input arrives in order, so whatever was left over comes before this.
    await browser.run('hover', 'button', '--timeout', '30s');
    expect(await browser.truth('inputs')).toEqual([]);
  });

  test('no click follows a pointer move that made the page busy', async () => {
    await browser.open(`${BUSY}<script>addEventListener('pointermove', hold, { once: true })</script>`);
    expect((await browser.run('click', 'button', '--timeout', '1500ms')).exit).not.toBe(0);
    await browser.run('hover', 'input', '--timeout', '30s');
    expect(await browser.truth('inputs')).toEqual([]);
  });

  test('the rest of a text is not typed', async () => {
    await browser.open(`${BUSY}<script>addEventListener('input', hold, { once: true })</script>`);
    expect((await browser.run('type', 'input', 'abcdef', '--timeout', '1500ms')).exit).not.toBe(0);
    await browser.run('hover', 'button', '--timeout', '30s');
    expect(await browser.truth('document.querySelector("input").value')).toMatch(/^a?$/);
  });
});

test('a ref into a recycled list never presses the button of another record', async () => {
  const row = (name) =>
    `<li><span>${name}</span> <button onclick="deleted.push(this.parentNode.firstChild.textContent)">Delete</button></li>`;
  const opened = await browser.open(`<script>deleted = []</script><ul>${row('Alder')}${row('Birch')}</ul>`);
  await browser.truth(
    `document.querySelectorAll('span').forEach((span, at) => { span.textContent = ['Cedar', 'Elm'][at] })`,
  );
  const stale = await browser.run('click', opened.ref('button "Delete"'), '--yes', '--timeout', '2s');
  expect(stale).toMatchObject({ verdict: 'blocked', exit: 1 });

  const ambiguous = await browser.run('click', 'text=Delete', '--yes', '--timeout', '2s');
  expect(ambiguous).toMatchObject({ verdict: 'blocked', exit: 1 });
  expect(await browser.truth('deleted')).toEqual([]);
  await browser.run('click', ambiguous.ref('button "Delete"', 1), '--yes');
  expect(await browser.truth('deleted')).toEqual(['Elm']);
});

test('an unmet expectation says so if the server has accepted a write all the same', async () => {
  await browser.open(`<button onclick="fetch('/lab/save', { method: 'POST' })">Save</button> <button>Idle</button>`);
  const click = async (name) =>
    (await browser.run('click', `text=${name}`, '--expect-text', 'Ada', '--timeout', '4s')).text;
  expect(await click('Save')).toMatch(/^unmet: .*a repeat would be a second one/s);
  expect(browser.writesTo('/lab/save')).toHaveLength(1);
  expect(await click('Idle')).not.toContain('second one');
});

import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

test('a message that is shown again is in the evidence, though it reads as before', async () => {
  await browser.open(
    `<button onclick="note.textContent = 'Stored'">Store</button><p id="note" role="status">Stored</p>`,
  );
  const reply = await browser.run('click', 'button', '--expect-text', 'Stored');
  expect(reply.verdict).toBe('verified');
  expect(reply.text).toContain('+ status "Stored"');
});

test('a key says where the focus went, and what it selected', async () => {
  await browser.open('<input aria-label="First"><input aria-label="Second" value="harbour">');
  await browser.run('click', 'label=First');
  expect((await browser.run('press', 'Tab')).text).toContain('the focus is on textbox "Second"');
  await browser.run('press', 'End');
  expect((await browser.run('press', 'Shift+ArrowLeft')).text).toContain('selected "r"');
});

test('a selection in a password is not told', async () => {
  await browser.open('<input type="password" aria-label="Passphrase" value="invented-otter-12">');
  await browser.run('click', 'input');
  expect((await browser.run('press', 'Control+a')).text).not.toContain('selected');
});

test('a write that goes out twice is counted', async () => {
  await browser.open(`<button onclick="fetch('/lab/vote', { method: 'POST' })">Vote</button>`);
  expect((await browser.run('dblclick', 'button')).text).toContain('POST /lab/vote answered 200, 2 times');
  expect(browser.writesTo('/lab/vote')).toHaveLength(2);
});

test('what a new page posts as it loads is reported, and sets no verdict', async () => {
  const page = browser.site.page(`<p>Welcome</p><script>fetch('/lab/seen?status=500', { method: 'POST' })</script>`);
  const reply = await browser.run('open', page, '--expect-text', 'Welcome');
  expect(reply.verdict).toBe('verified');
  expect(reply.text).toMatch(/! POST \S+ answered 500/);
});

test("an error status with no body does not pass the browser's own page off as the site's", async () => {
  const reply = await browser.run('open', browser.site.page('', { status: 404, headers: { 'content-length': '0' } }));
  expect(reply.text).toContain('HTTP 404');
  expect(reply.text).not.toContain('Reload');
});

test('a ticket says which record or amount it is for', async () => {
  await browser.open(`
    <ul><li>Mooring <button>Delete</button></li><li>Fuel <button>Delete</button></li></ul>
    <form><p>Total: $49.00</p><input aria-label="Note"><button id="pay">Pay</button></form>`);
  expect((await browser.run('click', 'li:last-child button')).text).toContain('beside "Fuel"');
  expect((await browser.run('click', '#pay')).text).toContain('beside "$49.00"');
});

test("a stepper's ref outlasts its own count", async () => {
  const row = (name) =>
    `<li>${name} <b>0</b> <button onclick="this.previousElementSibling.textContent++">+</button></li>`;
  const page = await browser.open(`<ul>${row('Rope')}${row('Chain')}</ul>`);
  for (let presses = 0; presses < 3; presses++) await browser.run('click', page.ref('button "+"', 1));
  expect(await browser.truth(`[...document.querySelectorAll('b')].map((b) => b.textContent).join()`)).toBe('0,3');
});

test("a row's refs outlast the opening of its menu", async () => {
  const row = (name) => `<div>${name} <button onclick="this.nextElementSibling.hidden ^= 1">More</button>
    <ul hidden style="position: absolute; left: 300px"><li>Rename</li><li>Archive</li></ul></div>`;
  const more = (await browser.open(row('Rope') + row('Chain'))).ref('button "More"');
  await browser.run('click', more);
  expect((await browser.run('click', more)).verdict).toBe('changed');
  expect(await browser.truth(`document.querySelector('ul').hidden`)).toBe(true);
});

test('committing a number does not enter the next field', async () => {
  await browser.open(`<input type="number" aria-label="Nights" onchange="window.nights = this.value">
    <input aria-label="Arrival" onfocus="window.entered = true">`);
  expect((await browser.run('fill', 'label=Nights', '3')).verdict).toBe('verified');
  expect(await browser.truth('[window.nights, window.entered]')).toEqual(['3', null]);
});

test('a slider with no role is moved by the number beside it', async () => {
  await browser.open(`<div><div class="slider"><span id="knob" class="slider-handle" tabindex="0"
    style="display: block; width: 16px; height: 16px; border: 1px solid"
    onkeydown="shown.textContent -= event.key === 'ArrowLeft' ? 2 : -2"></span></div><p id="shown">40</p></div>`);
  expect((await browser.run('fill', '#knob', '32')).verdict).toBe('verified');
  expect(await browser.truth('shown.textContent')).toBe('32');
});

test('a message is kept when the changes before it are cut', async () => {
  await browser.open(`<button>Save</button><ul></ul><p role="status"></p><script>
    document.querySelector('button').onclick = () => {
      document.querySelector('ul').innerHTML = Array.from({ length: 80 }, (_, n) => '<li><a href="#' + n + '">Row ' + n + '</a>').join('');
      document.querySelector('p').textContent = 'Customer saved';
    };
  </script>`);
  const { text } = await browser.run('click', 'text=Save');
  expect(text).toContain('link "Row 0"');
  expect(text).toMatch(/status "Customer saved"\n… and \d+ more/);
});

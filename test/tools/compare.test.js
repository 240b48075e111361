import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { PATIENT } from '../support/cli.js';

const browser = useBrowser({ sharesTab: true });
const ROWS = Array.from(
  { length: 8 },
  (_, at) => `<p id="row${at}">${'Alder Birch Cedar Dogwood '.repeat(2).slice(at * 3)}</p>`,
);
const PAGE = `<style>body { margin: 0 } p { margin: 0; height: 40px } aside { float: left; width: 200px; height: 500px }</style>
  <aside>${'Menu entry<br>'.repeat(20)}</aside>
  <main style="margin-left:200px"><div id="banner"></div><p>Total: <b id="total">13</b></p>
  <p></p><p><button id="buy" style="background:#36c;color:#fff;border:0" onclick="window.pressed = true">Order</button></p>
  <p style="color:red;background:#00f">Loud colours</p>${ROWS.join('')}</main>`;

const run = (...argv) => browser.run(...argv, ...PATIENT);
const compare = async (...argv) => JSON.parse((await run('compare', ...argv, '--json')).stdout);
const namesIn = ({ regions }) => regions.map(({ elements }) => elements[0].name);
const pathOf = (name) => join(browser.folder, name);

async function remember(html, ...flags) {
  await browser.open(html);
  await run('screenshot', '--output', 'before.png', ...flags);
}

test('an unchanged page is the same, and a change is named with a ref and drawn', async () => {
  await remember(PAGE);
  expect(await compare('before.png', '--output', 'same.png')).toMatchObject({ exit: 0, same: true });
  expect(existsSync(pathOf('same.png'))).toBe(false);

  await browser.truth('total.textContent = 18; buy.style.background = "#36b"; row7.style.color = "green"');
  const result = await compare('before.png');
  expect(result).toMatchObject({ exit: 1, same: false });
  expect(namesIn(result)).toEqual(['18', 'Order', expect.stringContaining('Alder Birch')]);
  expect(readFileSync(result.path).readUInt32BE(16)).toBe(result.now.width);
  expect((await compare('before.png', '--ignore', '#total', '--ignore', '#row7', '--tolerance', '20')).same).toBe(true);
  await run('click', result.regions[1].elements[0].ref);
  expect(await browser.truth('pressed')).toBe(true);
});

test('what a banner pushes down has moved, and a change within that still shows', async () => {
  await remember(PAGE);
  await browser.truth('banner.innerHTML = `<p style="background:gold">Saved</p>`; row6.textContent = ""');
  const { shift, regions } = await compare('before.png');
  expect(shift).toMatchObject({ y: 40, by: 40 });
  expect(regions.map(({ y }) => Math.floor(y / 40))).toEqual([0, 11]);
  expect(regions[0].elements[0].name).toBe('Saved');
});

test('names what is below the fold, in a frame and in a shadow root, at any scale', async () => {
  // It holds nothing else, since the first picture may be taken before it has been painted.
  const frame = browser.site
    .page('<input type="checkbox" aria-label="Gift" style="margin:40px">')
    .replace(browser.site.origin, browser.site.otherOrigin);
  expect((await run('emulate', '--device', 'Pixel 9')).exit).toBe(0);
  onTestFinished(() => run('emulate', '--reset'));
  await browser.open(`<meta name="viewport" content="width=device-width">
    <iframe src="${frame}" style="margin-left:60px"></iframe><div style="height:900px"></div><div id="host"></div>
    <script>window.root = host.attachShadow({ mode: 'closed' }); root.innerHTML = '<button>Old</button>'</script>`);
  await run('wait', 'label=Gift');
  await run('screenshot', '--output', 'before.png', '--full-page');
  await run('check', 'label=Gift');
  await browser.truth('root.firstChild.textContent = "New"');
  // A frame that is slow to answer is named only as a whole.
  const names = async () => namesIn(await compare('before.png', '--full-page'));
  await expect.poll(names, { timeout: 40_000 }).toEqual(['Gift', 'New']);
});

test('a picture of the whole page changes neither the next one nor one of the viewport', async () => {
  await remember('<p style="text-align:right"><b id="clock">1</b></p><div style="height:2000px"></div>');
  await run('screenshot', '--output', 'whole.png', '--full-page');
  await browser.truth('clock.textContent = 2');
  expect((await compare('whole.png', '--full-page', '--ignore', '#clock')).same).toBe(true);
  expect((await compare('before.png', '--ignore', '#clock')).same).toBe(true);
});

test('pictures of different sizes differ, and the reply gives both', async () => {
  await remember('<div id="box" style="width:200px;height:100px;background:teal"></div>', '#box');
  await browser.truth('box.style.height = "60px"');
  expect(await run('compare', 'before.png', '#box')).toMatchObject({
    exit: 1,
    text: expect.stringContaining('it is 200×60, and was 200×100'),
  });
  await browser.truth('box.style.height = "130px"');
  expect((await compare('before.png', '#box')).regions).toMatchObject([{ x: 0, y: 100, width: 200, height: 30 }]);
});

test('a caret that blinks is no difference', async () => {
  await browser.open('<input id="field" style="outline:0;caret-color:transparent;caret-animation:manual">');
  await browser.truth('field.focus()');
  await run('screenshot', '--output', 'before.png');
  await browser.truth('field.style.caretColor = "black"');
  await run('screenshot', '--output', 'caret.png');
  expect(readFileSync(pathOf('caret.png'))).not.toEqual(readFileSync(pathOf('before.png')));
  expect((await compare('before.png')).same).toBe(true);
});

test.each([50, 80, 100])(
  "a JPEG's noise at quality %i is no difference, and a digit and a colour are",
  async (quality) => {
    await browser.open(PAGE);
    const capture = (page, quality) => page.send('Page.captureScreenshot', { format: 'jpeg', quality });
    writeFileSync(pathOf('before.jpg'), (await browser.host.withPage(capture, quality)).data, 'base64');
    expect((await compare('before.jpg')).regions).toBeUndefined();
    await browser.truth('total.textContent = 17; buy.style.background = "#c33"');
    expect(namesIn(await compare('before.jpg'))).toEqual(['17', 'Order']);
  },
);

test('refuses a file that is no usable picture, and never writes over the earlier one', async () => {
  await remember(PAGE);
  const png = readFileSync(pathOf('before.png'));
  const huge = Buffer.from(png).fill(0x7f, 17, 20);
  for (const [content, why] of [
    ['Some notes', 'is neither a PNG nor a JPEG'],
    ['', 'is neither a PNG nor a JPEG'],
    [png.subarray(0, png.length / 2), 'is damaged'],
    [huge, 'the limit is 64 million pixels'],
  ]) {
    writeFileSync(pathOf('bad.png'), content);
    expect(await run('compare', 'bad.png')).toMatchObject({ exit: 2, text: expect.stringContaining(why) });
  }
  expect((await run('compare', 'missing.png')).exit).toBe(2);
  await browser.truth('total.remove()');
  expect((await run('compare', 'before.png', '--output', './before.png')).exit).toBe(2);
  expect(readFileSync(pathOf('before.png'))).toEqual(png);
});

test('a model is shown the difference', async () => {
  await remember(PAGE);
  await browser.truth('total.textContent = 18');
  const { exit, image, data } = await browser.call('page_compare', { picture: 'before.png' });
  expect([exit, image.slice(0, 5), data.path]).toEqual([1, 'iVBOR', undefined]);
});

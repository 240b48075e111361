import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const RED = '255,0,0';
const json = async (...argv) =>
  JSON.parse((await browser.run('screenshot', ...argv, '--json', '--timeout', '30s')).text);
const red = (height) => `<div id=red style="width:120px;height:${height}px;background:red"></div>`;
const GAP = '<div style="height:2000px"></div>';

/** A saved picture's size and colours, as the browser decodes it. */
function inspect({ path }) {
  return browser.truth(`(async () => {
    const picture = await createImageBitmap(await (await fetch('data:;base64,${readFileSync(path, 'base64')}')).blob());
    const { width, height } = picture;
    const pen = new OffscreenCanvas(width, height).getContext('2d');
    pen.drawImage(picture, 0, 0);
    const pixels = new Set(new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer));
    return { width, height, colours: [...pixels].map((pixel) => [pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255].join()) };
  })()`);
}

test.each([
  ['scrolled away', GAP + red(50) + GAP, 50],
  ['taller than the viewport', GAP + red(2500), 2500],
  ['in a box that scrolls', `${GAP}<div style="height:200px;overflow:auto">${GAP}${red(50)}</div>`, 50],
  [
    'under a sticky header',
    `<div style="position:sticky;top:0;height:99px;background:blue"></div>${GAP}${red(50)}${GAP}`,
    50,
  ],
  [
    'under a sticky header, and tall',
    `<div style="position:sticky;top:0;height:99px;background:blue"></div>${GAP}${red(1500)}`,
    1500,
  ],
])('takes just the element when it is %s', async (_, html, height) => {
  await browser.open(html);
  expect(await inspect(await json('#red'))).toEqual({ width: 120, height, colours: [RED] });
});

test('takes an element in a cross-site frame, and says when the frame cuts it', async () => {
  const frame = (height) => {
    const url = browser.site.page(GAP + red(height) + GAP).replace(browser.site.origin, browser.site.otherOrigin);
    return `${GAP}<iframe src="${url}" style="border:7px solid;padding:5px;height:200px"></iframe>${GAP}`;
  };
  await browser.open(frame(50));
  expect(await inspect(await json('#red'))).toEqual({ width: 120, height: 50, colours: [RED] });
  await browser.open(frame(900));
  expect((await browser.run('screenshot', '#red', '--timeout', '30s')).text).toContain('cut at 200 of 900 px');
});

test('takes the whole page from its top, wherever it is scrolled to', async () => {
  await browser.open(`<body style="margin:0">${red(100)}${GAP}`);
  await browser.truth('scrollTo(0, 900)');
  expect((await inspect(await json())).colours).not.toContain(RED);
  expect(await inspect(await json('--full-page'))).toMatchObject({
    height: 2100,
    colours: expect.arrayContaining([RED]),
  });
  expect((await json('#red', '--full-page')).exit).toBe(2);
});

test('draws the refs of the controls in view, and the page never knows', async () => {
  const opened = await browser.open(
    `<button>Near</button><iframe srcdoc="<button>Framed</button>"></iframe>${GAP}<button>Far</button>`,
  );
  const refs = ['Near', 'Far', 'Framed'].map((name) => opened.ref(`button "${name}"`).slice(1));
  await browser.truth(
    `void new MutationObserver(() => window.touched = true).observe(document, { subtree: true, childList: true, attributes: true })`,
  );
  const labelled = await json('--refs');
  expect(labelled.refs).toEqual([refs[0], refs[2]]);
  expect((await inspect(labelled)).colours).toContain('194,24,91');
  expect((await json('--refs', '--full-page')).refs).toEqual(refs);
  expect(await browser.truth('window.touched')).toBeUndefined();
  expect((await browser.run('click', 'text=Near')).verdict).toBe('no-change');
});

test('gives a model the picture, and a file only on request', async () => {
  await browser.open(red(50));
  const before = readdirSync(browser.folder);
  const { image } = await browser.call('page_screenshot', {});
  expect(readdirSync(browser.folder)).toEqual(before);
  const { data } = await browser.call('page_screenshot', { output: 'model.png' });
  expect(readFileSync(data.path, 'base64')).toBe(image);
});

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

test('takes the whole width of a page that scrolls, and leaves its scrollbar as it was', async () => {
  await browser.open('<body style="margin:0"><div style="height:2000px;border-right:4px solid red"></div>');
  const width = await browser.truth('document.body.clientWidth');
  expect((await inspect(await json('--full-page'))).colours).toContain(RED);
  expect(await browser.truth('document.body.clientWidth')).toBe(width);
  await json('div');
  expect(await browser.truth('document.body.clientWidth')).toBe(width);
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

test('a full page has what is drawn lazily, and is left where it was', async () => {
  const image = `/lab/a?type=image/svg%2Bxml&body=${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg"><rect width="99" height="99" fill="blue"/></svg>')}`;
  await browser.open(`<div style="height:7000px"></div><img loading=lazy src="${image}" width=99 height=99><div id=late style="height:50px"></div>
    <section style="content-visibility:auto;contain-intrinsic-size:50px">${red(50)}</section>
    <script>new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && (late.style.background = 'lime')).observe(late)</script>`);
  expect((await inspect(await json('--full-page'))).colours).toEqual(
    expect.arrayContaining([RED, '0,0,255', '0,255,0']),
  );
  expect(await browser.truth('scrollY')).toBe(0);
});

/** A model's picture: its size, and the middle of what is red in it. */
async function modelsPicture(input) {
  const { image, lines } = await browser.call('page_screenshot', input);
  const seen = await browser.truth(`(async () => {
    const picture = await createImageBitmap(await (await fetch('data:;base64,${image}')).blob());
    const { width, height } = picture;
    const pen = new OffscreenCanvas(width, height).getContext('2d');
    pen.drawImage(picture, 0, 0);
    const reds = [...new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer).entries()].filter(([, pixel]) => pixel === 0xff0000ff);
    const middle = (of) => Math.round(reds.reduce((sum, [at]) => sum + of(at), 0) / reds.length);
    return { side: Math.max(width, height), point: middle((at) => at % width) + ',' + middle((at) => Math.floor(at / width)) };
  })()`);
  expect(seen.side).toBeLessThanOrEqual(1568);
  expect(image.length).toBeLessThanOrEqual(1_000_000);
  return { ...seen, isViewport: !lines.join().includes('picture=X,Y') };
}

const target = (top) =>
  `<div style="position:absolute;left:200px;top:${top}px;width:30px;height:30px;background:red" onclick="hits++"></div><script>hits = 0</script>`;

test.each([
  ['the viewport', target(300), {}, true],
  ['a page of 12,000 px', `<div style="height:12000px"></div>${target(9000)}`, { fullPage: true }, false],
  ['an element', `${GAP}<div id=it style="position:relative;height:300px">${target(200)}</div>`, { on: '#it' }, false],
])("a point of a model's picture of %s is clicked as it is read", async (_, html, input, isViewport) => {
  await browser.open(html);
  const picture = await modelsPicture(input);
  expect(picture.isViewport).toBe(isViewport);
  await browser.run('click', `${isViewport ? '' : 'picture='}${picture.point}`);
  expect(await browser.truth('hits')).toBe(1);
});

test("a model's picture of a phone is in the page's own pixels", async () => {
  await browser.run('emulate', '--device', 'pixel-9');
  try {
    await browser.open(`<meta name=viewport content="width=device-width">${target(300)}`);
    expect(await modelsPicture({})).toMatchObject({
      point: expect.stringMatching(/^21[45],31[45]$/),
      isViewport: true,
    });
  } finally {
    await browser.run('emulate', '--reset');
  }
});

test("a model's picture of noise stays under a megabyte", async () => {
  await browser.open(`<canvas id=it width=1200 height=700></canvas><script>const image = new ImageData(1200, 700);
    image.data.forEach((_, at) => (image.data[at] = at % 4 === 3 ? 255 : Math.random() * 256));
    it.getContext('2d').putImageData(image, 0, 0)</script>`);
  expect((await modelsPicture({})).isViewport).toBe(true);
});

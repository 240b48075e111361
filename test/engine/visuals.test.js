// Changes that show in no text, and what must not be taken for one.
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });
const open = (html) => browser.open(`<body style="margin:0">${html}`);

async function act(...command) {
  const { verdict, facts, events, checks } = JSON.parse((await browser.run(...command, '--json')).text);
  return { verdict, events, checks, seen: facts.filter(({ kind }) => /^(visual|selected|copied)$/.test(kind)) };
}

const box = (x, y, width, height) => ({ x, y, width, height });
const TILE = 'position:absolute;left:10px;top:50px;width:40px;height:40px;background:#888';

describe('a box', () => {
  test.each([
    ["style.left = '110px'", { did: 'moved', by: { x: 100, y: 0 }, box: box(110, 50, 40, 40) }],
    ["style.width = '90px'", { did: 'resized', by: { x: 50, y: 0 }, box: box(10, 50, 90, 40) }],
    ["style.transform = 'rotateY(180deg)'", { did: 'turned' }],
    ["classList.add('lit')", { did: 'restyled' }],
    ['remove()', { did: 'vanished', box: box(10, 50, 40, 40) }],
  ])('is a change after %s', async (script, fact) => {
    await open(
      `<style>.lit{background:red!important}</style><button onclick="tile.${script}">Go</button><div id=tile style="${TILE}"></div>`,
    );
    expect(await act('click', 'button')).toMatchObject({ verdict: 'changed', seen: [fact] });
  });

  test('that is dragged is told beside the text that changed', async () => {
    await open(`<p id=note></p><div id=tile style="${TILE}"></div><script>
      onpointermove = ({ buttons, x }) => buttons && (tile.style.left = x - 20 + 'px', note.textContent = 'Unsaved')</script>`);
    expect((await act('drag', '#tile', '--by', '200,0')).events).toContain('box "tile" moved by 200,0, to 210,50');
  });

  test("in a frame is placed in the tab's viewport", async () => {
    const inner = browser.site.page(
      `<button onclick="tile.style.left = '110px'">Go</button><div id=tile style="${TILE}"></div>`,
    );
    await open(`<iframe src="${inner}" style="border:0;margin:100px"></iframe>`);
    expect((await act('click', 'button')).seen).toMatchObject([{ box: box(210, 150, 40, 40) }]);
  });

  test('that is added to a drawing is told with its place, and one that is only drawn again is not', async () => {
    await open(`<svg width=300 height=200 style="display:block" id=art><rect width=9 height=9 /></svg>
      <button onclick="art.innerHTML += '<path d=&quot;M20 30L120 80&quot; stroke=red />'">Wire</button>`);
    expect((await act('click', 'button')).events).toEqual(['1 shape appeared: 100×50 at 20,30']);
  });
});

test.each([
  [
    'swells and changes colour under the pointer',
    '<style>button:hover{scale:1.5;background:red} button:focus{translate:20px}</style><button>Go</button>',
  ],
  [
    'gets a class for the focus',
    `<style>.has-focus{background:red}</style><button onfocus="className = 'has-focus'">Go</button>`,
  ],
  ['lifts by script', `<button onmouseenter="style.transform = 'translateY(-2px) scale(1.03)'">Go</button>`],
  ['must be scrolled to', `<p style="height:3000px"></p><button onclick="dataset.at = 1">Go</button>`],
  [
    'stands beside an animated canvas',
    `<canvas id=art></canvas><button>Go</button><script>
    (function draw(time) { art.width = 300; art.getContext('2d').fillText(time, 9, 9); requestAnimationFrame(draw) })()</script>`,
  ],
])('a dead button that %s is still no change', async (_, html) => {
  await open(html);
  expect((await act('click', 'button')).seen).toEqual([]);
});

describe('a canvas', () => {
  const PAINTERS = {
    plain: `const pen = art.getContext('2d'); pen.fillRect(0, 0, 1, 1); paint = () => pen.fillRect(60, 40, 30, 20)`,
    empty: `paint = () => art.getContext('2d').fillRect(60, 40, 30, 20)`,
    'that no script may read': `const pen = art.getContext('2d'), image = new Image(); image.onload = () => pen.drawImage(image, 0, 0);
      image.src = 'OTHER/lab/a?type=image/svg%2Bxml&body=' + encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="5" height="5"/>');
      paint = () => pen.fillRect(60, 40, 30, 20)`,
  };
  const openWith = (script, more = '') =>
    open(
      `<canvas id=art style="display:block;margin:10px" onclick="paint()"></canvas>${more}<script>${script.replace('OTHER', browser.site.otherOrigin)}</script>`,
    );

  test.each(Object.keys(PAINTERS))('that was drawn on says where, and only then: %s', async (kind) => {
    await openWith(PAINTERS[kind]);
    expect(await act('click', '20,20')).toMatchObject({
      verdict: 'changed',
      seen: [{ did: 'painted', box: box(70, 50, 30, 20) }],
    });
    expect((await act('click', '20,20')).verdict).toBe('no-change');
  });

  test.each(['#art', 'button'])('cannot be read for text after a click on %s', async (target) => {
    await openWith(
      `paint = () => art.getContext('2d').fillText('Seat 4', 9, 9)`,
      '<button onclick="paint()">Go</button>',
    );
    const { verdict, checks } = await act('click', target, '--expect-text', 'Seat 4');
    expect([verdict, checks[0].actual]).toEqual([
      'unknown',
      expect.stringContaining('text on a canvas cannot be read'),
    ]);
  });

  test('that the action left alone does not put a missing text in doubt', async () => {
    await openWith(PAINTERS.plain, '<button>Go</button>');
    expect((await act('click', 'button', '--expect-text', 'Seat 4')).verdict).toBe('unmet');
  });
});

test('a selection is a change', async () => {
  await open('<p style="width:fit-content">Harbour</p>');
  expect(await act('dblclick', 'p')).toMatchObject({ verdict: 'changed', seen: [{ text: 'Harbour' }] });
});

test.each([
  ['what the page shows', 'berth 12', 'berth 12'],
  ['an address', 'https://example.test/berths/12', 'https://example.test/berths/12'],
  ['an address without its token', 'https://example.test/?token=k8Zq2LmP0x7Vb3Nn', 'https://example.test/?token=…'],
  ['no text that the page masks', 'hunter-two', undefined],
])('a copy tells %s', async (_, copied, text) => {
  await open(`<p>Your berth 12</p><button onclick="navigator.clipboard.writeText('${copied}')">Copy</button>`);
  expect((await act('click', 'button')).seen).toEqual([{ kind: 'copied', text, length: copied.length }]);
});

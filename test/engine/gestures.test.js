// Points, offsets and the ways of pressing. The truth is what the page's own listeners heard.
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });
const open = (html) => browser.open(`<body style="margin:0"><script>log = []</script>${html}`);
const log = () => browser.truth('log');
const pad = (style = '') =>
  `<canvas id=pad width=500 height=200 style="display:block;${style}" onclick="log.push([event.offsetX, event.offsetY])"></canvas>`;
const crossSite = (html) => browser.site.page(html).replace(browser.site.origin, browser.site.otherOrigin);

describe('a point', () => {
  test('is clicked exactly, and the reply names what lies there', async () => {
    await open(pad());
    expect((await browser.run('click', '450,50')).text).toContain('clicked canvas at 450,50');
    expect(await log()).toEqual([[450, 50]]);
  });

  test('leads into a cross-site frame that is scaled', async () => {
    const inner = crossSite(`<body style="margin:0"><button style="margin:100px;width:80px;height:40px"
      onclick="textContent = 'At ' + event.x + ' ' + event.y">Moor</button>`);
    await open(
      `<iframe src="${inner}" style="border:0;margin:20px;width:400px;height:300px;scale:.5;transform-origin:0 0"></iframe>`,
    );
    const reply = await browser.run('click', '80,80', '--expect-text', 'At 120 120');
    expect(reply).toMatchObject({ verdict: 'verified', text: expect.stringContaining('button "Moor"') });
  });

  test.each([[['click', '30,20']], [['click', '#panel', '--at', '30,20']], [['drag', '30,20', '--by', '2,2']]])(
    'on a risky button needs its approval: %j',
    async (command) => {
      await open(
        `<div id=panel style="height:200px"><button style="width:120px;height:40px" onclick="log.push('gone')">Delete all</button></div>`,
      );
      expect((await browser.run(...command)).exit).toBe(3);
      expect(await log()).toEqual([]);
    },
  );

  test('does not press a button that the pointer itself brings up there', async () => {
    await open(`<style>button{display:none;width:120px;height:40px} div:hover button{display:block}</style>
      <div style="height:60px"><button onclick="log.push('gone')">Delete all</button></div>`);
    expect((await browser.run('click', '30,20')).exit).toBe(3);
    expect(await log()).toEqual([]);
  });

  test.each([
    [['click', '5000,20'], 'outside the viewport'],
    [['click', '#pad', '--at', '600,20'], 'which is 500×200'],
    [['click', 'picture=5,5'], 'no picture has been taken'],
    [['click', '5,5', '--at', '1,1'], 'takes "at" only with an element'],
    [['click', '#pad', '--hold', '20s'], 'would outlast the command'],
    [['drag', '#pad', '9,9', '--by', '1,1'], 'not both'],
    [['drag', '#pad', '--by', 'far'], 'takes DX,DY'],
    [['hover', '#pad', '--with', 'Cntrol'], 'did you mean Control'],
  ])('%j is refused', async (command, words) => {
    await open(pad());
    const { exit, text } = await browser.run(...command);
    expect([exit > 0, await log()]).toEqual([true, []]);
    expect(text).toContain(words);
  });
});

describe('an offset', () => {
  test.each([
    ['far down the page', pad('margin:2000px 0 0 70px')],
    ['in a pane that scrolls', `<div style="width:200px;height:100px;overflow:auto">${pad()}</div>`],
  ])('is reached %s', async (_, html) => {
    await open(html);
    await browser.run('click', '#pad', '--at', '450,180');
    expect(await log()).toEqual([[450, 180]]);
  });

  test('goes to the layer on top, and not through a dialog', async () => {
    await open(`<div style="position:relative"><canvas id=under width=500 height=200></canvas>${pad('position:absolute;top:0')}</div>
      <dialog id=note style="inset:0;margin:0;width:600px;height:300px">Wait</dialog>`);
    await browser.run('click', '#under >> at=40,30');
    await browser.truth('note.showModal()');
    expect((await browser.run('click', '#under >> at=50,30')).text).toContain('is covered by');
    expect(await log()).toEqual([[40, 30]]);
  });
});

describe('a click', () => {
  test('holds keys, and lets them go', async () => {
    await open(`<button onclick="log.push([event.ctrlKey, event.shiftKey])">Row</button>
      <script>onkeydown = onkeyup = ({ type, key }) => log.push(type + key)</script>`);
    await browser.run('click', 'button', '--with', 'Control', '--with', 'Shift');
    await browser.run('click', 'button');
    expect(await log()).toEqual([
      'keydownControl',
      'keydownShift',
      [true, true],
      'keyupShift',
      'keyupControl',
      [false, false],
    ]);
  });

  test('can be long', async () => {
    await open(
      `<button onpointerdown="since = event.timeStamp" onclick="log.push(event.timeStamp - since >= 590)">Arm</button>`,
    );
    await browser.run('click', 'button', '--hold', '600ms');
    expect(await log()).toEqual([true]);
  });

  test('can be multiple, on a button that counts in its label', async () => {
    await open(`<button onclick="textContent = 'Rung ' + log.push(event.detail)">Rung 0</button>`);
    expect((await browser.run('click', 'button', '--times', '3')).text).toContain('"Rung 3"');
    expect(await log()).toEqual([1, 2, 3]);
  });

  test('that is multiple stops when another record takes the place', async () => {
    const row = (name) => `<li>${name} <button onclick="log.push('${name}'); parentNode.remove()">Done</button>`;
    await open(`<ul>${['Mast', 'Keel', 'Boom'].map(row).join('')}</ul>`);
    const reply = await browser.run('click', 'button >> nth=0', '--times', '3');
    expect([reply.verdict, await log()]).toEqual(['unmet', ['Mast']]);
    expect(reply.text).toContain('after 1 click');
  });

  test('waits with the pointer out of the way for a toast that pauses under it', async () => {
    await open(`<button onclick="toast.hidden = false; left = 15; setInterval(() => (toast.hidden ||= !toast.matches(':hover') && !left--), 100)">Keep</button>
      <button onclick="log.push('on')">Onward</button>
      <p id=toast role=status hidden style="position:fixed;inset:0;margin:0;height:80px;background:#ccc">Kept`);
    await browser.run('click', 'text=Keep');
    await browser.run('click', 'text=Onward');
    expect(await log()).toEqual(['on']);
  });

  test.each([
    [
      'an area of an image map',
      `<img width=300 height=100 usemap=#m alt=Deck src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
      <map name=m><area shape=poly coords="200,0,300,0,300,100,280,100,280,20,200,20" href=#it alt=Stern onclick="log.push('hit')">
      <area shape=default href=#rest alt=Rest></map>`,
      'role=link[name="Stern"]',
    ],
    [
      'a level line',
      `<svg width=300 height=60><path d="M10 30H290" stroke=red stroke-width=4 onclick="log.push('hit')"/></svg>`,
      'path',
    ],
    [
      'a curve in a group',
      `<svg width=300 height=300><g onclick="log.push('hit')"><path d="M5 5V290H290" fill=none stroke=red stroke-width=3 /></g></svg>`,
      'g',
    ],
  ])('lands on %s', async (_, html, target) => {
    await open(html);
    await browser.run('click', target);
    expect(await log()).toEqual(['hit']);
  });
});

describe('several targets', () => {
  const FORM = `<input id=a><input id=b><input id=c type=checkbox><input id=d type=checkbox>
    ${[1, 2, 3].map((at) => `<button ${at === 1 ? 'hidden' : ''} onclick="log.push(${at})">Go</button>`).join('')}`;

  test('are acted on in order, and nth= counts those that show', async () => {
    await open(FORM);
    await browser.run('fill', '#a', 'one', '#b', 'two');
    await browser.run('check', '#c', '#d');
    await browser.run('click', 'button >> nth=-1', 'css=button >> nth=0');
    expect(await browser.truth('[a.value, b.value, c.checked, d.checked, log]')).toEqual([
      'one',
      'two',
      true,
      true,
      [3, 2],
    ]);
  });

  test.each([[['click', 'text=Go', 'button']], [['fill', '#a', 'one', 'two', 'three']]])(
    'are not made of a text that lost its quotes: %j',
    async (command) => {
      await open(FORM);
      expect((await browser.run(...command)).exit).toBe(2);
      expect(await browser.truth('[a.value, log]')).toEqual(['', []]);
    },
  );
});

describe('a drag', () => {
  const PEN = `<div style="width:700px;height:400px"><div id=box style="width:40px;height:40px"></div>
    <p id=ghost style="position:absolute;left:300px;top:280px;margin:0;width:40px;height:40px;pointer-events:none">Bay</p></div><script>
    onpointerdown = onpointerup = ({ x, y, shiftKey }) => log.push([x, y, shiftKey]);
    trail = []; onpointermove = ({ x, y, buttons }) => buttons && trail.push(x + ',' + y)</script>`;

  test.each([
    [
      ['100,100', '300,200'],
      [100, 100],
      [300, 200],
    ],
    [
      ['#box', '--by', '120,60'],
      [20, 20],
      [140, 80],
    ],
    [
      ['#box', '--at', '5,6', '--by', '+30,-2'],
      [5, 6],
      [35, 4],
    ],
    [
      ['100,100', '#ghost'],
      [100, 100],
      [320, 300],
    ],
    [
      ['#box', '#ghost >> at=1,2'],
      [20, 20],
      [301, 282],
    ],
  ])('%j starts and ends exactly', async (words, from, to) => {
    await open(PEN);
    await browser.run('drag', ...words);
    expect(await log()).toEqual([
      [...from, false],
      [...to, false],
    ]);
  });

  test('follows a path with a key held, and never strays from it', async () => {
    await open(PEN);
    await browser.run('drag', '100,100', '300,200', '--via', '300,100', '--with', 'Shift');
    const trail = await browser.truth('trail');
    expect(trail).toContain('300,100');
    expect(trail.filter((point) => !/^300,|,100$/.test(point))).toEqual([]);
    expect((await log()).map(([, , shift]) => shift)).toEqual([true, true]);
  });
});

describe('the wheel', () => {
  test('turns at a point, with a key held', async () => {
    await open(
      `${pad()}<script>pad.onwheel = (event) => (event.preventDefault(), log.push([event.x, event.y, event.deltaY, event.ctrlKey]))</script>`,
    );
    await browser.run('scroll', '40,50', '-120', '--with', 'Control');
    expect(await log()).toEqual([[40, 50, -120, true]]);
  });

  test.each([
    ['+2000', 2000],
    ['bottom', 11_800],
  ])('moves a list that has no scrollbar: %s', async (where, top) => {
    await open(
      `<div id=port style="height:200px;overflow:hidden" onwheel="scrollTop += event.deltaY"><div style="height:12000px"></div></div>`,
    );
    expect((await browser.run('scroll', '#port', where)).text).toContain(`now at ${top} of 11800 px`);
    expect(await browser.truth('port.scrollTop')).toBe(top);
  });
});

test('on an emulated phone, a click is a tap and a drag is a swipe', async () => {
  await browser.run('emulate', '--device', 'pixel-9');
  try {
    await open(`<meta name=viewport content="width=device-width"><div id=card style="height:200px;touch-action:none"></div><script>
      card.ontouchstart = card.ontouchend = card.onclick = (event) => log.push(event.type + Math.round((event.changedTouches?.[0] ?? event).clientX))</script>`);
    await browser.run('click', '50,50');
    await browser.run('drag', '200,50', '--by', '-150,0');
    expect(await log()).toEqual(['touchstart50', 'touchend50', 'click50', 'touchstart200', 'touchend50']);
  } finally {
    await browser.run('emulate', '--reset');
  }
});

describe('text', () => {
  const PROSE =
    '<p id=p>The <b>spring</b> tide and the\n neap tide</p><textarea id=t>fair winds</textarea><div id=grid tabindex=0>Grid</div>';

  test.each([
    [['#p', 'spring tide'], 'spring tide'],
    [['#p', 'the neap'], 'the neap'],
    [['#p'], 'The spring tide and the neap tide'],
    [['#t', 'winds'], 'winds'],
  ])('is selected: %j', async (words, selected) => {
    await open(PROSE);
    expect((await browser.run('select-text', ...words)).verdict).toBe('verified');
    expect(await browser.truth('String(getSelection())')).toBe(selected);
  });

  test('that stands twice is not selected', async () => {
    await open(PROSE);
    expect((await browser.run('select-text', '#p', 'tide')).text).toContain('in 2 places');
  });

  test('is copied and pasted with the keys', async () => {
    await open(PROSE);
    await browser.run('select-text', '#p', 'neap');
    expect((await browser.run('press', 'Control+C')).text).toContain('copied "neap"');
    await browser.run('press', 'Control+V', '--on', '#t');
    expect(await browser.truth('t.value')).toBe('fair windsneap');
  });

  test('is pasted into a field, and into a grid that takes it itself', async () => {
    await open(
      `${PROSE}<script>grid.onpaste = (event) => (event.preventDefault(), log.push(event.clipboardData.getData('text')))</script>`,
    );
    await browser.run('paste', '#t', ' ahead');
    await browser.run('paste', '#grid', 'a\tb\n1\t2');
    expect(await browser.truth('[t.value, log]')).toEqual(['fair winds ahead', ['a\tb\n1\t2']]);
  });
});

test("a click that one of Chrome's own prompts swallows is not called delivered, and a reload gets past the prompt", async () => {
  const url =
    browser.site.page(`<button onclick="navigator.credentials.get({ publicKey: { challenge: new Uint8Array(32) } })">Passkey</button>
    <button onclick="fetch('/lab/keep', { method: 'POST' })">Keep</button>`);
  await browser.visit(url.replace('127.0.0.1', 'localhost'));
  await browser.run('click', 'text=Passkey');
  // The prompt opens a moment later, and until then clicks arrive.
  let arrived = 0;
  let reply = await browser.run('click', 'text=Keep');
  for (; reply.exit === 0 && arrived < 50; arrived++) reply = await browser.run('click', 'text=Keep');
  expect(reply).toMatchObject({ verdict: 'unmet', text: expect.stringContaining('never reached the page') });
  expect(browser.writesTo('/lab/keep')).toHaveLength(arrived);
  await browser.run('reload');
  await browser.run('click', 'text=Keep');
  expect(browser.writesTo('/lab/keep')).toHaveLength(arrived + 1);
});

test.each([
  [
    'a frame that it closes',
    () => `<iframe src="${browser.site.page('<button onclick="frameElement.remove()">Close</button>')}"></iframe>`,
    [['click', 'button']],
  ],
  [
    "a select's own list",
    () => '<select><option>Oban<option>Wick</select>',
    [
      ['click', 'select'],
      ['press', 'ArrowDown'],
      ['press', 'Enter'],
    ],
  ],
])('input that goes to %s is not taken for swallowed', async (_, html, commands) => {
  await open(html());
  for (const command of commands) expect((await browser.run(...command)).exit).toBe(0);
});

import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });
const LOG = '<script>log = []; addEventListener("click", (e) => log.push(e.isTrusted && e.target.id), true)</script>';
const open = (html) => browser.open(`${LOG}${html}`);
const log = () => browser.truth('log');

const GO = '<button id=go>Go</button>';
const gap = (height) => `<div style="height:${height}"></div>`;
const bar = (style) => `<div id=bar style="left:0;right:0;background:gray;z-index:1;${style}">Bar</div>`;
const animated = (frames, timing) =>
  `<style>@keyframes a{${frames}} #go{margin:90px;animation:a ${timing}}</style>${GO}`;

describe('a click lands once on a target', () => {
  test.each([
    ['under a sticky header', `${bar('position:sticky;top:0;height:90px')}${GO}${gap('300vh')}`, 'scrollTo(0, 70)'],
    ['under a fixed footer', `${gap('92vh')}${GO}${gap('300vh')}${bar('position:fixed;bottom:0;height:20vh')}`],
    ['past a header over the middle', `${bar('position:fixed;top:0;height:60vh')}${gap('200vh')}${GO}${gap('200vh')}`],
    [
      'in a smooth box far down a smooth page',
      `<style>*{scroll-behavior:smooth}</style>${gap('5000px')}
       <div style="height:200px;overflow:auto">${gap('4000px')}${GO}${gap('900px')}</div>${gap('900px')}`,
    ],
    [
      'beside a sticky column',
      `<div style="display:flex;width:400px;overflow:auto">${bar('position:sticky;flex:0 0 250px')}
       <div style="flex:none;padding:0 900px">${GO}</div></div>`,
    ],
    ['that pulses for ever', animated('to{transform:scale(1.3)}', '.3s infinite alternate')],
    ['that drifts for ever', animated('to{transform:translateX(30px)}', '2s infinite alternate linear')],
    ['that slides in', GO, `void go.animate({ transform: ['translateX(-900px)', 'none'] }, 900)`],
    ['that is rotated', `<div style="width:80px;margin:150px;transform:rotate(40deg) scale(.6)">${GO}</div>`],
    [
      'that wraps',
      '<p style="width:20ch;font:16px/3 monospace">aaaaaaaaaaaaaaa <a id=go href=#>bbb ccc</a> ddddddddddd</p>',
    ],
    ['that is taller than the viewport', '<button id=go style="height:400vh">Go</button>'],
    [
      'with a badge over its centre',
      '<button id=go style="width:200px;height:60px">Go</button><b style="position:absolute;left:88px;top:20px;padding:12px">New</b>',
    ],
    ['under a layer that ignores the pointer', `${GO}<div style="position:fixed;inset:0;pointer-events:none"></div>`],
    ['once its cover has gone', GO + bar('position:fixed;inset:0'), 'setTimeout(() => bar.remove(), 500)'],
    ['once it is enabled', '<button id=go disabled>Go</button>', 'setTimeout(() => (go.disabled = false), 500)'],
  ])('%s', async (_, html, script = '') => {
    await open(html);
    await browser.truth(script);
    const reply = await browser.run('click', '#go');
    expect(await log(), reply.text).toEqual(['go']);
    expect(reply.exit).toBe(0);
  });
});

describe('a click never lands on something else', () => {
  test('when the scroll itself recycles the row', async () => {
    const rows = ['Tern', 'Skua'].map((name) => `<li><span>${name}</span> <button id=${name}>Pick</button>`).join('');
    const page = await open(`${gap('300vh')}<ul>${rows}</ul><script>
      onscroll = () => document.querySelectorAll('li').forEach((row, at) => {
        row.firstChild.textContent = row.lastChild.id = ['Auk', 'Gull'][at];
      });
    </script>`);
    expect((await browser.run('click', page.ref('Pick'), '--timeout', '2s')).verdict).toBe('blocked');
    expect(await log()).toEqual([]);
  });

  test.each([
    ['replaces the target', `go.outerHTML = '<button id=other>Quit</button>'`],
    ['rewrites the target', `go.textContent = 'Quit'`],
    [
      'covers the target',
      `document.body.insertAdjacentHTML('beforeend', '<div style="position:fixed;inset:0"></div>')`,
    ],
  ])('when hovering %s', async (_, swap) => {
    const page = await open(`${gap('130px')}${GO}<script>go.onpointerover = () => { ${swap} }</script>`);
    const reply = await browser.run('click', page.ref('"Go"'), '--timeout', '2s');
    expect(await log(), reply.text).toEqual([]);
    expect(reply.verdict).toBe('blocked');
  });
});

describe('a covered target', () => {
  const exit = '<button id=exit onclick="wall.remove()">No thanks</button>';
  test.each([
    [
      'a consent wall',
      `<div id=wall role=dialog aria-label="Our cookies" style="position:fixed;inset:0;padding:8px"><button>Agree</button>${exit}</div>`,
    ],
    ['a modal dialog', `<dialog id=wall><h2>Our cookies</h2>${exit}</dialog><script>wall.showModal()</script>`],
    [
      'a backdrop beside its panel',
      `<div id=wall><div style="position:fixed;inset:0;background:#0008"></div>
       <div style="position:fixed;top:40%;left:40%;background:white"><h2>Our cookies</h2>${exit}</div></div>`,
    ],
  ])('names %s and the refs that close it, and presses nothing', async (_, wall) => {
    await open(GO + wall);
    const reply = await browser.run('click', '#go', '--timeout', '2s');
    expect(reply).toMatchObject({
      verdict: 'blocked',
      exit: 1,
      text: expect.stringMatching(/covered[\s\S]*Our cookies/),
    });
    expect(await log()).toEqual([]);
    await browser.run('click', reply.ref('button "No thanks"'));
    await browser.run('click', '#go');
    expect(await log()).toEqual(['exit', 'go']);
  });
});

describe('reading, filling and clicking work', () => {
  const FORM = '<label>Boat <input id=boat></label><button id=go>Name it</button><p id=out></p>';
  const SCRIPT = `const later = setTimeout; go.onclick = () => later(() => (out.textContent = 'Named ' + boat.value), 200);`;

  async function nameBoat(page) {
    expect((await browser.run('fill', page.ref('textbox "Boat"'), 'Tern')).verdict).toBe('verified');
    expect((await browser.run('click', 'text=Name it', '--expect-text', 'Named Tern')).verdict).toBe('verified');
    expect(await browser.truth('out.textContent')).toBe('Named Tern');
  }

  test('under a strict content security policy', async () => {
    const policy = "default-src 'none'; script-src 'nonce-n'; require-trusted-types-for 'script'; trusted-types 'none'";
    const headers = { 'Content-Security-Policy': policy };
    await nameBoat(await browser.open(`${FORM}<script nonce=n>${SCRIPT}</script>`, { headers }));
  });

  test('on a page that overwrites built-ins', async () => {
    const page = await browser.open(`${FORM}<script>${SCRIPT}
      const broken = () => { throw new Error('overwritten'); };
      Element.prototype.getBoundingClientRect = Document.prototype.querySelectorAll = broken;
      Document.prototype.elementFromPoint = EventTarget.prototype.addEventListener = broken;
      Array.prototype.map = Array.prototype.push = Array.from = JSON.stringify = Object.keys = broken;
      Map = Set = Promise = MutationObserver = getComputedStyle = requestAnimationFrame = setTimeout = broken;
    </script>`);
    await nameBoat(page);
  });

  test('in a form whose fields shadow its properties', async () => {
    const names = ['children', 'childNodes', 'parentNode', 'parentElement', 'matches', 'getAttribute', 'localName'];
    const fields = names.map((name) => `<input type=hidden name=${name}>`).join('');
    await nameBoat(
      await browser.open(`<form onsubmit="return false">${fields}${FORM}</form><script>${SCRIPT}</script>`),
    );
  });
});

import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const BUDGET = 4000;
const open = (html) => browser.open(html);
const read = (...argv) => browser.run(...argv, '--timeout', '40s');
const repeat = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join('');
const foldsIn = (text) => [...text.matchAll(/^ *more .*\[ref=(e\d+)\]/gm)].map(([, ref]) => `@${ref}`);
const tokensIn = ({ text }) => encode(text).length;

const prose = (n) => `Entry ${n}: the ferry left at dawn, and its unhurried passengers watched the estuary widen. `;
const code = (n) => `if (!xs[${n}]?.ptr_${n}) { cb({ k: 0x${(n * 7919).toString(16)}, fn: (a, b) => a % b }); }\n`;
const chinese = (n) => `第${n}段：渡轮在黎明时分缓缓驶离码头，旅客们倚着栏杆眺望逐渐开阔的河口，鸥鹭翱翔。`;
const hash = (n) => btoa(String.fromCharCode(...Array.from({ length: 30 }, (_, at) => (n * 131 + at ** 3 * 17) % 256)));
const index = (count) => `<ul>${repeat(count, (n) => `<li><a href="#${n}">Berth ${n}</a>`)}</ul>`;

describe('a default snapshot', () => {
  test.each([
    ['long prose', repeat(60, (n) => `<h2>Part ${n}</h2>${repeat(8, (m) => `<p>${prose(m).repeat(3)}`)}`)],
    ['an index of 5,000 links', index(5000)],
    ['code', `<pre>${repeat(1500, code)}</pre>`],
    ['Chinese text', repeat(800, (n) => `<p>${chinese(n)}`)],
    ['one huge text node', `<p>${repeat(5000, prose)}`],
    ['hashes', repeat(800, (n) => `<p>${hash(n)}`)],
    ['emoji', repeat(600, (n) => `<p>${n} 🦭🪼🛟🧭🪸🦞`)],
    [
      'a table',
      `<table>${repeat(800, (n) => `<tr><td>${n}<td>$${n}.50<td>2031-03-14<td><button>Edit</button>`)}</table>`,
    ],
  ])('of %s is within the budget, and states the cut', async (_, html) => {
    const opened = await open(`${html}<p>The last word`);
    const reply = await read('snapshot');
    expect(tokensIn(reply)).toBeLessThanOrEqual(BUDGET);
    expect(tokensIn(opened)).toBeLessThanOrEqual(BUDGET);
    expect(tokensIn(reply)).toBeGreaterThan(BUDGET / 4);
    expect(reply.text).toMatch(/\d+ lines folded/);
    expect((await read('find', 'the last word')).text).toContain('The last word');
  });

  test('shares the budget between frames', async () => {
    const frame = browser.site.page(index(600));
    await open(repeat(4, () => `<iframe src="${frame}"></iframe>`) + index(600));
    expect(tokensIn(await read('snapshot'))).toBeLessThanOrEqual(BUDGET);
  });

  test('puts dialogs and the viewport first', async () => {
    await open(`${index(2000)}<div role=dialog aria-label=Notice style="position:fixed;top:0;right:0"><button>Noted`);
    await browser.truth(`document.links[1200].scrollIntoView()`);
    const { text } = await read('snapshot');
    expect(text).toContain('button "Noted"');
    expect(text).toContain('link "Berth 1205"');
  });

  test('shows the part of a huge text node that is in the viewport', async () => {
    await open(`<pre>${repeat(3000, (n) => `${prose(n)}\n`)}</pre>`);
    await browser.truth('scrollTo(0, document.body.scrollHeight)');
    expect((await read('snapshot')).text.includes('Entry 2995:')).toBe(true);
  });
});

describe('what is folded', () => {
  async function unfold(...target) {
    const reply = await read('snapshot', ...target);
    expect(reply.exit, reply.text).toBe(0);
    expect(tokensIn(reply)).toBeLessThanOrEqual(BUDGET);
    let text = reply.text.replace(/^ *more .*/gm, '');
    for (const fold of foldsIn(reply.text)) text += await unfold(fold);
    return text;
  }

  test.each([
    ['links', repeat(1200, (n) => `<p><a href=#>m${n}x</a>`)],
    ['one text node', `<p>${repeat(1200, (n) => `m${n}x ${prose(n)}`)}`],
    ['two text nodes', repeat(1200, (n) => `${n % 600 ? '' : '<p>'}m${n}x ${prose(n)}`)],
  ])('opens through the outline, each line once: %s', async (_, html) => {
    await open(html);
    const marks = (await unfold()).match(/\bm\d+x/g);
    expect([new Set(marks).size, marks.length]).toEqual([1200, 1200]);
  });

  test('is searched by find, whose refs act, and is all there with --all', async () => {
    await open(index(5000));
    await read('click', (await read('find', 'Berth 4321')).ref('link "Berth 4321"'));
    expect(await browser.truth('location.hash')).toBe('#4321');
    const many = await read('find', 'Berth');
    expect(many.text).toMatch(/and \d+ more/);
    expect(tokensIn(many)).toBeLessThan(BUDGET);
    const { text } = await read('snapshot', '--all');
    expect(text.match(/link "Berth \d+"/g)).toHaveLength(5000);
    expect(text).not.toContain('folded');
  });

  test('can be read by target, and cannot be clicked', async () => {
    const page = await open(`${index(1500)}<footer><p>Harbour office</p><button>Call</button></footer>`);
    const { text } = await read('snapshot', 'footer');
    expect(text).toMatch(/Harbour office[\s\S]*button "Call" \[ref=/);
    expect(text).not.toContain('Berth');
    expect((await browser.run('click', foldsIn(page.text)[0])).verdict).toBe('blocked');
  });
});

// The tab crashes on 10,000 nested blocks, so these levels have no boxes of their own.
test('nesting 10,000 deep overflows no stack', async () => {
  await open(`<div id=root></div><script>
    let inner = Object.assign(document.createElement('button'), { textContent: 'Bottom', onclick: () => (hit = true) });
    for (let level = 0; level < 10000; level++) {
      const outer = document.createElement('div');
      outer.style.display = 'contents';
      outer.append(inner);
      inner = outer;
    }
    root.append(inner);
  </script>`);
  await read('click', (await read('snapshot')).ref('button "Bottom"'));
  expect(await browser.truth('hit')).toBe(true);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });
const json = async (...argv) => JSON.parse((await browser.run('text', ...argv, '--json', '--timeout', '30s')).text);
const textOf = async (html, ...argv) => {
  await browser.open(html);
  return (await json(...argv)).text;
};
const PROSE = 'The tide came in over the flats at dawn, and by noon the whole estuary was one sheet of grey water.';
const LINKS = '<a href="/a">Home</a> <a href="/b">Shop</a> <a href="/c">About</a>';

test.each([
  ['headings', '<h1>One</h1><p>a<br>b</p><div role=heading aria-level=3>Three</div>', '# One\n\na\nb\n\n### Three'],
  ['emphasis', '<p>a <b>bold </b>and <em>so<code>x*y</code></em>.</p>', 'a **bold** and *so`x*y`*.'],
  [
    'links',
    '<p>See <a href="/x(1)">this</a>, <a href="javascript:0">that</a></p>',
    'See [this](ORIGIN/x%281%29), that',
  ],
  ['a linked card', '<a href="/x"><h2>Title</h2><p>More</p></a>', '## [Title](ORIGIN/x)\n\nMore'],
  ['lists', '<ol start=3><li>a<ul><li>b<li>c</ul><li>d</ol><p>e', '3. a\n   - b\n   - c\n4. d\n\ne'],
  ['quotes', '<blockquote><p>a<p>b</blockquote>', '> a\n>\n> b'],
  [
    'code',
    '<pre><code class=language-js><b>if</b> <i>a</i>\n\n\n    ```<span style="opacity:0">no</span></code></pre>',
    '````js\nif a\n\n\n    ```\n````',
  ],
  ['tables', '<table><tr><th>A<th>B<tr><td>1|2<td><b>3</b></table>', '| A | B |\n| --- | --- |\n| 1\\|2 | **3** |'],
  ['a table for layout', '<table><tr><td><h2>A</h2><p>b<td>c</table>', '## A\n\nb\n\nc'],
  ['images', '<p>a <img alt="A cat" src="/c.png"><img alt="" src="/d.png"> b', 'a ![A cat](ORIGIN/c.png) b'],
  ['fields', '<p><input value=Ada> <input type=password value=hunter2> <input type=checkbox checked> ok', 'Ada [x] ok'],
  ['a field that starts a line', '<div>a</div><div><label><input type=radio> b</label></div>', 'a\n\n[ ] b'],
  ['text that looks like markup', '<p># not *a* heading, 2 * 3</p>', '\\# not \\*a\\* heading, 2 * 3'],
  ['terminal escapes', '<p id=p></p><script>p.append("a\\x1b[2J\\0 1\\0")</script>', 'a\ufffd[2J 1'],
  [
    'only what shows',
    '<p>a <span hidden>1</span><span style="opacity:0">2</span><span style="color:#fff">3</span> b<details><summary>c</summary>4</details>',
    'a b\n\nc',
  ],
  [
    'a closed shadow root',
    '<x-y><template shadowrootmode=closed><h2>In <slot></slot></h2></template>side</x-y>',
    '## In side',
  ],
])('writes %s', async (_, html, markdown) => {
  expect(await textOf(html)).toBe(markdown.replaceAll('ORIGIN', browser.site.origin));
});

const BANNER = '<div style="position:fixed;bottom:0">We use cookies. <button>Accept</button></div>';
const STORY = `<h1>Tides</h1><p>${PROSE}</p><p>${PROSE}</p>`;

test.each([
  ['landmarks', `<header>Site<nav>${LINKS}</nav></header><main>${STORY}</main><aside>Ad</aside><footer>Legal</footer>`],
  ['a main', `<div>Offer</div><main>${STORY}</main>`],
  [
    'names',
    `<div id=header>${LINKS}</div><div class=with-sidebar><div>${STORY}</div><div class=sidebar>Ad</div></div><div id=footer>Legal</div>`,
  ],
  ['nothing', `<div>${LINKS}</div><div>${STORY}</div><div>${LINKS}</div><div>© Acme</div>`],
])('finds the content of a page that marks it with %s', async (_, html) => {
  expect(await textOf(BANNER + html)).toBe(`# Tides\n\n${PROSE}\n\n${PROSE}`);
  expect((await json('body')).text).toContain('We use cookies');
});

test.each([
  `<header><h1>KEEP</h1><nav>${LINKS}</nav></header><p>${PROSE}`,
  `<article><header>KEEP</header><p>${PROSE}</article>`,
  `<main><p>${PROSE}<aside>KEEP this note</aside></main>`,
  `<main>Loading</main><div>KEEP ${PROSE}</div>`,
  `<main>${PROSE}</main><dialog open>KEEP</dialog>`,
  `<h1>Lunch</h1><div class=menu>KEEP soup</div><p>${PROSE}`,
  `<div class=sidebar>KEEP ${PROSE}</div><p>Short`,
  `<p>${PROSE}</p><h2>Files</h2><ul><li><a href=a>KEEP</a><li><a href=b>b</a><li><a href=c>c</a></ul>`,
  `<p>${PROSE}</p><div class=cookie-recipe><p>KEEP the cookies, and allow them to cool.</p></div>`,
  '<nav><a href=a>KEEP</a></nav>',
])('keeps what may be content: %s', async (html) => {
  expect(await textOf(html)).toContain('KEEP');
});

test('includes frames, across sites too', async () => {
  await browser.visit('/frames');
  expect((await json()).text).toMatch(/Same origin.*Add note.*Another site.*Track parcel.*Apply voucher/s);
  expect((await json('body')).text).toMatch(/Practice Office.*Apply voucher/s);
});

test('reads one element, and refuses a hidden one', async () => {
  expect(await textOf('<p>a</p><nav id=n><p>b</p></nav><p id=h hidden>c', '#n')).toBe('b');
  expect(await browser.run('text', '#h', '--timeout', '3s')).toMatchObject({
    exit: 1,
    text: expect.stringContaining('is hidden'),
  });
});

test('survives deep nesting', async () => {
  const script =
    'let at = document.body; for (let i = 0; i < 1000; i++) at = at.appendChild(document.createElement("div"))';
  expect(await textOf(`<body><script>${script}; at.append("deep")</script>`)).toBe('deep');
});

test('the parts of a long text add up to the saved file', async () => {
  await browser.open(Array.from({ length: 450 }, (_, at) => `<p>${at} ${PROSE}</p>`).join(''));
  expect((await browser.run('text')).text).toMatch(/cut at (\d+) of \d+ characters; go on with --offset \1/);
  let whole = '';
  for (let offset = 0; offset !== undefined; ) {
    const { text, nextOffset } = await json('--offset', String(offset));
    expect(text.length).toBeLessThanOrEqual(20_000);
    whole += text;
    offset = nextOffset;
  }
  await browser.run('text', '--output', 'all.md');
  expect(readFileSync(join(browser.folder, 'all.md'), 'utf8')).toBe(`${whole}\n`);
  expect(whole).toContain(`449 ${PROSE}`);
  expect((await browser.run('text', '--offset', '999999')).exit).toBe(1);
  expect((await browser.run('text', '--offset', '1', '--output', 'x')).exit).toBe(2);
});

test.each([['text'], ['extract'], ['html'], ['element', 'p'], ['pdf']])(
  '%s answers with no page, and under a dialog',
  async (...argv) => {
    await browser.freshTab();
    expect((await browser.run(...argv)).text).toContain('no page is open');
    await browser.open('<button onclick="confirm(`Sure?`)">Ask</button>');
    await browser.run('click', 'button');
    expect((await browser.run(...argv)).text).toContain('a confirm dialog');
  },
);

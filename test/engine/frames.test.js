import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const same = (html) => browser.site.page(html);
const cross = (html) => same(html).replace(browser.site.origin, browser.site.otherOrigin);
const frame = (url, attributes = '') => `<iframe src="${url}" width=500 height=300 ${attributes}></iframe>`;
const gap = (height) => `<div style="height:${height}px"></div>`;
const button = (name) => `<button onclick="fetch('/lab/hit', { method: 'POST', body: '${name}' })">${name}</button>`;
const expectHits = (...names) =>
  expect.poll(() => browser.writesTo('/lab/hit').map(({ body }) => body), { timeout: 10_000 }).toEqual(names);

async function open(html, awaited = 'text=Go') {
  await browser.open(html);
  expect(await browser.run('wait', awaited, '--timeout', '30s')).toMatchObject({ exit: 0 });
  return browser.run('snapshot');
}

test('a form in a frame in a cross-site frame is shown in place, filled and submitted', async () => {
  const form =
    same(`<form method=post action="/lab/hit?type=text/html&body=Granted"><label>Berth <input name=berth></label>
    <button>Go</button></form>`);
  const page = await open(`<p>Before</p>${frame(cross(`<p>Middle</p>${frame(form)}`))}<p>After</p>`);
  expect(page.text).toMatch(
    /Before.*\niframe.*\n {2}text "Middle"\n {2}iframe[\s\S]*\n {4,}textbox "Berth"[\s\S]*\ntext "After"/,
  );
  expect((await browser.run('fill', page.ref('Berth'), 'B7')).verdict).toBe('verified');
  expect((await browser.run('click', page.ref('"Go"'), '--expect-text', 'Granted')).verdict).toBe('verified');
  await expectHits('berth=B7');
});

describe.each([
  ['same-origin', same],
  ['cross-site', cross],
])('a click lands in a %s frame', (_, serve) => {
  const crowd = `<div style="margin:120px 0 0 200px">${button('Left')}${button('Go')}${button('Right')}</div>`;
  test.each([
    ['with a border and padding', () => frame(serve(crowd), 'style="border:30px solid;padding:40px"')],
    ['that is scaled', () => frame(serve(crowd), 'style="transform:scale(.5)"')],
    ['that is rotated', () => frame(serve(crowd), 'style="margin:100px;transform:rotate(30deg)"')],
    ['that is zoomed', () => frame(serve(crowd), 'style="zoom:1.5"')],
    ['that must scroll, far down the page', () => gap(3000) + frame(serve(gap(2000) + crowd + gap(500))) + gap(900)],
    ['inside a scaled frame', () => frame(cross(gap(600) + frame(serve(crowd))), 'style="scale:.7"')],
  ])('%s', async (_, html) => {
    await open(html());
    expect(await browser.run('click', 'text=Go')).toMatchObject({ exit: 0 });
    await expectHits('Go');
  });
});

test('a target is ambiguous across frames, and >> picks the frame', async () => {
  await open(`<button>Go</button>${frame(cross(button('Go')), 'id=inner')}`, '#inner >> text=Go');
  expect(await browser.run('click', 'text=Go')).toMatchObject({ verdict: 'blocked' });
  await browser.run('click', '#inner >> text=Go');
  await expectHits('Go');
});

test('a cover in the outer page blocks a click in a frame', async () => {
  await open(
    `${frame(cross(button('Go')))}<div role=dialog aria-label=Survey style="position:fixed;inset:0">Hello</div>`,
  );
  const reply = await browser.run('click', 'text=Go', '--timeout', '2s');
  expect(reply).toMatchObject({ verdict: 'blocked', text: expect.stringMatching(/covered.*Survey/) });
  await expectHits();
});

test('a ref into a frame that has navigated is stale', async () => {
  const page = await open(frame(cross(button('Go')), 'id=inner'));
  await browser.truth(`new Promise((done) => { inner.onload = () => done(); inner.src = '${cross(button('Go'))}'; })`);
  expect(await browser.run('click', page.ref('"Go"'))).toMatchObject({ verdict: 'blocked' });
  await expectHits();
});

test('srcdoc and sandboxed frames are read, hidden ones are not, and one that never loads holds nothing up', async () => {
  const { text } = await open(`${frame(same('Decoy'), 'hidden')}${frame(same('Decoy'), 'style="opacity:0"')}
    <iframe srcdoc="<p>Inline</p>"></iframe>${frame('/lab/hang')}${frame(same('<p>Go</p>'), 'sandbox')}`);
  expect(text).toContain('Inline');
  expect(text).not.toContain('Decoy');
});

test('what follows a request is awaited, though the request ends while a busy frame holds up the answer', async () => {
  const busy = `<p>Advert</p><script>
    onmessage = () => { for (const end = Date.now() + 500; Date.now() < end; ); }
  </script>`;
  await browser.open(`<button id="go">Go</button><p id="out"></p>${frame(cross(busy))}<script>
    go.onmousedown = () => frames[0].postMessage('', '*');
    go.onclick = async () => {
      await fetch('/lab/search?delay=200');
      setTimeout(() => out.append('Arrived'), 900);
    };
  </script>`);
  expect((await browser.run('click', '#go')).text).toMatch(/^\+ .*Arrived/m);
});

test('a same-origin frame is read although its root and its controls have listeners', async () => {
  const inner = browser.site.page(`<body contenteditable aria-label="Pad">Draft</body>
    <script>for (const each of [document.documentElement, document.body]) each.addEventListener('click', () => {})</script>`);
  await browser.open('<h1>Notes</h1><iframe hidden></iframe>');
  await browser.truth(
    `new Promise((resolve) => Object.assign(document.querySelector('iframe'), { src: '${inner}', onload: () => resolve() }))`,
  );
  await browser.run('snapshot');
  await browser.truth(`document.querySelector('iframe').hidden = false`);
  expect((await browser.run('snapshot')).text).toMatch(/textbox "Pad".*Draft/);
});

test("keys for a frame's body that cannot take the focus do not go to the field that has it", async () => {
  await browser.open(`<input id="chat" autofocus><iframe srcdoc="<body id=pad>Locked</body>"></iframe>`);
  await browser.run('click', '#chat');
  await browser.run('type', '#pad', 'late');
  expect(await browser.truth('chat.value')).toBe('');
});

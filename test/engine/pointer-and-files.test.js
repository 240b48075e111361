import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const open = (html) => browser.open(`<script>log = []</script>${html}`);
const log = () => browser.truth('log');
const expectLog = (...entries) => expect.poll(log, { timeout: 10_000 }).toEqual(entries);

describe('a click', () => {
  test('that the server silently refuses is unmet, and is not repeated', async () => {
    await open(`<button onclick="fetch('/lab/keep?status=403', { method: 'POST' })">Keep</button>`);
    const reply = await browser.run('click', 'button', '--expect-text', 'Kept');
    expect(reply).toMatchObject({ verdict: 'unmet', text: expect.stringContaining('403') });
    expect(browser.writesTo('/lab/keep')).toHaveLength(1);
  });

  test('that raises a question returns with it, and leaves the answer to the caller', async () => {
    await open(`<button onclick="log.push(confirm('Leave the harbour?'))">Sail</button>`);
    const reply = await browser.run('click', 'button', '--yes');
    expect(reply).toMatchObject({ verdict: 'changed', text: expect.stringContaining('Leave the harbour?') });
    await browser.run('dialog', 'accept');
    await expectLog(true);
  });

  test('follows routes within one document, as do open and back', async () => {
    await open(`<a href=#fares>Prices</a><p id=view></p>
      <script>onhashchange = () => log.push(view.textContent = 'View ' + location.hash)</script>`);
    await browser.visit(`${await browser.truth('location.href')}#times`);
    expect((await browser.run('click', 'a', '--expect-text', 'View #fares')).verdict).toBe('verified');
    expect((await browser.run('back')).exit).toBe(0);
    await expectLog('View #times', 'View #fares', 'View #times');
  });

  test('can be double', async () => {
    await open(`<p onclick="log.push('click')" ondblclick="log.push('double')">Cell</p>`);
    await browser.run('dblclick', 'p');
    await expectLog('click', 'click', 'double');
  });
});

test('hover keeps two levels of a CSS menu open across snapshots', async () => {
  await open(`<style>li{width:90px;position:relative} li ul{display:none;position:absolute;left:100%;top:0;padding:0}
    li:hover>ul{display:block}</style><ul><li><button>Routes</button><ul><li><a href=#coast>Coast</a>
    <li><button>Isles</button><ul><li><a href=#mull>Mull</a><li><a href=#skye>Skye</a></ul></ul></ul>`);
  const first = await browser.run('hover', 'text=Routes');
  await browser.run('hover', first.ref('Isles'));
  await browser.run('click', (await browser.run('snapshot')).ref('Skye'));
  expect(await browser.truth('location.hash')).toBe('#skye');
});

describe('drag', () => {
  const POINTER = `let moves;
    crate.onpointerdown = () => (moves = 0);
    onpointermove = (event) => event.buttons && moves++;
    onpointerup = (event) => moves > 2 && log.push(document.elementFromPoint(event.x, event.y).id);`;
  const HTML5 = `crate.draggable = true;
    crate.ondragstart = (event) => event.dataTransfer.setData('text/plain', 'ho');
    hold.ondragover = (event) => event.preventDefault();
    hold.ondrop = (event) => log.push(event.dataTransfer.getData('text/plain') + 'ld');`;

  test.each([
    ['pointer events that need travel', POINTER, 60],
    ['pointer events, to a place out of view', POINTER, 2000],
    ['HTML5 events', HTML5, 60],
    ['HTML5 events, to a place out of view', HTML5, 2000],
  ])('works by %s', async (_, script, distance) => {
    await open(`<body style="user-select:none"><div id=crate>Crate</div>
      <div id=hold style="margin-top:${distance}px;height:60px">Hold</div><script>${script}</script>`);
    expect(await browser.run('drag', '#crate', '#hold')).toMatchObject({ exit: 0 });
    await expectLog('hold');
  });

  test('to a missing place presses nothing', async () => {
    await open('<p onpointerdown="log.push(1)">Crate</p>');
    expect((await browser.run('drag', 'p', '#nowhere', '--timeout', '2s')).verdict).toBe('blocked');
    await expectLog();
  });
});

describe('upload', () => {
  const TAKE = `<p id=out></p><script>take = async ([...files]) => {
    for (const file of files) { out.append(file.name + ' '); log.push(file.name + ':' + await file.text()); }
  }</script>`;
  const field = (attributes = '') => `<input type=file ${attributes} onchange="take(files)">`;
  beforeEach(() => {
    for (const name of ['a', 'b']) writeFileSync(join(browser.folder, `${name}.txt`), name.toUpperCase());
  });

  test.each([
    ['an input', field('id=to')],
    ['the label of a hidden input', `<label id=to>Attach${field('hidden')}</label>`],
    [
      'a button with no input in the page',
      `<button id=to onclick="Object.assign(document.createElement('input'), { type: 'file', onchange: (e) => take(e.target.files) }).click()">Attach</button>`,
    ],
    [
      'a drop zone',
      '<div id=to ondragover="return false" ondrop="take(event.dataTransfer.files); return false">Drop</div>',
    ],
  ])('gives a file to %s', async (_, html) => {
    await open(html + TAKE);
    expect(await browser.run('upload', '#to', 'a.txt')).toMatchObject({ verdict: 'verified' });
    await expectLog('a.txt:A');
  });

  test('gives several files only to an input that takes them, and no file that is missing', async () => {
    await open(field('id=one') + field('id=many multiple') + TAKE);
    expect((await browser.run('upload', '#one', 'a.txt', 'b.txt')).exit).not.toBe(0);
    expect((await browser.run('upload', '#one', 'absent.txt')).text).toContain('absent.txt');
    expect((await browser.run('upload', '#many', 'a.txt', 'b.txt')).verdict).toBe('verified');
    await expectLog('a.txt:A', 'b.txt:B');
  });
});

test('download saves a file that comes late and without a sign, asking once', async () => {
  await open(
    `<button onclick="setTimeout(() => (location = '/lab/file?attachment=t.csv&body=tide,4'), 1100)">Export</button>`,
  );
  expect(await browser.run('download', 'button', '--output', 'tides.csv')).toMatchObject({ exit: 0 });
  expect(readFileSync(join(browser.folder, 'tides.csv'), 'utf8')).toBe('tide,4');
  expect(browser.site.requests.filter(({ path }) => path === '/lab/file')).toHaveLength(1);
});

describe('scroll', () => {
  const TALL = '<div style="height:4000px;width:3000px">Top</div><p id=end>End</p>';
  const area = (style) => `<div id=area style="overflow:auto;${style}">${TALL}</div>`;

  test.each([
    ['a smooth page', `<style>html{scroll-behavior:smooth}</style>${TALL}`, [], 'document.documentElement'],
    ['an inner area', area('height:200px') + TALL, ['#area'], 'area'],
    ['the main area of a page that itself does not scroll', area('position:fixed;inset:0'), [], 'area'],
  ])('moves %s', async (_, html, target, scroller) => {
    await open(html);
    const after = async (where, measure = 'scrollTop') => {
      expect(await browser.run('scroll', ...target, where)).toMatchObject({ verdict: 'changed' });
      return browser.truth(`${scroller}.${measure}`);
    };
    expect(await after('800')).toBe(800);
    expect(await after('+200')).toBe(1000);
    expect(await after('up')).toBeLessThan(1000);
    expect(await after('bottom')).toBeGreaterThan(3000);
    expect((await browser.run('scroll', ...target, 'down')).verdict).toBe('no-change');
    expect(await after('right', 'scrollLeft')).toBeGreaterThan(0);
    if (target.length > 0) expect(await browser.truth('scrollY')).toBe(0);
  });

  test('brings an element into view, and reports what that loads', async () => {
    await open(`${TALL}<script>new IntersectionObserver(([entry]) => entry.isIntersecting &&
      fetch('/lab/more?delay=200').then(() => end.after('Older entries'))).observe(end)</script>`);
    expect((await browser.run('scroll', '#end')).text).toContain('Older entries');
  });
});

// A session's video, judged by its decoded frames.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { coldCli, useSite } from '../cli/hooks.js';
import { createCli, ROOT, startProcess, until } from '../support/cli.js';
import { watch } from './film.js';

vi.setConfig({ testTimeout: 180_000 });

const { Surefoot } = createRequire(import.meta.url)('surefoot');
const site = await useSite();
const own = createCli();
for (const name of ['SUREFOOT_HOME', 'CHROME_PATH']) vi.stubEnv(name, own.env[name]);
const browser = new Surefoot({ timeoutMs: 90_000 });
afterAll(() => browser.close().then(own.close));
beforeEach(async () => {
  await browser.open('about:blank');
  await browser.call('page_emulate', { do: 'resize', width: 800, height: 450 });
});

const YELLOW = '<body style="background: #ffffa0">';
const BLUE = '<body style="background: #a0c8ff">';
/** Nothing in these pages is black but the pointer. */
const button = (id, x, y, onclick, name = '') =>
  `<button id="${id}" aria-label="${name || id}" onclick="${onclick}"
    style="all: unset; position: absolute; left: ${x - 20}px; top: ${y - 20}px; width: 40px; height: 40px; background: #888"></button>`;

/** The values in their order, without repeats. */
const course = (values) => values.filter((value, at) => value && value !== values.slice(0, at).findLast(Boolean));
const isNear = (pixel, x, y) => pixel !== undefined && Math.hypot(pixel.x - x, pixel.y - y) < 10;

async function filmed(work) {
  await browser.video('start', { output: own.folder });
  const reply = await work().then(
    () => browser.video('stop'),
    (error) => browser.video('stop').then(() => Promise.reject(error)),
  );
  expect(reply.ok).toBe(true);
  return watch(browser, site, reply.path);
}

test('a video follows navigations and tabs, with the pointer and each verdict, and `stop` saves it', async () => {
  const cli = coldCli();
  const failing = button('fail', 600, 100, "fetch('/lab/keep?status=500', { method: 'POST' })");
  const second = site.page(BLUE + failing);
  await cli.must('open', site.page(YELLOW + button('on', 200, 300, `location = '${second}'`)));
  await cli.must('resize', '800', '450');
  expect((await cli.run('video', 'stop')).stderr).toContain('no video is being recorded');
  await cli.must('video', 'start', '--output', 'film.webm');
  expect((await cli.run('video', 'start')).stderr).toContain('being recorded already');
  await cli.must('click', '#on', '--expect-url', new URL(second).pathname);
  expect((await cli.run('click', '#fail', '--timeout', '45s')).verdict).toBe('unmet');
  await cli.must('tab', 'open', site.page('<p>'));
  await cli.must('hover', '300,200');
  await cli.must('tab', 'activate', '1');
  expect((await cli.must('stop')).stdout).toMatch(/saved .*film\.webm/);
  expect(readdirSync(cli.home, { recursive: true }).filter((name) => /\.webm$|profile-/.test(name))).toEqual([]);

  const { frames, seconds } = await watch(browser, site, join(cli.folder, 'film.webm'));
  expect(seconds).toBeGreaterThan(4);
  expect(course(frames.map(({ ground }) => ground)).join(' ')).toMatch(/^yellow (white )?blue white blue$/);
  expect(course(frames.map(({ badge }) => badge))).toEqual(['good', 'bad', 'plain']);
  expect(frames.find(({ badge }) => badge === 'good').ground).toBe('blue');
  expect(frames[0].black).toBeUndefined();
  expect(frames.some(({ ground, black }) => ground === 'yellow' && isNear(black, 200, 300))).toBe(true);
  expect(frames.some(({ badge, black }) => badge === 'bad' && isNear(black, 600, 100))).toBe(true);
});

test('no frame shows a secret, wherever it stands or moves, and the page notices nothing', async () => {
  const style = `<style>body { margin: 0 } input, p { font: bold 28px monospace; color: #f0f; margin: 4px; border: 0; outline: 0 }
    input { width: 330px; background: none; caret-color: transparent } #note { color: #0ff }</style>`;
  const framed = site.page(`${style}<input id="code" autocomplete="one-time-code" value="482913">`);
  const password = `Plum-47-${'w'.repeat(40)}`;
  const url = site.page(`${style}${YELLOW}<input id="note"><input id="card" aria-label="Card number">
    <input id="password" type="password" style="color: #888" oninput="echo.textContent = named.ariaLabel = value"><p id="echo"></p>
    <iframe src="${framed.replace('127.0.0.1', 'localhost')}" style="border: 0; width: 400px; height: 60px"></iframe>
    ${button('show', 600, 300, "password.type = 'text'; password.style.color = '#f0f'")}
    ${button('move', 650, 300, "document.body.animate({ translate: ['0 0', '60px 40px', '0 0'] }, 700)")}
    ${button('named', 700, 300, '')}${button('leave', 750, 300, `location = '${site.page(BLUE)}'`)}
    <script>
      const changes = [];
      new MutationObserver((records) => changes.push(...records)).observe(document, { subtree: true, childList: true, attributes: true });
    </script>`);
  const { frames } = await filmed(async () => {
    await browser.open(url);
    await browser.fill('#note', 'MMMMMM');
    await browser.fill('#card', '4242424242424242');
    await browser.fill('#password', password);
    await browser.click('#show');
    await browser.call('page_eval', { script: 'changes.length = 0' });
    await browser.click('#move');
    await browser.call('page_eval', {
      script: 'Promise.all(document.getAnimations().map((each) => each.finished)).then(() => 0)',
    });
    expect((await browser.click('#named')).verdict).toBe('no-change');
    expect((await browser.call('page_eval', { script: 'changes.length' })).value).toBe(0);
    await browser.click('#leave');
  });

  expect(frames.filter(({ magenta }) => magenta)).toEqual([]);
  // The page itself is shown beside its secrets, up to the last verdict in it.
  expect(frames.findLast(({ ground }) => ground === 'yellow').cyan).toBeDefined();
  expect(frames.some(({ cyan, black }) => cyan && isNear(black, 700, 300))).toBe(true);
  // The password is a button's name, and would take its caption to the frame's edge.
  expect(Math.max(...frames.filter(({ cyan }) => cyan).map(({ captionEnd }) => captionEnd))).toBeLessThan(600);
});

test('an idle time is cut short, even on a page that never rests', async () => {
  await browser.open(site.page('<p id="out"></p><script>setInterval(() => out.textContent = Date.now(), 10)</script>'));
  const { seconds } = await filmed(() => sleep(8000));
  expect(seconds).toBeLessThan(6);
});

test('the film so far plays, as a killed session would leave it', async () => {
  await browser.video('start', { output: own.folder });
  await browser.open(site.page(YELLOW + button('on', 200, 300, '')));
  const folder = join(own.home, 'private', 'library');
  const name = readdirSync(folder).find((each) => each.endsWith('.webm'));
  // The muxer finishes a part of the file at each key frame, and they are five seconds apart.
  for (let click = 0; click < 6; click++) await browser.click('#on');
  const countOfParts = (file) => file.toString('latin1').split('\x1f\x43\xb6\x75').length - 1;
  await until('two parts are begun', () => countOfParts(readFileSync(join(folder, name))) > 1);
  const draft = readFileSync(join(folder, name));
  await browser.video('stop');

  await browser.open(site.page(`<video muted src="data:video/webm;base64,${draft.toString('base64')}"></video>`));
  const script = "document.querySelector('video').play().then(() => document.querySelector('video').videoWidth)";
  expect((await browser.call('page_eval', { script })).value).toBe(800);
});

test('a program that forgets its video still ends, and has it', async () => {
  const cli = coldCli();
  const program = `const browser = new (require(${JSON.stringify(ROOT)} + 'dist/index.cjs').Surefoot)({ timeoutMs: 90000 });
    browser.video('start').then(() => browser.open(${JSON.stringify(site.page(BLUE))}))`;
  const { reply } = startProcess([process.execPath, '-e', program], { cwd: cli.folder, env: cli.env });
  expect(await reply).toMatchObject({ exit: 0, stderr: '' });
  const { frames } = await watch(browser, site, join(cli.folder, 'video.webm'));
  expect(frames.at(-1)).toMatchObject({ ground: 'blue', badge: 'plain' });
});

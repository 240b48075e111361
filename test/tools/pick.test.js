import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { startSite } from '../../fixtures/server/site.js';
import { daemonsOf } from '../cli/processes.js';
import { createCli, startChrome, until } from '../support/cli.js';

const CTRL = 2;
const at = (x, y) => `style="position:fixed;left:${x}px;top:${y}px;width:100px;height:40px;margin:0;border:0"`;
const SPY = `<script>for (const type of ['pointerdown', 'mousedown', 'pointerup', 'click', 'keydown', 'keyup'])
  document.addEventListener(type, () => top.postMessage(type, '*'), true)</script>`;

let cli, site, chrome, socket;
let lastId = 0;

/** The person's hands and eyes: a second connection to the same tab. */
function send(method, params) {
  const id = ++lastId;
  socket.send(JSON.stringify({ id, method, params }));
  return new Promise((resolve) => {
    socket.on('message', function hear(message) {
      const answer = JSON.parse(message);
      if (answer.id !== id) return;
      socket.off('message', hear);
      resolve(answer.result);
    });
  });
}
const truth = async (expression) => (await send('Runtime.evaluate', { expression, returnByValue: true })).result.value;
const isPicking = () => truth('document.documentElement.lastElementChild !== document.body');

async function click(x, y, modifiers = 0) {
  await send('Input.dispatchMouseEvent', { type: 'mouseMoved', x, y });
  for (const type of ['mousePressed', 'mouseReleased'])
    await send('Input.dispatchMouseEvent', { type, x, y, modifiers, button: 'left', clickCount: 1 });
}

async function press(key, windowsVirtualKeyCode) {
  for (const type of ['keyDown', 'keyUp']) await send('Input.dispatchKeyEvent', { type, key, windowsVirtualKeyCode });
}

async function startPicking(...argv) {
  const started = cli.start('pick', ...argv, '--json');
  await until('the picker shows', isPicking);
  return { child: started.child, answer: async () => JSON.parse((await started.reply).stdout) };
}

beforeAll(async () => {
  [cli, site] = [createCli(), await startSite()];
  const frame = site.page(`<button ${at(0, 0)}>Framed</button>${SPY}`).replace(site.origin, site.otherOrigin);
  const url =
    site.page(`<a href="/" ${at(0, 200)}><b ${at(0, 200)}>Link</b></a><button disabled ${at(200, 200)}>Off</button>
    <iframe src="${frame}" ${at(400, 200)}></iframe><dialog><button ${at(0, 300)}>Modal</button></dialog>
    ${SPY}<script>var got = []; onmessage = ({ data }) => got.push(data)</script>`);
  chrome = await startChrome(join(cli.folder, 'profile'), url);
  socket = new WebSocket((await chrome.tabs())[0].webSocketDebuggerUrl);
  await once(socket, 'open');
  await cli.must('wait', 'text=Framed', '--cdp', chrome.port);
});

beforeEach(() => truth('got = []; document.querySelector("dialog").close()'));

afterAll(async () => {
  socket.close();
  await cli.run('stop');
  await chrome.close();
  await Promise.all([cli.close(), site.close()]);
});

test('a click picks the control under it, and the page gets nothing', async () => {
  const { answer } = await startPicking('Which link?');
  await click(20, 210);
  const { elements } = await answer();
  expect(elements).toMatchObject([{ tag: 'a', text: 'Link' }]);
  expect([await truth('got'), await isPicking()]).toEqual([[], false]);
  await cli.must('hover', `@${elements[0].ref}`);
  await click(700, 400);
  await until('the page gets clicks again', () => truth('got.includes("click")'));
});

test('Ctrl+click gathers several, in frames and disabled ones too, and takes one back', async () => {
  const { answer } = await startPicking('Which ones?');
  for (const x of [20, 220, 20, 420]) await click(x, 210, CTRL);
  await press('Enter', 13);
  expect((await answer()).elements.map(({ text }) => text)).toEqual(['Off', 'Framed']);
  expect(await truth('got')).toEqual([]);
});

test('works over a modal dialog, which Escape leaves open', async () => {
  await truth('document.querySelector("dialog").showModal()');
  const cancelled = await startPicking();
  await press('Escape', 27);
  expect(await cancelled.answer()).toMatchObject({ exit: 1, error: { message: expect.stringContaining('cancelled') } });
  const { answer } = await startPicking();
  await click(20, 310);
  expect((await answer()).elements).toMatchObject([{ text: 'Modal' }]);
});

test('cleans up when time runs out, and when the caller leaves', async () => {
  expect((await cli.run('pick', '--timeout', '3s')).text).toContain('nothing was picked in time');
  expect(await isPicking()).toBe(false);
  (await startPicking()).child.kill();
  await until('the picker is gone', async () => !(await isPicking()));
});

test('refuses in a browser that nobody can see', async () => {
  const { exit, text } = await cli.run('pick', '--session', 'unseen');
  await cli.run('stop', '--session', 'unseen');
  expect([exit, text]).toEqual([1, expect.stringMatching(/--headed.*--cdp/)]);
});

test('lifts itself if the daemon dies', async () => {
  const { child } = await startPicking();
  const [daemon] = daemonsOf(cli).filter(({ command }) => !command.includes('unseen'));
  // Frozen first, so that it cannot clean up when its client goes; and a client that stayed would start another.
  process.kill(daemon.pid, 'SIGSTOP');
  child.kill('SIGKILL');
  process.kill(daemon.pid, 'SIGKILL');
  await until('the picker is gone', async () => !(await isPicking()));
  await click(700, 400);
  await until('the page gets clicks again', () => truth('got.includes("click")'));
});

// A stand-in for a person: real mouse and key input over a DevTools connection of its own, with none of Surefoot's code.
import { EventEmitter, once } from 'node:events';
import { WebSocket } from 'ws';
import { until } from './cli.js';

const KEY_CODES = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27, ' ': 32, ArrowRight: 39, ArrowDown: 40 };
const MODIFIERS = { Control: 2, Shift: 8 };

/** Runs in the page. The middle of the innermost element that fits and takes the pointer there, once it stands still. */
async function spotOf(css, text) {
  const within = (root) =>
    [...root.querySelectorAll('*')].flatMap((each) => [each, ...(each.shadowRoot ? within(each.shadowRoot) : [])]);
  const shows = (each) =>
    each.checkVisibility({ visibilityProperty: true, opacityProperty: text !== null }) &&
    each.getClientRects().length > 0;
  const fits = (each) => each.matches(css) && shows(each) && (text === null || each.textContent.trim() === text);
  const all = within(document).filter(fits);
  const element = text === null ? all[0] : all.findLast((each) => all[0].contains(each));
  if (!element || document.readyState !== 'complete') return undefined;
  element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const middle = ({ x, y, width, height } = element.getBoundingClientRect()) => ({
    x: x + width / 2,
    y: y + height / 2,
  });
  const before = middle();
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const isMoving = document.getAnimations().some(({ playState, effect }) => {
    return playState === 'running' && effect.target?.contains(element) && effect.getComputedTiming().endTime < 1000;
  });
  const popup = document
    .elementFromPoint(before.x, before.y)
    ?.closest('[role=dialog], [role=listbox], [role=presentation]');
  const isCovered = popup && !popup.contains(element) && !element.contains(popup);
  return !isMoving && !isCovered && JSON.stringify(before) === JSON.stringify(middle()) ? before : undefined;
}

export async function personAt({ webSocketDebuggerUrl }) {
  const socket = new WebSocket(webSocketDebuggerUrl);
  await once(socket, 'open');
  const messages = new EventEmitter();
  socket.on('message', (data) => {
    const message = JSON.parse(data);
    messages.emit(String(message.id ?? message.method), message);
  });
  const closed = new Promise((resolve) => socket.on('close', () => resolve([{}])));
  let lastId = 0;
  async function send(method, params) {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    // A tab that closes itself gives no answer.
    const [{ result, error }] = await Promise.race([once(messages, String(id)), closed]);
    if (error) throw new Error(`${method} failed: ${error.message}`);
    return result;
  }
  return { ...(await personWith(send, messages)), leave: () => socket.close() };
}

/** For a browser that has no port: the same, over a session of its pipe. It answers no dialog or file chooser. */
export const personIn = (session) => personWith((method, params) => session.send(method, params));

async function personWith(send, messages) {
  await send('Page.enable');

  const person = {
    send,

    async evaluate(expression) {
      return (await send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })).result.value;
    },
    /** Waits until an expression holds. The call fails while one document replaces another. */
    waitFor: (expression) => until(expression, () => person.evaluate(expression).catch(() => undefined)),
    sees: (text) =>
      person.waitFor(`document.readyState === 'complete' && document.body.innerText.includes(${JSON.stringify(text)})`),
    spotOf: (css, text = null) => person.waitFor(`(${spotOf})(${JSON.stringify(css)}, ${JSON.stringify(text)})`),

    /** Types an address into the browser's own bar. */
    async goTo(url) {
      await send('Page.navigate', { url, transitionType: 'typed' });
    },

    async click(css, text, how) {
      await person.clickAt(await person.spotOf(css, text), how);
    },

    async clickAt(spot, { times = 1, held } = {}) {
      const mouse = { ...spot, modifiers: MODIFIERS[held] ?? 0 };
      await send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...mouse });
      for (let clickCount = 1; clickCount <= times; clickCount++) {
        for (const type of ['mousePressed', 'mouseReleased'])
          await send('Input.dispatchMouseEvent', { type, ...mouse, button: 'left', clickCount });
      }
    },

    async press(...keys) {
      for (const chord of keys) {
        const [key, held] = chord.length > 1 ? chord.split('+').reverse() : [chord];
        const text = held === 'Control' ? undefined : key === 'Enter' ? '\r' : key.length === 1 ? key : undefined;
        const windowsVirtualKeyCode = KEY_CODES[key] ?? (/[a-z\d]/i.test(key) ? key.toUpperCase().charCodeAt(0) : 0);
        const event = { key, windowsVirtualKeyCode, modifiers: MODIFIERS[held] ?? 0 };
        const commands = chord === 'Control+a' ? ['selectAll'] : [];
        await send('Input.dispatchKeyEvent', { type: text ? 'keyDown' : 'rawKeyDown', text, commands, ...event });
        await send('Input.dispatchKeyEvent', { type: 'keyUp', ...event });
      }
    },

    type: (text) => person.press(...text),
    /** The text arrives at once, with no keys, as it does from the clipboard. */
    paste: (text) => send('Input.insertText', { text }),

    async fill(css, text) {
      await person.click(css);
      await person.press('Control+a');
      await person.type(text);
    },

    /** Does something that raises one of the browser's dialogs, and answers that. */
    async answering(raise, answer) {
      const opened = once(messages, 'Page.javascriptDialogOpening');
      const raising = raise();
      await opened;
      await send('Page.handleJavaScriptDialog', answer);
      await raising;
    },

    /** Does something that opens the file chooser, and picks these files there. */
    async choosing(open, files) {
      await send('Page.setInterceptFileChooserDialog', { enabled: true });
      const [[{ params }]] = await Promise.all([once(messages, 'Page.fileChooserOpened'), open()]);
      await send('DOM.setFileInputFiles', { files, backendNodeId: params.backendNodeId });
      await send('Page.setInterceptFileChooserDialog', { enabled: false });
    },
  };
  return person;
}

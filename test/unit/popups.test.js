// Chrome tells of a new tab, and of the page's request for it, in either order. No real browser can be made to choose.
import { expect, test, vi } from 'vitest';
import { Popups } from '../../src/hosts/chrome/popups.ts';

const TERMS = 'https://shop.test/terms';
const TABS = { 2: { url: 'https://news.test/' }, 3: { pendingUrl: TERMS }, 4: { url: '' } };
const USERS = 2;

function watch() {
  vi.useFakeTimers();
  vi.stubGlobal('chrome', { tabs: { onCreated: 'created', onUpdated: 'updated', get: async (id) => TABS[id] } });
  const listeners = {};
  const [attached, taken] = [[], []];
  const listen = (event, listener) => Object.assign(listeners, { [event]: listener });
  const popups = new Popups({
    on: listen,
    listen,
    opened: new Set(),
    idOf: () => 'shop',
    to(id) {
      attached.push(id);
      const targetInfo = { targetId: id, openerId: id === USERS ? undefined : 'shop' };
      return { session: { send: async () => ({ targetInfo }) } };
    },
    handleOf: (_, id) => ({ id }),
  });
  popups.listeners.push(({ id }) => taken.push(id));
  const steps = { request: () => listeners['Page.windowOpen']({ url: TERMS }, 1) };
  return { attached, taken, hear: (step) => (steps[step] ? steps[step]() : listeners.created({ id: step })) };
}

test.each([
  ['after its request', ['request', 3], 50, 3],
  ['just before its request, with no address yet', [4, 'request'], 50, 4],
  ['long before its request', [3, 'request'], 900, 3],
  ["just after a tab of the user's", [USERS, 'request', 3], 50, 3],
  ["between a tab of the user's and its request", [USERS, 3, 'request'], 50, 3],
])('a popup that is heard of %s is followed, and no other tab is touched', async (_, steps, gapMs, popup) => {
  const { hear, attached, taken } = watch();
  for (const step of steps) {
    hear(step);
    await vi.advanceTimersByTimeAsync(gapMs);
  }
  await vi.advanceTimersByTimeAsync(5000);
  expect({ attached, taken }).toEqual({ attached: [popup], taken: [popup] });
});

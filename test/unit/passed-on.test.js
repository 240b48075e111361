import { expect, test, vi } from 'vitest';
import { PassedOn } from '../../src/driver/network/passed-on.ts';

/** Returns the page's requests that were taken for the one which a service worker's pause stands for. */
function takenOf({ inFlight = [], announced = [] }) {
  vi.useFakeTimers({ now: 0 });
  const [passedOn, tab, taken] = [new PassedOn(), { network: { inFlight } }, []];
  passedOn.find(
    tab,
    ({ url }) => url === '/save',
    ({ id }) => taken.push(id),
  );
  for (const { heardAt = 10, sentAt = -5, ...leg } of announced) {
    vi.setSystemTime(heardAt);
    passedOn.announced(tab, leg, sentAt);
  }
  return taken;
}

const save = (id, times) => ({ id, url: '/save', ...times });

test.each([
  ['is heard of first', { inFlight: [save(1)], announced: [save(2)] }, [1]],
  ['is heard of after the pause', { announced: [{ id: 1, url: '/other' }, save(2), save(3)] }, [2]],
  ['was made after the pause', { announced: [save(1, { sentAt: 500, heardAt: 510 })] }, []],
  ['is heard of much later', { announced: [save(1, { heardAt: 5000 })] }, []],
])("a page's request that %s", (_, events, taken) => {
  expect(takenOf(events)).toEqual(taken);
});

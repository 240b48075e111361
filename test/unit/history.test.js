import { expect, test } from 'vitest';
import { History } from '../../src/tools/history/history.ts';

test('a history drops its oldest entries by number and by size, and says so', () => {
  const history = new History();
  for (let call = 1; call <= 4500; call++) history.addCall({ kind: 'call', call, at: call });
  expect([history.entries.length, history.droppedUpTo, history.since]).toEqual([4000, 500, 1]);

  for (let call = 5001; call <= 5010; call++) history.addCall({ kind: 'call', call, reply: 'x'.repeat(900_000) });
  expect(history.entries.map(({ call }) => call)).toEqual([5007, 5008, 5009, 5010]);
});

test('old pictures make room for new ones, and their actions stay', async () => {
  const history = new History();
  const picture = 'x'.repeat(20_000_000);
  for (const call of [1, 2, 3]) {
    await history.addAction({ kind: 'action', call });
    history.addPicture(call, picture);
  }
  expect(history.entries.map((entry) => entry.picture !== undefined)).toEqual([false, true, true]);
});

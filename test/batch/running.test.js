import { describe, expect, test } from 'vitest';
import { rowOf, World } from './model.js';

const rowsOf = (names) => [...names].map((name) => rowOf(name));
const namesIn = (list) => list.map(({ name }) => name).join('');
const withFate = (fate, names) => ({ fateOf: ({ name }) => (names.includes(name) ? fate : 'verified') });

describe('a row is the same row', () => {
  test('when its cells are read another way', async () => {
    const world = new World();
    await world.run([{ cells: ['01/02/2031'], values: { name: '2031-01-02' } }]);
    await world.run([{ cells: ['01/02/2031'], values: { name: '2031-02-01' } }]);
    expect(world.sent).toHaveLength(1);
  });

  test('when other cells give the same values', async () => {
    const world = new World();
    await world.run([{ cells: ['01/02/2031'], values: { name: '2031-01-02' } }]);
    await world.run([{ cells: ['note', '2 Jan 2031'], values: { name: '2031-01-02' } }]);
    expect(world.sent).toHaveLength(1);
  });

  test('when it differs from its twin only in a parameter that came later, and the two are sorted', async () => {
    const world = new World();
    const rows = [rowOf('a', { size: 'S' }), rowOf('a', { size: 'L' })];
    await world.run(rows, { stopAt: 6, stopBy: 'Ctrl+C' });
    expect(world.sent).toHaveLength(1);
    await world.run(rows.toReversed());
    expect(world.sent.map(({ size }) => size).sort()).toEqual(['L', 'S']);
  });

  test.each([
    [['Ada  L', 'ada l'], 'line 3 has the key of line 2'],
    [['a', ' '], 'line 3 has no key'],
  ])('so the keys %j are refused', (keys, message) =>
    expect(new World({ key: true }).known(rowsOf(keys))).rejects.toThrow(message),
  );
});

describe('rows that keep going wrong', () => {
  test('do not pause the batch by meeting in their second turn', async () => {
    const world = new World();
    const rows = rowsOf('aBcDeF');
    expect(await world.run(rows, { ...withFate('unsent', 'ace'), maxFailures: 2 })).toBeUndefined();
    expect(world.disk.filter(({ type }) => type === 'lookup')).toHaveLength(3);
  });

  test.each(['unsent', 'refused'])('and are %s cannot keep the rest from their turn for ever', async (fate) => {
    const world = new World();
    const options = { ...withFate(fate, 'ab'), maxFailures: 2, retryFailed: true };
    for (const _ of [1, 2, 3]) await world.run(rowsOf('abcd'), options);
    expect(namesIn(world.stored)).toBe('cd');
  });
});

describe('the lookup', () => {
  test('keeps a failed row that the site has from being sent again', async () => {
    const world = new World();
    await world.run(rowsOf('a'), { ...withFate('storedWithError', 'a'), maxFailures: 1 });
    await world.run(rowsOf('a'), { retryFailed: true });
    expect([namesIn(world.sent), await world.statuses(rowsOf('a'))]).toEqual(['a', ['in-doubt']]);
  });

  test.each([
    ['storedWithError', 'in-doubt'],
    ['lostAfter', 'found'],
  ])('is asked about what was sent, not about a later edit: %s', async (fate, status) => {
    const world = new World({ key: true });
    await world.run([rowOf('a', { email: 'old' })], { ...withFate(fate, 'a'), maxFailures: 1 });
    const edited = [rowOf('a', { email: 'new' })];
    await world.run(edited, { retryFailed: true });
    expect([world.sent.length, await world.statuses(edited)]).toEqual([1, [status]]);
  });

  test('settles nothing for a row whose twin has left the file', async () => {
    const world = new World();
    const fates = ['lostBefore', 'verified'];
    await world.run(rowsOf('aa'), { fateOf: () => fates.shift() });
    await world.run(rowsOf('a'));
    expect(await world.statuses(rowsOf('a'))).toEqual(['in-doubt']);
  });

  test.each([0, 1])('is not trusted if it finds anything, though its call number %i goes unanswered', async (lost) => {
    const world = new World();
    let calls = 0;
    const finds = () => (calls++ === lost ? undefined : true);
    expect(await world.run(rowsOf('abc'), { skipExisting: true, finds })).toMatch(/made up/);
    expect(await world.statuses(rowsOf('abc'))).toEqual(['pending', 'pending', 'pending']);
  });

  test('is trusted if it finds real rows and cannot tell about made-up ones', async () => {
    const world = new World();
    await world.run(rowsOf('a'), { ...withFate('lostAfter', 'a'), finds: (_, isThere) => isThere || undefined });
    expect(await world.statuses(rowsOf('a'))).toEqual(['found']);
  });

  test('holds a row back, and says why, if it must be asked and cannot tell', async () => {
    const world = new World();
    const pause = await world.run(rowsOf('a'), { skipExisting: true, finds: () => undefined, maxFailures: 1 });
    expect([world.sent, pause]).toEqual([[], expect.stringContaining('the last: looked')]);
  });

  test('casts doubt on a verified row that it does not find, which is not sent again', async () => {
    const world = new World();
    for (const _ of [1, 2]) await world.run(rowsOf('a'), { finds: () => false, retryFailed: true });
    expect([namesIn(world.sent), await world.statuses(rowsOf('a'))]).toEqual(['a', ['in-doubt']]);
  });
});

test('news of a rollback puts the row before it in doubt', async () => {
  const world = new World({ lookup: false });
  const send = async ({ values }) => ({
    status: 'verified',
    evidence: [],
    undoing: values.name === 'b' ? ['gone'] : [],
  });
  await world.run(rowsOf('abc'), { runner: { send } });
  expect(await world.statuses(rowsOf('abc'))).toEqual(['in-doubt', 'verified', 'verified']);
});

import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Deadline, parseDuration } from '../../src/contracts/deadline.ts';

const never = new Promise(() => undefined);
const late = () => new Error('late');

describe('a deadline', () => {
  beforeEach(() => vi.useFakeTimers());
  afterEach(() => vi.useRealTimers());

  test('counts down to zero, and no further', () => {
    const deadline = new Deadline(1000);
    vi.advanceTimersByTime(400);
    expect([deadline.left, deadline.passed]).toEqual([600, false]);
    vi.advanceTimersByTime(5000);
    expect([deadline.left, deadline.passed]).toEqual([0, true]);
  });

  test('is never outlived by one derived from it, and keeps most of its time when it spares some', () => {
    const bounded = fc.property(fc.nat(100_000), fc.nat(100_000), (total, part) => {
      const deadline = new Deadline(total);
      expect(deadline.within(part).left).toBe(Math.min(total, part));
      expect(deadline.reserving(part).left).toBeLessThanOrEqual(total);
      expect(deadline.reserving(part).left).toBeGreaterThanOrEqual(Math.floor(total * 0.8));
    });
    fc.assert(bounded, { seed: 1 });
  });

  test('passes on the result or the error of work in time, and leaves no timer', async () => {
    const deadline = new Deadline(1000);
    expect(await deadline.race(Promise.resolve(undefined), late)).toBeUndefined();
    expect(await deadline.allows(Promise.resolve(false))).toBe(true);
    await expect(deadline.race(Promise.reject(new Error('own')), late)).rejects.toThrow('own');
    await vi.advanceTimersByTimeAsync(0);
    expect(vi.getTimerCount()).toBe(0);
  });

  test('ends every kind of wait', async () => {
    const deadline = new Deadline(1000);
    const waits = Promise.all([
      deadline.race(never, late).catch(({ message }) => message),
      deadline.allows(never),
      deadline.sleep(60_000),
      deadline.poll(async () => false),
    ]);
    await vi.advanceTimersByTimeAsync(1100);
    expect(await waits).toEqual(['late', false, undefined, undefined]);
  });

  test('passes, with those derived from it, when the caller leaves', async () => {
    const caller = new AbortController();
    const deadline = new Deadline(60_000, caller.signal);
    const derived = deadline.within(30_000);
    const waiting = derived.allows(never);
    caller.abort();
    expect(await waiting).toBe(false);
    expect([deadline.passed, derived.passed]).toEqual([true, true]);
  });

  test('polls once more at its end, and takes 0 for an answer', async () => {
    const deadline = new Deadline(100);
    const polled = deadline.poll(async () => deadline.passed && 0, 60_000);
    await vi.advanceTimersByTimeAsync(200);
    expect(await polled).toBe(0);
  });
});

describe('a duration', () => {
  test.each([
    ['10s', 10_000],
    ['1.5s', 1500],
    ['500ms', 500],
    ['2m', 120_000],
    ['750', 750],
  ])('%s is %i ms', (text, ms) => {
    expect(parseDuration(text)).toBe(ms);
  });

  test.each(['', 'soon', '-1s', '0', '10', '61m', '1h', '1e3', 'Infinity'])('%j is wrong usage', (text) => {
    expect(() => parseDuration(text)).toThrow(expect.objectContaining({ code: 'usage' }));
  });
});

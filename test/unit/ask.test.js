import { expect, test, vi } from 'vitest';
import { askUser } from '../../src/extension/shell/ask.ts';

test("a question in the panel gets the user's answer", async () => {
  expect(await askUser((answer) => answer('once'), 'no', new AbortController().signal)).toBe('once');
});

test('Stop refuses a question that is open', async () => {
  const stopping = new AbortController();
  expect(await askUser(() => stopping.abort(), 'no', stopping.signal)).toBe('no');
});

test('after Stop, no question is shown', async () => {
  const show = vi.fn();
  expect(await askUser(show, 'no', AbortSignal.abort())).toBe('no');
  expect(show).not.toHaveBeenCalled();
});

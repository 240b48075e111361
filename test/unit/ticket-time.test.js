import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { Deadline } from '../../src/contracts/deadline.ts';
import { readPolicy } from '../../src/hosts/node/settings.ts';
import { ticketConfirm } from '../../src/tools/confirm.ts';
import { Registry } from '../../src/tools/registry.ts';

test('a confirmation gets the time of the call that it runs', async () => {
  const slow = {
    id: 'slow',
    parameters: z.strictObject({}),
    permissions: [],
    timeoutMs: () => 90_000,
    async execute(_, { permit }) {
      await permit({ action: 'slow', danger: { subject: 'it', does: 'take long' } });
      return { exit: 0, lines: ['done'], data: {} };
    },
  };
  const registry = new Registry([slow, ticketConfirm], { append: () => undefined });
  const given = [];
  const host = {
    files: {},
    policy: readPolicy(join(tmpdir(), `surefoot-none-${crypto.randomUUID()}`), tmpdir()),
    deadline(ms) {
      given.push(ms);
      return new Deadline(ms);
    },
  };

  const call = (tool, input, timeoutMs) =>
    registry.call({ tool, input, timeoutMs, authority: { asker: 'client' } }, host);

  for (const [first, second] of [[], [30_000], [30_000, 5000]]) {
    const { ticket } = (await call('slow', {}, first)).data;
    expect((await call('ticket_confirm', { ticket }, second)).lines).toEqual(['done']);
  }
  expect(given).toEqual([90_000, 90_000, 30_000, 30_000, 30_000, 5000]);
});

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
  const caller = {
    asker: 'client',
    policy: readPolicy(join(tmpdir(), `surefoot-none-${crypto.randomUUID()}`), tmpdir()),
    journal: async () => undefined,
    deadline(ms) {
      given.push(ms);
      return new Deadline(ms);
    },
  };

  const { ticket } = (await registry.call('slow', {}, caller)).data;
  expect((await registry.call('ticket_confirm', { ticket }, caller)).lines).toEqual(['done']);
  expect(given).toEqual([90_000, 90_000]);
});

// Remembered approvals, and approval by a person only, with real processes.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { useSite, useWarmCli } from '../cli/hooks.js';
import { connect } from '../mcp/client.js';
import { PATIENT } from '../support/cli.js';
import { atTerminal, elsewhere, HAS_TERMINAL, store } from './support.js';

const site = await useSite();
const button = (name) => `<button id="${name}" onclick="fetch('/lab/write', { method: 'POST' })">${name}</button>`;
const PAGE = site.page(button('Delete') + button('Pay'));
const cli = useWarmCli(PAGE);

const run = (...argv) => cli.run(...argv, ...PATIENT);
const writes = () => site.requests.filter(({ method }) => method === 'POST').length;
const ticketIn = ({ text }) => /confirm (t\w+)/.exec(text)[1];
const ticketFor = async (target) => ticketIn(await run('click', target));

beforeEach(() => {
  for (const name of ['config', 'approvals']) rmSync(join(cli.home, `${name}.json`), { force: true });
});

test('a remembered approval is for one control on one origin, and ends at once when it is revoked', async () => {
  const { text } = await run('confirm', await ticketFor('#Delete'), '--remember');
  const [, id] = /approvals revoke (\w+)/.exec(text);
  expect((await run('approvals')).text).toContain(`${id} button "Delete" on ${site.origin} may delete`);
  expect([(await run('click', '#Delete')).exit, (await run('click', '#Pay')).exit, writes()]).toEqual([0, 3, 2]);
  await cli.must('open', elsewhere(PAGE));
  expect((await run('click', '#Delete')).exit).toBe(3);
  await cli.must('open', PAGE);

  expect([(await run('approvals', 'revoke', 'nope')).exit, (await run('approvals', 'revoke')).exit]).toEqual([2, 2]);
  expect((await run('approvals', 'revoke', id, '--all')).exit).toBe(2);
  await cli.must('approvals', 'revoke', id);
  expect([(await run('click', '#Delete')).exit, writes()]).toEqual([3, 2]);
});

describe('with approval by a person only', () => {
  beforeEach(() => store(cli.home, 'config', { approval: 'human' }));

  test('neither --yes, nor `confirm`, nor a piped yes approves', async () => {
    const ticket = ticketIn(await run('click', '#Pay', '--yes'));
    const replies = [
      await run('confirm', ticket, '--yes', '--remember'),
      await cli.pipe('y\n', 'confirm', ticket, ...PATIENT),
      await run('call', 'ticket_confirm', JSON.stringify({ ticket, human: true })),
    ];
    expect([replies.map(({ exit }) => exit), writes()]).toEqual([[3, 3, 2], 0]);
    expect((await run('approvals')).text).toContain('no approval');
  });

  test.runIf(HAS_TERMINAL).each([
    ['Enter', '\r', 1, 0],
    ['no', 'no\r', 1, 0],
    ['Ctrl+D', '\x04', 3, 0],
    ['Ctrl+C', '\x03', 130, 0],
    ['yes', 'y\r', 0, 1],
  ])('`confirm` asks at a terminal, and takes %s', async (_, keys, exit, written) => {
    const reply = await atTerminal(cli, ['confirm', await ticketFor('#Pay'), ...PATIENT], 'Approve?', keys);
    expect(reply.text).toContain(`button "Pay" on ${site.origin} would pay`);
    expect([reply.exit, writes()], reply.text).toEqual([exit, written]);
  });

  test.runIf(HAS_TERMINAL)('"always" is remembered, until all are revoked', async () => {
    await atTerminal(cli, ['confirm', await ticketFor('#Pay'), ...PATIENT], 'Approve?', 'a\r');
    expect([(await run('click', '#Pay')).exit, writes()]).toEqual([0, 2]);
    expect((await run('approvals', 'revoke', '--all')).text).toContain('revoked 1 approval');
    expect((await run('click', '#Pay')).exit).toBe(3);
  });

  const overMcp = (elicit) => connect({ cli, elicit, flags: ['--session', 'default', '--yes'] });

  test('an MCP client that cannot ask its user gets no approval', async () => {
    const mcp = await overMcp();
    const ticket = ticketIn(await mcp.act({ do: 'click', on: '#Pay' }));
    expect([(await mcp.call('ticket_confirm', { ticket })).verdict, writes()]).toEqual(['blocked', 0]);
    await mcp.client.close();
  });

  test("one that can, gets its user's answer", async () => {
    const elicit = vi.fn().mockReturnValueOnce({ action: 'decline' });
    const mcp = await overMcp(elicit.mockReturnValueOnce({ action: 'accept', content: { approve: true } }));
    expect([(await mcp.act({ do: 'click', on: '#Pay' })).isError, writes()]).toEqual([true, 0]);
    expect([(await mcp.act({ do: 'click', on: '#Pay' })).isError, writes()]).toEqual([false, 1]);
    await mcp.client.close();
  });
});

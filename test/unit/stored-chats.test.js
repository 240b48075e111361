// The sample was written by the first release, whose outcomes have no facts: seven runs of one chat.
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { exchangesOf } from '../../src/agent/context/exchanges.ts';
import { Ledger } from '../../src/agent/ledger.ts';
import { upgradeEvent } from '../../src/agent/upgrade-event.ts';
import { Chats } from '../../src/hosts/node/chats.ts';
import { reworded, WORDINGS } from '../support/rewording.js';

const SAMPLE = new URL('../agent/samples/chat-1.jsonl', import.meta.url);
const STATUSES = ['verified', 'verified', 'unverified', 'verified', 'failed', 'failed', 'unknown'];

let events;
beforeAll(async () => {
  const home = mkdtempSync(join(tmpdir(), 'surefoot-chats-'));
  mkdirSync(join(home, 'chats'));
  copyFileSync(SAMPLE, join(home, 'chats', 'old.jsonl'));
  events = await new Chats(home).read('old', { pictures: true });
  rmSync(home, { recursive: true });
});

const ledgersOf = (all) => all.flatMap(({ type }, at) => (type === 'end' ? Ledger.of(all.slice(0, at)) : []));
const statusesOf = (all) => ledgersOf(all).map((ledger) => ledger.judge().status);

test('a chat of the first release opens whole', () => {
  const [, ...stored] = readFileSync(SAMPLE, 'utf8').split('\n').filter(Boolean).map(JSON.parse);
  expect(JSON.stringify(stored)).not.toContain('"facts"');
  expect(events).toMatchObject(stored);
});

test('each of its runs has the status, the evidence and the doubts that it had', () => {
  const now = ledgersOf(events).map((each) => ({ ...each.judge(), evidence: each.evidence, doubts: each.doubts }));
  expect(events.filter(({ type }) => type === 'end')).toMatchObject(now);
  expect(statusesOf(events)).toEqual(STATUSES);
});

test('its prompt knows which results show a page', () => {
  const shown = events.filter(({ type, result }) => type === 'result' && /^page( |$)/m.test(result.lines.join('\n')));
  expect(exchangesOf(events).filter(({ hasSnapshot }) => hasSnapshot)).toHaveLength(shown.length);
});

test('an event that has its facts keeps them', () => {
  expect(events.map(upgradeEvent)).toEqual(events);
});

test('its endings and questions get what the panel goes by', () => {
  const ending = { type: 'end', reason: 'the tab was closed', next: 'Run `surefoot open URL`, or give --timeout.' };
  expect(upgradeEvent(ending)).toMatchObject({
    cause: 'tab-closed',
    nextParts: ['Run ', { command: 'open URL' }, ', or give ', { flag: 'timeout' }, '.'],
  });
  const approval = { type: 'approval', question: ['button "Pay" would pay, which needs approval'] };
  expect(upgradeEvent(approval).deed).toBe('button "Pay" would pay');
});

test.each(WORDINGS)("no run's status changes if all its prose says %j", (wording) => {
  expect(statusesOf(reworded(events, wording))).toEqual(STATUSES);
});

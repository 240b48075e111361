import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { identify } from '../../src/batches/identity.ts';
import { JournalFile } from '../../src/hosts/node/batches/journal-file.ts';
import { stampOf } from '../../src/hosts/node/owner.ts';

const SAMPLE = readFileSync(new URL('samples/journal-1.jsonl', import.meta.url), 'utf8');
const GONE = '4194303.1-00000000';

const text = (line) => `${JSON.stringify(line)}\n`;
const run = (owner = GONE, version = 1) => `\n${text({ type: 'run', version, owner })}`;
const intentOf = (row) => ({ type: 'intent', row, line: 2, values: { name: 'Zoë' } });
const intent = (row) => text({ ...intentOf(row), time: '2026-12-01T09:00:00.000Z' });
const rowsIn = ({ journal }) => [...journal.rows.keys()];

/** Returns a way to open the journal, as often as there are runs. */
function journalOf(content) {
  const home = mkdtempSync(join(tmpdir(), 'surefoot-journal-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const open = () => new JournalFile(home, 'add');
  if (content !== undefined) {
    mkdirSync(join(home, 'batches'));
    writeFileSync(open().path, content);
  }
  return open;
}

async function taken(open) {
  const file = open();
  await file.take();
  onTestFinished(() => file.release());
  return file;
}

test('a journal of version 1 still says what became of each row of its file', async () => {
  const file = await taken(journalOf(SAMPLE));
  const rows = ['Ada', 'Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo'].map((name) => ({
    cells: [],
    values: { name, email: `${name.toLowerCase()}@example.test` },
  }));
  const known = await identify(rows, file.identity, file.journal);
  expect(known.map(({ id }) => file.journal.stateOf(id).status).join()).toBe(
    'verified,failed,pending,found,skipped,in-doubt,pending',
  );
});

test('it is private, and the next run reads what this one wrote', async () => {
  const open = journalOf();
  const first = await taken(open);
  first.fixIdentity({ key: 'email', content: [] });
  await first.journal.record(intentOf('a'));
  first.release();
  const second = await taken(open);
  expect([second.identity.key, second.journal.stateOf('a').status]).toEqual(['email', 'in-doubt']);
  expect(statSync(second.path).mode & 0o077).toBe(0);
});

test('cut short at any byte, it keeps the whole lines and can be written again', async () => {
  const [whole, tail] = [run() + intent('a'), Buffer.from(intent('b') + run())];
  const open = journalOf('');
  for (let length = 0; length < tail.length; length++) {
    writeFileSync(open().path, Buffer.concat([Buffer.from(whole), tail.subarray(0, length)]));
    const file = await taken(open);
    await file.journal.record(intentOf('c'));
    await file.read();
    file.release();
    expect(rowsIn(file)).toEqual(length < Buffer.byteLength(intent('b')) - 1 ? ['a', 'c'] : ['a', 'b', 'c']);
  }
});

test('a run that was itself cut short may follow a line that was', async () => {
  expect(rowsIn(await taken(journalOf(`${run()}${intent('a')}{"type":"res\n{"ty`)))).toEqual(['a']);
});

test.each([
  ['in the middle', `{"type":"int\n${intent('c')}`],
  ['at the end, with its line break', '{"type":"int\n'],
  ['before the next run', `{"type":"int\n${run()}`],
  ['with more damage after it', 'xx\nxx\nxx'],
  ['that has lost its row', text({ type: 'intent', time: '', values: {} })],
  ['of an unknown status', text({ type: 'result', row: 'a', time: '', status: 'verifie', evidence: [] })],
  ['that is no object', 'null'],
])('a damaged line %s stops the batch', async (_, damage) => {
  const open = journalOf(run() + intent('a') + damage);
  await expect(open().read()).rejects.toThrow(/^line 4 of .* is damaged/);
  await expect(open().take()).rejects.toThrow(/^line 4 of .* is damaged/);
});

test('a later version is refused', async () => {
  const open = journalOf(run(GONE, 2) + text({ type: 'novel' }));
  await expect(open().take()).rejects.toThrow('is of a later format');
});

test('a run is refused while its rival lives, and then takes over with all that the rival wrote', async () => {
  const rival = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  onTestFinished(() => rival.kill());
  const open = journalOf(run(stampOf(rival.pid)));
  await expect(open().take()).rejects.toThrow(`being run by process ${rival.pid}`);

  const taking = taken(open);
  appendFileSync(open().path, intent('last'));
  rival.kill('SIGKILL');
  await once(rival, 'exit');
  expect(rowsIn(await taking)).toEqual(['last']);
});

test('of those who take it at once, one gets it', async () => {
  const open = journalOf(run() + intent('a'));
  const results = await Promise.allSettled([taken(open), taken(open), taken(open)]);
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'rejected']);
});

test('a run that was taken for dead, as from another container, gives up its next intent', async () => {
  const file = await taken(journalOf());
  const { owner } = JSON.parse(readFileSync(file.path, 'utf8'));
  appendFileSync(file.path, run() + text({ type: 'end', owner }));
  await expect(file.journal.record(intentOf('a'))).rejects.toThrow('taken this batch over');
});

test.each([
  ['removed', (path) => rmSync(path)],
  ['emptied', (path) => writeFileSync(path, '')],
])('a journal that is %s under a run takes no further intent', async (_, spoil) => {
  const file = await taken(journalOf());
  spoil(file.path);
  await expect(file.journal.record(intentOf('a'))).rejects.toThrow('removed or replaced');
});

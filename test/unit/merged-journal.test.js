import { expect, test } from 'vitest';
import { Journal } from '../../src/batches/journal.ts';
import { mergedJournal } from '../../src/hosts/chrome/import/journals.ts';

const intent = (time) => ({ row: 'a', time, type: 'intent', line: 2, values: {} });
const tried = (time, status) => [intent(time), { row: 'a', time, type: 'result', status, evidence: [] }];
const retry = (time) => ({ row: 'a', time, type: 'decision', decision: 'retry' });

function statusOf(entries) {
  const journal = new Journal({});
  for (const entry of entries) journal.recall(entry);
  return journal.stateOf('a').status;
}

test.each([
  ['saved in one, and refused later in the other', tried('1', 'verified'), tried('2', 'failed'), 'verified'],
  ['cut off in one, and saved in the other', [intent('1')], tried('2', 'verified'), 'in-doubt'],
  ['cut off in one, which the other saw to its end', [intent('1')], tried('1', 'verified'), 'verified'],
  [
    'freed in one, and sent again in the other',
    [intent('1'), retry('3')],
    [intent('1'), ...tried('2', 'verified')],
    'verified',
  ],
  ['freed by the user since the copy was made', [intent('1')], [intent('1'), retry('2')], 'pending'],
  ['known to one alone', [], tried('1', 'unverified'), 'unverified'],
])('a row that was %s', (_, one, other, status) => {
  for (const [here, given] of [
    [one, other],
    [other, one],
  ]) {
    const merged = mergedJournal(here, given);
    expect(statusOf(merged)).toBe(status);
    expect(merged).toEqual(expect.arrayContaining([...here, ...given]));
    expect(mergedJournal(merged, given)).toEqual(merged);
  }
});

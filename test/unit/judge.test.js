import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { exitCodeOf } from '../../src/contracts/verdicts.ts';
import { judge } from '../../src/driver/verdict/judge.ts';

const ACHIEVED = { holds: true, achieved: true };
const TRUE_BEFORE = { holds: true, achieved: false };
const FALSE = { holds: false, achieved: false };
const FLAGS = [
  'readBackSuffices',
  'failed',
  'writeFailed',
  'writeLost',
  'navigating',
  'writing',
  'requesting',
  'dialog',
  'anythingHappened',
];
const CALM = { goals: [], ...Object.fromEntries(FLAGS.map((flag) => [flag, false])) };

test.each([
  [{}, 'no-change'],
  [{ anythingHappened: true }, 'changed'],
  [{ anythingHappened: true, writing: true, requesting: true }, 'changed'],
  [{ goals: [FALSE], dialog: true }, 'changed'],
  [{ goals: [ACHIEVED] }, 'verified'],
  [{ goals: [ACHIEVED, TRUE_BEFORE] }, 'verified'],
  [{ goals: [ACHIEVED], requesting: true }, 'verified'],
  [{ readBack: true }, 'verified'],
  [{ goals: [TRUE_BEFORE], readBack: true, readBackSuffices: true }, 'verified'],
  [{ goals: [TRUE_BEFORE], readBack: true }, 'unmet'],
  [{ goals: [TRUE_BEFORE], anythingHappened: true }, 'unmet'],
  [{ goals: [ACHIEVED, FALSE] }, 'unmet'],
  [{ goals: [ACHIEVED], readBack: false }, 'unmet'],
  [{ goals: [ACHIEVED], writeFailed: true }, 'unmet'],
  [{ writeFailed: true }, 'unmet'],
  [{ goals: [ACHIEVED], writing: true, requesting: true }, 'unknown'],
  [{ goals: [FALSE], requesting: true }, 'unknown'],
  [{ navigating: true }, 'unknown'],
  [{ writeLost: true, writeFailed: true }, 'unknown'],
  [{ goals: [ACHIEVED], write: 'refused' }, 'unmet'],
  [{ goals: [ACHIEVED], write: 'altered' }, 'unmet'],
  [{ goals: [ACHIEVED], write: 'doubted' }, 'unknown'],
  [{ goals: [ACHIEVED], wasInDoubt: true }, 'unknown'],
  [{ goals: [FALSE], write: 'stored' }, 'unmet'],
  [{ goals: [TRUE_BEFORE], write: 'stored' }, 'verified'],
  [{ goals: [FALSE], write: 'stored', wasInDoubt: true, writeLost: true }, 'verified'],
  [{ write: 'stored', mustBeStored: true, wrote: true }, 'verified'],
  [{ goals: [ACHIEVED], mustBeStored: true, wrote: true }, 'unknown'],
  [{ goals: [ACHIEVED], mustBeStored: true }, 'unmet'],
])('%j is %s', (findings, verdict) => {
  expect(judge({ ...CALM, ...findings })).toBe(verdict);
});

describe('whatever was found', () => {
  const findings = fc.record({
    goals: fc.array(fc.constantFrom(ACHIEVED, TRUE_BEFORE, FALSE), { maxLength: 3 }),
    readBack: fc.constantFrom(undefined, true, false),
    ...Object.fromEntries(FLAGS.map((flag) => [flag, fc.constantFrom(false, false, false, true)])),
  });
  const always = (check) => fc.assert(fc.property(findings, check), { seed: 1, numRuns: 3000 });

  test('verified needs proof, and nothing false, failed or outstanding', () => {
    always((found) => {
      if (judge(found) !== 'verified') return;
      expect(found.goals.every((goal) => goal.holds) && found.readBack !== false).toBe(true);
      expect(found.goals.some((goal) => goal.achieved) || found.readBack).toBe(true);
      expect(found).toMatchObject({
        failed: false,
        writeFailed: false,
        writeLost: false,
        writing: false,
        navigating: false,
      });
    });
  });

  test('a lost write is unknown', () => {
    always((found) => judge({ ...found, writeLost: true }) === 'unknown');
  });

  test('an expectation gets a claim, unless a dialog holds the page', () => {
    always((found) => found.goals.length === 0 || !judge({ ...found, dialog: false }).includes('change'));
  });

  test('the order of expectations does not matter', () => {
    always((found) => judge(found) === judge({ ...found, goals: found.goals.toReversed() }));
  });
});

test.each([
  [{ verdict: 'verified' }, 0],
  [{ verdict: 'changed' }, 0],
  [{ verdict: 'no-change' }, 0],
  [{ verdict: 'unmet' }, 1],
  [{ verdict: 'blocked' }, 1],
  [{ verdict: 'blocked', ticket: 't1' }, 3],
  [{ verdict: 'unknown' }, 4],
])('%j exits with %i', (outcome, exit) => {
  expect(exitCodeOf(outcome)).toBe(exit);
});

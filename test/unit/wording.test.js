import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outcomeOf } from '../../src/contracts/verdicts.ts';
import { hasUncertainWrite } from '../../src/driver/verdict/outcomes.ts';
import { accountOf } from '../../src/wording/outcome.ts';

const write = (fate, status) => ({ kind: 'request', method: 'POST', url: '/a', write: true, fate, status });

/** Whatever an action that was sent may have met, in any combination. */
const outcomes = fc
  .record({
    verdict: fc.constantFrom('verified', 'changed', 'no-change', 'unmet', 'unknown'),
    proof: fc.constantFrom(undefined, 'none', 'accepted', 'stored'),
    stopped: fc.constantFrom(undefined, true),
    facts: fc.subarray([
      write('done', 200),
      write('failed', 422),
      write('failed', 502),
      write('lost'),
      write('open'),
      { kind: 'refusal' },
      { kind: 'refusal', signIn: true },
      { kind: 'old-state', url: '/a' },
      { kind: 'error', code: 'timeout', message: 'time ran out' },
      { kind: 'error', code: 'lost', cause: 'tab-closed', message: 'the tab was closed' },
    ]),
  })
  .map(({ verdict, ...rest }) => outcomeOf(verdict, 'clicked button "Save"', rest));

const holds = (check) => fc.assert(fc.property(outcomes, check), { seed: 21, numRuns: 2000 });

test('an action is called saved exactly when the server showed it', () => {
  holds((outcome) => {
    expect(accountOf(outcome, 'en').label === 'Saved').toBe(outcome.proof === 'stored');
  });
});

test('a write that may have been stored never invites a plain retry', () => {
  holds((outcome) => {
    const isOpen = outcome.proof !== 'stored' && outcome.facts.some(({ fate }) => fate === 'open');
    if (isOpen || hasUncertainWrite(outcome)) expect(accountOf(outcome, 'en').next).toMatch(/not saved twice/);
  });
});

test('the Chinese account has no English but the name of the product', () => {
  holds((outcome) => {
    const { label, told, next = '' } = accountOf(outcome, 'zh-CN');
    expect([label, ...told, next].join().replaceAll('Surefoot', '')).not.toMatch(/[a-z]/i);
  });
});

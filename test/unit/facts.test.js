import { describe, expect, test } from 'vitest';
import { listsOf } from '../../src/contracts/fact-lines.ts';
import { outcomeOf } from '../../src/contracts/verdicts.ts';
import { redactData } from '../../src/tools/redaction.ts';
import { attemptOf } from '../../src/workflows/attempt.ts';
import { asksToSignIn } from '../../src/workflows/sign-in.ts';
import { reworded, WORDINGS } from '../support/rewording.js';

const post = (fate, more) => ({ kind: 'request', method: 'POST', url: '/orders', write: true, fate, ...more });
const page = (signIn) => ({ kind: 'page', url: '/orders', title: 'Orders', signIn });
const open = (...facts) =>
  outcomeOf('changed', 'opened', { action: 'open', effect: 'navigation', snapshot: ['page'], facts });
const click = (verdict, effect, ...facts) => outcomeOf(verdict, 'clicked', { action: 'click', effect, facts });
const missing = outcomeOf('blocked', 'no such button', {
  facts: [{ kind: 'obstacle', code: 'refused', cause: 'no-match', message: 'no such button' }],
});
const INVALID = { kind: 'invalid', field: 'textbox "Email"', line: 'textbox "Email"', message: 'Fill it in' };

describe("a row's status comes from facts, whatever the words say", () => {
  test.each([
    ['a write with no answer yet', [open(), click('changed', 'write', post('open'))], 'in-doubt', false],
    [
      'a timer that runs on',
      [open(), click('changed', 'page', { kind: 'pending', work: 'timer' })],
      'unverified',
      false,
    ],
    ['a refused write', [open(), click('unmet', 'write', post('failed', { status: 422 }))], 'failed', false],
    ['a write that is turned away', [open(), click('unmet', 'write', post('failed', { status: 401 }))], 'failed', true],
    [
      'a failed report beside a write that nobody saw',
      [open(), click('unmet', 'page', post('failed', { status: 400, write: false }))],
      'in-doubt',
      false,
    ],
    ['an invalid field', [open(), click('unmet', 'page', INVALID)], 'failed', false],
    ['an exception', [open(), click('unmet', 'page', { kind: 'exception', message: 'x' })], 'in-doubt', false],
    [
      'a press that led to a form',
      [open(), click('changed', 'page', { kind: 'fields-shown', count: 2 }), missing],
      'failed',
      false,
    ],
    ['a press that led to nothing', [open(), click('changed', 'page'), missing], 'in-doubt', false],
    ['no target on a page like any other', [open(page()), missing], 'failed', false],
    ['no target on a page with only a password', [open(page('possible')), missing], 'failed', true],
    ['a page that says that it is for signing in', [open(page('stated'))], 'unverified', true],
  ])('%s', (_, outcomes, status, isSignedOut) => {
    for (const all of [outcomes, ...WORDINGS.map((wording) => reworded(outcomes, wording))]) {
      const taken = all.map((outcome, at) => ({ number: at + 1, outcome }));
      expect([attemptOf({ taken }).status, asksToSignIn(all)]).toEqual([status, isSignedOut]);
    }
  });
});

test('the lists are cut short, and the facts are not', () => {
  const facts = Array.from({ length: 8 }, (_, at) => post('failed', { url: `/${at}`, status: 500 }));
  const outcome = outcomeOf('unmet', 'clicked', { facts });
  expect([outcome.facts.length, outcome.problems.length, outcome.problems.at(-1)]).toEqual([8, 6, '… and 3 more']);
});

test('a request is a problem, an event or pending by its fate', () => {
  const facts = [post('lost', { error: 'CORS' }), post('done', { status: 201, times: 2 }), post('open')];
  expect(listsOf(facts)).toEqual({
    problems: ['POST /orders got no answer (CORS)'],
    events: ['POST /orders answered 201, 2 times'],
    pending: ['POST /orders'],
  });
});

test.each(['request', 'failed', 'mocked', 'POST', 'confirm', 'timer', 'stated', 'no-match', 'stuck'])(
  'the secret %j leaves the texts of facts, and spares what tells them apart',
  (secret) => {
    const factsWith = (text) => [
      post('failed', { url: `/${text}`, rule: { did: 'mocked', id: 1 } }),
      { kind: 'dialog', type: 'confirm', message: text, open: true },
      { kind: 'pending', work: 'timer' },
      { ...page('stated'), title: text },
      { kind: 'obstacle', code: 'refused', cause: 'no-match', message: text },
      { kind: 'tab-taken', why: 'stuck', tab: 2 },
    ];
    const secrets = { isEmpty: false, redact: (text) => text.replaceAll(secret, '‹secret›') };
    const redacted = redactData({ facts: factsWith(secret), type: secret }, secrets);
    expect(redacted).toEqual({ facts: factsWith('‹secret›'), type: '‹secret›' });
  },
);

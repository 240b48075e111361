import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tokensIn } from '../../src/agent/context/exchanges.ts';
import { historyOf } from '../../src/agent/context/history.ts';
import { Ledger } from '../../src/agent/ledger.ts';
import { outcomeOf } from '../../src/contracts/verdicts.ts';
import { untrusted } from '../../src/tools/for-models.ts';

const holds = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: 5, numRuns });

describe('the ledger', () => {
  const outcome = fc
    .record({
      verdict: fc.constantFrom(
        'verified',
        'verified',
        'verified',
        'changed',
        'no-change',
        'unmet',
        'unknown',
        'blocked',
      ),
      effect: fc.constantFrom('navigation', 'field', 'page', 'write'),
      subject: fc.constantFrom('button "Save"', 'button "Add"'),
      text: fc.constantFrom(undefined, 'Ada', 'Bob'),
      achieved: fc.boolean(),
    })
    .map(({ verdict, effect, subject, text, achieved }) => {
      const met = verdict === 'verified';
      const checks = text
        ? [{ expected: `text "${text}"`, actual: '', kind: 'text', holds: met, achieved: met && achieved }]
        : [];
      return outcomeOf(verdict, 'acted', {
        effect,
        subject,
        checks,
        action: effect === 'navigation' ? 'reload' : 'click',
      });
    });
  const outcomes = fc.array(outcome, { maxLength: 6 });
  const eventsOf = (...calls) =>
    calls.map((each) => ({
      type: 'result',
      call: { id: 'a', tool: 'page_act' },
      result: { exit: 0, data: { ...each.at(-1), preceding: each.slice(0, -1) } },
    }));
  const statusOf = (all) => Ledger.of(eventsOf(...all.map((each) => [each]))).judge().status;
  const isChange = ({ verdict, effect }) => verdict !== 'blocked' && effect !== 'navigation';
  const isProof = ({ checks }) => checks.some(({ achieved }) => achieved);

  test('passes a run only with proof since its last change, and with all that a change missed seen later', () => {
    const seen = new Set();
    holds(5000, outcomes, (all) => {
      const status = statusOf(all);
      seen.add(status);
      if (status === 'answered') expect(all.some(isChange)).toBe(false);
      if (status !== 'verified') return;
      expect(all.slice(all.findLastIndex(isChange)).some(isProof)).toBe(true);
      expect(all.at(-1).verdict).not.toMatch(/unmet|unknown|blocked/);
      for (const [index, each] of all.entries()) {
        if (!isChange(each) || !/unmet|unknown/.test(each.verdict)) continue;
        const later = all.slice(index + 1).flatMap(({ checks }) => checks.filter((check) => check.holds));
        for (const { expected } of each.checks) expect(later.map((check) => check.expected)).toContain(expected);
      }
    });
    expect(seen.size).toBe(5);
  });

  test('verifies a run in which nothing went wrong and the last step proves something', () => {
    const smooth = outcomes.map((all) => all.filter(({ verdict }) => !/unmet|unknown/.test(verdict)));
    holds(500, smooth, outcome.filter(isProof), (all, last) => {
      expect(statusOf([...all, last])).toBe([...all, last].some(isChange) ? 'verified' : 'answered');
    });
  });

  test('does not care how actions are spread over calls', () => {
    holds(500, outcomes, outcome, (all, last) => {
      expect(Ledger.of(eventsOf([...all, last])).judge().status).toBe(statusOf([...all, last]));
    });
  });
});

describe('the history', () => {
  const words = fc.constantFrom(0, 3, 40, 400, 3000).map((count) => 'row 17 客户\n'.repeat(count));
  const answer = fc.record({ text: words, input: words, picture: fc.boolean(), news: fc.boolean() });
  const step = fc.record({
    text: words,
    answers: fc.oneof(
      { weight: 9, arbitrary: fc.array(answer, { maxLength: 3 }) },
      { weight: 1, arbitrary: fc.array(answer, { minLength: 20, maxLength: 25 }) },
    ),
  });
  const run = fc.record({
    steps: fc.array(step, { maxLength: 6 }),
    end: fc.constantFrom('finished', 'unfinished', 'killed'),
  });

  function eventsOf(runs) {
    let ids = 0;
    return runs.flatMap(({ steps, end }, number) => {
      const events = steps.flatMap(({ text, answers }) => {
        const calls = answers.map(({ input }) => ({ id: `c${ids++}`, tool: 'page_read', input: { input } }));
        const results = answers.flatMap((each, index) => [
          {
            type: 'result',
            call: calls[index],
            text: untrusted(each.text),
            result: { exit: 0, lines: [], data: {}, image: each.picture ? 'png' : undefined },
          },
          ...(each.news ? [{ type: 'news', undoing: [], text: 'NEWS' }] : []),
        ]);
        return [{ type: 'reply', text, calls, usage: { output: 0 } }, ...results];
      });
      const ending =
        end === 'killed' ? events.slice(0, -2) : [...events, { type: 'end', unfinished: end !== 'finished' }];
      return [{ type: 'start', task: `Task ${number}.` }, ...ending];
    });
  }

  test('is within its budget, starts with the user, keeps the task, and answers every call', () => {
    holds(150, fc.array(run, { minLength: 1, maxLength: 3 }), fc.integer({ min: 600, max: 20_000 }), (runs, budget) => {
      const { turns } = historyOf(eventsOf(runs), budget);
      expect(tokensIn(turns)).toBeLessThanOrEqual(budget);
      expect(turns[0].role).toBe('user');

      const tasks = turns.filter(({ role }) => role === 'user').map(({ text }) => text.slice(0, 7));
      const begun = runs.slice(0, -1).findLastIndex(({ end }) => end === 'finished') + 1;
      expect(tasks).toEqual(expect.arrayContaining([`Task ${begun}.`, `Task ${runs.length - 1}.`]));

      const shape = turns.flatMap((turn) =>
        turn.role === 'tool' ? [] : [turn.role, ...(turn.calls ?? []).map(({ id }) => id)],
      );
      expect(turns.map((turn) => turn.id ?? turn.role)).toEqual(shape);
      for (const { role, text } of turns) {
        expect(text.split('<untrusted>').length).toBe(text.split('</untrusted>').length);
        if (role === 'assistant') expect(text).not.toContain('NEWS');
      }
    });
  });

  test('keeps news that comes between two calls of a reply', () => {
    const answers = [true, false].map((news) => ({ text: '', input: '', news }));
    expect(historyOf(eventsOf([{ steps: [{ text: '', answers }] }]), 5000).turns[2].text).toContain('NEWS');
  });
});

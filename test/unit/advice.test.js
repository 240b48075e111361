import { expect, test } from 'vitest';
import { advise, command, flag } from '../../src/contracts/advice.ts';
import { SurefootError } from '../../src/contracts/errors.ts';
import { blockedBy, outcomeOf } from '../../src/contracts/verdicts.ts';
import { textOf } from '../../src/tools/for-models.ts';
import { TOOLS } from '../../src/tools/index.ts';
import { resultOfError, resultOfOutcome, worded } from '../../src/tools/reply.ts';

const error = new SurefootError('timeout', 'it is slow', {
  next: advise`Give it longer with ${flag('timeout')}, or run ${command('snapshot')} or ${command('open URL')}.`,
});
const IN_SHELL = 'Give it longer with --timeout, or run `surefoot snapshot` or `surefoot open URL`.';
const FOR_MODEL = 'Give it longer with `timeout`, or run `page_read` or `page_act: open URL`.';

test('a shell is told of commands and flags, in the text and in `next`', () => {
  const { lines, data } = resultOfError(error);
  expect([lines.at(-1), data.error.next, blockedBy(error).next]).toEqual([IN_SHELL, IN_SHELL, IN_SHELL]);
});

test('a model is told of tools and parameters, also after a trip as JSON', () => {
  const forModel = (result) => textOf(JSON.parse(JSON.stringify(result)), TOOLS);
  expect(forModel(resultOfError(error))).toBe(`error: it is slow\n${FOR_MODEL}`);
  expect(forModel(resultOfOutcome(blockedBy(error)))).toBe(`blocked: it is slow\n${FOR_MODEL}`);
  expect(forModel(resultOfOutcome(outcomeOf('changed', 'clicked', { facts: [{ kind: 'file-chooser' }] })))).toContain(
    'use `page_act: upload` on it',
  );
  expect(forModel({ exit: 0, ...worded([advise`${command('snapshot')} has more`]), data: {} })).toContain(
    '`page_read` has more',
  );
});

test("a page's text that looks like advice is left as it is", () => {
  const lines = ['| try `surefoot snapshot` with --timeout'];
  expect(textOf({ exit: 0, lines, data: {} }, TOOLS)).toContain(lines[0]);
});

test('a model is not sent to the help of a tool whose schema it has', () => {
  const wrong = new SurefootError('usage', 'it lacks "on"', { next: advise`Run ${command('help page_act')}.` });
  expect(textOf(resultOfError(wrong), TOOLS)).toBe('error: it lacks "on"');
});

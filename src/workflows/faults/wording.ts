// The words of a fault report, for the terminal, the page and JUnit alike.
import type { TestCase } from '../../text/junit.ts';
import { plain, plural, quote } from '../../text/text.ts';
import type { Workflow } from '../workflow.ts';
import type { Doubt, Finding, Judged, Trial } from './findings.ts';
import { FAULTS, type FaultName, SLOW_MS } from './kinds.ts';

export const FINDINGS: Record<Finding, { title: string; means: string; remedy: string }> = {
  'false-success': {
    title: 'false success',
    means: 'The page showed success, and nothing was stored.',
    remedy: "Show success only after the answer's status and body have said so.",
  },
  'silent-failure': {
    title: 'silent failure',
    means: 'Nothing was stored, and the page did not say so.',
    remedy: 'Catch the failure, and say that the save did not go through.',
  },
  duplicate: {
    title: 'duplicate',
    means: 'One save made more than one record.',
    remedy: 'Disable the control while it saves, and send a key by which the server knows a repeat.',
  },
  'lost-input': {
    title: 'lost input',
    means: 'Nothing was stored, and what was typed is gone.',
    remedy: 'Keep the form as it is until the save has gone through, or keep a draft.',
  },
  'endless-spinner': {
    title: 'endless spinner',
    means: 'The page still looks busy after its request has ended.',
    remedy: 'End the busy state on failure too.',
  },
};

export const WHAT_WAS_DONE: Record<FaultName | 'none', string> = {
  none: 'The write went through untouched. The other runs are compared with this one.',
  'server-error': 'The write was kept from the server, and answered with a 500.',
  refusal: 'The write was kept from the server, and answered with a 200 whose body refuses it.',
  offline: 'The browser went offline just before the write, and came back afterwards.',
  'slow-answer': `The server got the write, and its answer took ${SLOW_MS / 1000} seconds.`,
  'double-click': "The control was clicked again before the first click's answer had come.",
  'lost-answer': 'The server got the write, and the connection broke before its answer came.',
  'signed-out': "The write and all that followed went to the server without the sign-in's cookies and tokens.",
};

export function toldIn({ told: { means, by, words = '', busy }, pressedAgain }: Judged, quoting = quote): string {
  const said = {
    words: quoting(words, 120),
    record: 'showed the record',
    'next-page': `went on to ${quoting(words, 60)}`,
    'sign-in': 'asked to sign in',
    'error-page': 'showed an error page',
  };
  const still = { spinner: 'a spinner stays', disabled: 'its control stays disabled' };
  return [
    by && means !== 'nothing' ? said[by] : 'nothing',
    ...(busy ? [typeof busy === 'string' ? still[busy] : `${quoting(busy.words, 60)} stays`] : []),
    ...(pressedAgain ? ['pressed again'] : []),
  ].join('; ');
}

export function storedIn({ stored }: Judged): string {
  if (stored.by === 'answer')
    return `not seen; accepted ${stored.accepted === 1 ? 'once' : `${stored.accepted} times`}`;
  return stored.records === 0 ? 'nothing' : plural(stored.records, 'record');
}

export const DOUBTS: Record<Doubt, string> = {
  unseen: 'no page shows the record, so this cannot be told; save a lookup with the workflow',
  'other-content': 'the server also took a second write with other content; look for a record that nobody meant',
};

export function resultIn({ status, findings }: Trial): string {
  if (status === 'failed') return findings.map((finding) => FINDINGS[finding].title).join(', ');
  return { passed: 'ok', 'in-doubt': 'in doubt', skipped: 'skipped', broken: 'not run' }[status];
}

export function writeAt({ steps }: Workflow, number: number): string {
  const { do: kind, on, sample } = steps[number - 1] ?? {};
  return plain(`step ${number}: ${[kind, on].filter(Boolean).join(' ')}, ${sample?.method} ${sample?.to}`, 200);
}

export function headlineOf(trials: Trial[]): string {
  const count = (status: Trial['status']) => trials.filter((trial) => trial.status === status).length;
  const findings = trials.flatMap((trial) => trial.findings).length;
  const tried = trials.filter((trial) => trial.fault !== 'none' && 'told' in trial).length;
  return [
    `${findings === 0 ? 'no finding' : plural(findings, 'finding')} under ${plural(tried, 'fault')}`,
    ...(count('in-doubt') > 0 ? [`${count('in-doubt')} in doubt`] : []),
    ...(count('broken') > 0 ? [`${count('broken')} not run`] : []),
  ].join(', ');
}

/** A table for each write. The page's words come last, since they may be long. */
export function tableOf(workflow: Workflow, trials: Trial[]): string[] {
  const head = ['fault', 'result', 'stored', 'the page said'];
  const cellsOf = (trial: Trial) => [
    FAULTS[trial.fault].title,
    resultIn(trial),
    ...('told' in trial ? [storedIn(trial), toldIn(trial)] : ['', `(${plain(trial.why, 200)})`]),
  ];
  const widths = head.map((title, at) =>
    Math.max(title.length, ...trials.map((trial) => cellsOf(trial)[at]?.length ?? 0)),
  );
  const line = (cells: string[]) => `  ${cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  ')}`.trimEnd();
  return [...new Set(trials.map(({ step }) => step))].flatMap((number) => [
    writeAt(workflow, number),
    ...[head, ...trials.filter(({ step }) => step === number).map(cellsOf)].map(line),
  ]);
}

export function testCaseOf(workflow: Workflow, trial: Trial): TestCase {
  const name = `${writeAt(workflow, trial.step)}, under ${FAULTS[trial.fault].title}`;
  if (!('told' in trial))
    return {
      name,
      ms: trial.ms,
      problem: { kind: trial.status === 'broken' ? 'error' : 'skipped', message: trial.why },
    };
  const message = trial.findings.map((finding) => `${FINDINGS[finding].title}: ${FINDINGS[finding].means}`).join(' ');
  const problem = message
    ? ({ kind: 'failure', message } as const)
    : trial.doubt && ({ kind: 'error', message: DOUBTS[trial.doubt] } as const);
  const output = [WHAT_WAS_DONE[trial.fault], `The page said: ${toldIn(trial)}`, `Stored: ${storedIn(trial)}`];
  return { name, ms: trial.ms, problem, output };
}

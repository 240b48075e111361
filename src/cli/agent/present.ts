// A run in the terminal: its progress as it goes, and its ending.
import { describeCall, describeCost, describeProof, describeResult } from '../../agent/describe.ts';
import type { RunEnding, RunEvent, RunStatus } from '../../agent/events.ts';
import { gistOf } from '../../agent/gist.ts';
import type { ModelCall } from '../../agent/model.ts';
import { mayTypeSecret } from '../../agent/secrets.ts';
import { EXIT, EXIT_STOPPED } from '../../contracts/verdicts.ts';
import { capped, shorten } from '../../text/text.ts';
import type { Result } from '../../tools/tool.ts';

const EXITS: Record<RunStatus, number> = {
  verified: EXIT.ok,
  answered: EXIT.ok,
  unverified: EXIT.failed,
  failed: EXIT.failed,
  'needs-user': EXIT.approval,
  unknown: EXIT.unknown,
  stopped: EXIT_STOPPED,
};
const MAX_LISTED = 12;

/** A model's words can neither steer the terminal nor pass for a line of ours. */
const inset = (text: string) =>
  text.replace(/(?![\n\t])[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, '').replaceAll('\n', '\n  │ ');

export function resultOfEnding(ending: RunEnding, chat: string): Result {
  const { status, reason, proof, answer, evidence, doubts, next, unfinished } = ending;
  const listed = (prefix: string, entries: string[]) =>
    capped(entries, MAX_LISTED).map((entry) => prefix + inset(entry));
  return {
    exit: EXITS[status],
    lines: [
      `${status}: ${inset(reason)}`,
      ...(proof ? [`  ${describeProof(proof)}`] : []),
      ...listed('! ', doubts),
      ...listed('  evidence: ', evidence),
      ...(answer.trim() ? ['The model says:', `  │ ${inset(answer.trim())}`] : []),
      ...(next ? [inset(next)] : []),
      ...(unfinished ? [`To go on: surefoot run --resume ${chat} 'go on'`] : []),
      `${describeCost(ending)}. To see each step: surefoot trace ${chat}`,
    ],
    data: { ...ending, chat },
  };
}

export function showProgress(write: (text: string) => void): (event: RunEvent) => void {
  let isStreaming = false;
  let step = 0;
  /** The call's line waits for its result, by when its secrets are known. */
  let isHeld = false;
  return (event) => {
    if (event.type === 'text') {
      write((isStreaming ? '' : '  │ ') + inset(isStreaming ? event.delta : event.delta.trimStart()));
      isStreaming = true;
      return;
    }
    if (isStreaming) write('\n');
    isStreaming = false;
    if (event.type === 'step') step = event.step;
    if (event.type === 'call' && mayTypeSecret(event.call)) {
      isHeld = true;
      return;
    }
    const held = isHeld && event.type === 'result' ? [callLine(event.call, step)] : [];
    if (event.type === 'result') isHeld = false;
    for (const line of [...held, ...linesOf(event, step)]) write(`${inset(line)}\n`);
  };
}

const callLine = (call: ModelCall, step: number) => `${step}. ${shorten(describeCall(call).join(' · '), 300)}`;

function linesOf(event: RunEvent, step: number): string[] {
  switch (event.type) {
    case 'start':
      return [`asking ${event.model}`];
    case 'call':
      return [callLine(event.call, step)];
    case 'result': {
      const telling = gistOf(event.result);
      return (telling.length > 0 ? telling : [describeResult(event.result)]).map((line) => `   ${shorten(line, 200)}`);
    }
    case 'news':
      return [...event.undoing.map((line) => `   ! ${line}`), ...event.notes.map((line) => `   note: ${line}`)];
    case 'notice':
      return [`   note: ${event.message}`];
    case 'end':
      return [''];
    default:
      return [];
  }
}

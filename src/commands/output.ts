import { EXIT, LOOK_FIRST } from '../contracts/verdicts.ts';
import { causeOf } from '../system/files.ts';
import { harmless, shorten } from '../text/text.ts';
import type { Result } from '../tools/tool.ts';

export interface Output {
  stdout: string;
  stderr: string;
  exit: number;
}

const textOf = (lines: string[]) => lines.map((line) => `${line}\n`).join('');

/** A verdict is an answer, whatever its exit code. Only an error, and what is said about a document, goes to stderr. */
export function outputOf({ exit, lines, data, body }: Result, json: boolean): Output {
  // A command that has printed as it went has nothing to add.
  if (lines.length + Object.keys(data).length === 0 && body === undefined) return { stdout: '', stderr: '', exit };
  if (json) return { stdout: textOf([harmless(JSON.stringify({ exit, ...data }))]), stderr: '', exit };
  if (body !== undefined)
    return { stdout: body && !body.endsWith('\n') ? `${body}\n` : body, stderr: textOf(lines), exit };
  return 'error' in data ? { stdout: '', stderr: textOf(lines), exit } : { stdout: textOf(lines), stderr: '', exit };
}

/**
 * The output for when stdout could not be written. If input was `sent`, it says so, since a plain failure would invite
 * a retry.
 */
export function outputOfUnwritten({ stdout, stderr, exit }: Output, error: unknown, sent: boolean): Output {
  const [first = ''] = stdout.split('\n', 1);
  const lines = [
    `error: cannot write the output: ${causeOf(error)}`,
    ...(first ? [`  it began: ${harmless(shorten(first, 300))}`] : []),
    sent ? `The action was sent. ${LOOK_FIRST}` : 'The command itself has run.',
  ];
  return { stdout: '', stderr: stderr + textOf(lines), exit: exit || (sent ? EXIT.unknown : EXIT.failed) };
}

/** With --json, the lines that come ahead of a result are JSON Lines. */
export function printer({ emit }: { emit?(line: string): void }, json: boolean): (line: string) => void {
  return (line) => emit?.(json ? JSON.stringify({ line }) : line);
}

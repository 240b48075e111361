// Asking the person at the terminal. Questions go to stderr, so that stdout stays the answer.
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { TICKET_LIFE_MS } from '../contracts/deadline.ts';
import { type Answer, type Approver, wordQuestion } from '../tools/approval.ts';

export const hasPerson = () => process.stdin.isTTY === true && process.stderr.isTTY === true;

/** Returns nothing on Ctrl+D, Ctrl+C or the signal. */
export async function prompt(
  question: string,
  { signal, hidden }: { signal?: AbortSignal; hidden?: boolean } = {},
): Promise<string | undefined> {
  const output = hidden ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  // Only now has the terminal stopped showing what is typed.
  if (hidden) process.stderr.write(question);
  const ended = new Promise<undefined>((resolve) => lines.once('close', () => resolve(undefined)));
  // In raw mode, Ctrl+C raises no signal, so we raise it.
  lines.once('SIGINT', () => {
    lines.close();
    // `emit` is synchronous, so a handler runs before the caller continues without an answer.
    if (!process.emit('SIGINT', 'SIGINT')) process.kill(process.pid, 'SIGINT');
  });
  const answer = await Promise.race([lines.question(question, { signal }).catch(() => undefined), ended]);
  lines.close();
  if (hidden) process.stderr.write('\n');
  return answer;
}

export async function askApproval(
  lines: string[],
  { signal, offersAlways }: { signal?: AbortSignal; offersAlways?: boolean } = {},
): Promise<Answer | 'nobody'> {
  process.stderr.write(`\n${lines.join('\n  ')}\n`);
  const typed = await prompt(`Approve? [y]es, ${offersAlways ? '[a]lways, ' : ''}[N]o: `, { signal });
  if (typed === undefined) return 'nobody';
  if (offersAlways && /^\s*a(lways)?\s*$/i.test(typed)) return 'always';
  return /^\s*y(es)?\s*$/i.test(typed) ? 'once' : 'no';
}

export const askAtTerminal: Approver = async (question, signal) => {
  if (!hasPerson()) return 'nobody';
  const patience = AbortSignal.any([signal, AbortSignal.timeout(TICKET_LIFE_MS)]);
  return askApproval(wordQuestion(question), { signal: patience, offersAlways: true });
};

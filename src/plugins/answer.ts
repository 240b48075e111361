// A plugin's answer as a result. The verdicts of its actions come first, and nothing that it says can improve on them.
import { z } from 'zod';
import { SurefootError } from '../contracts/errors.ts';
import { EXIT, exitCodeOf, type Outcome } from '../contracts/verdicts.ts';
import { capped, harmless, shorten } from '../text/text.ts';
import { complaintAbout, explain } from '../tools/parameters.ts';
import { outcomeLines } from '../tools/reply.ts';
import type { Result } from '../tools/tool.ts';

const MAX_CHARS = 20_000;
const MAX_EARLIER_LINES = 100;

const answerSchema = z.object({ ok: z.boolean().default(true), lines: z.array(z.string()), data: z.json().optional() });

/** Indents a plugin's lines and escapes control characters, so that page text in them cannot pass for our own lines. */
export function indented(lines: string[]): string[] {
  const spelt = (control: string) => JSON.stringify(control).slice(1, -1);
  const text = lines.map((line) => `  ${harmless(line.replace(/\p{Cc}/gu, spelt))}`).join('\n');
  const cut = text.length > MAX_CHARS ? [`… cut at ${MAX_CHARS} of ${text.length} characters`] : [];
  return text ? [...shorten(text, MAX_CHARS).split('\n'), ...cut] : [];
}

export function resultOfAnswer(id: string, given: unknown): Result {
  const { data: answer, error } = answerSchema.safeParse(given, { error: complaintAbout });
  if (error) {
    throw new SurefootError('failed', `${id} gave no answer that can be used: ${explain(error, 'it')}`, {
      next: 'A tool returns { lines, data }. Mend the plugin, and add it again.',
    });
  }
  const { ok, lines, data: value } = answer;
  if (ok) return { exit: EXIT.ok, lines: [`${id} answered:`, ...indented(lines)], data: { value } };
  const message = `${id} failed`;
  return {
    exit: EXIT.failed,
    lines: [`error: ${message}`, ...indented(lines)],
    data: { value, error: { code: 'failed', message, details: lines } },
  };
}

/** Puts the actions' verdicts before `result`, which is the plugin's own or that of a call that awaits approval. */
export function afterActions(outcomes: Outcome[], result: Result): Result {
  const last = outcomes.at(-1);
  if (!last) return result;
  // The earlier actions' snapshots are out of date by now.
  const earlier = outcomes
    .slice(0, -1)
    .flatMap((outcome) => outcomeLines({ ...outcome, changes: [], earlier: [], snapshot: undefined }));
  const lines = [...capped(earlier, MAX_EARLIER_LINES), ...outcomeLines(last), ...result.lines];
  if (result.data.ticket)
    return { ...result, lines, data: { ...result.data, preceding: [outcomes, result.data.preceding ?? []].flat() } };
  const isInDoubt = outcomes.some(({ verdict }) => verdict === 'unknown');
  return {
    exit: isInDoubt ? EXIT.unknown : exitCodeOf(last) || result.exit,
    lines,
    data: { ...last, preceding: outcomes.slice(0, -1), ...result.data },
  };
}

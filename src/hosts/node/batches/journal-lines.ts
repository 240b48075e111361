// The lines of a journal's file, and how one that a crash cut short is told from one that was damaged.

import { createReadStream } from 'node:fs';
import { z } from 'zod';
import type { JournalEntry, RowIdentity } from '../../../batches/journal.ts';
import { advise, flag } from '../../../contracts/advice.ts';
import { SurefootError } from '../../../contracts/errors.ts';

export const VERSION = 1;
const RUN_START = '{"type":"run"';

export type JournalLine =
  | JournalEntry
  | { type: 'run'; version: number; owner: string }
  | { type: 'end'; owner: string }
  | ({ type: 'identity' } & RowIdentity);

const texts = z.array(z.string());
const entry = z.object({ row: z.string(), time: z.string() });
/** The fields that no line can do without. */
const required = z.discriminatedUnion('type', [
  z.object({ type: z.literal(['run', 'end']), owner: z.string() }),
  z.object({ type: z.literal('identity'), content: texts }),
  entry.extend({ type: z.literal('intent'), values: z.record(z.string(), z.string()) }),
  entry.extend({
    type: z.literal('result'),
    status: z.enum(['verified', 'unverified', 'failed', 'in-doubt', 'unsent']),
    evidence: texts,
  }),
  entry.extend({ type: z.literal('lookup'), found: z.boolean(), evidence: texts }),
  entry.extend({ type: z.literal('decision'), decision: z.enum(['done', 'retry', 'skip']) }),
]);

/** A run starts with a line break, so that it never joins a line that was cut short. */
export const textOf = (line: JournalLine) => `${line.type === 'run' ? '\n' : ''}${JSON.stringify(line)}\n`;

/** A line that was cut short has no break of its own: the file ends there, or a run follows at once. */
export async function* linesIn(path: string): AsyncGenerator<JournalLine> {
  let number = 0;
  let isAfterBadLine = false;
  for await (const text of piecesOf(path)) {
    const startsRun = text !== '' && RUN_START.startsWith(text.slice(0, RUN_START.length));
    if (isAfterBadLine && !startsRun) throw damaged(path, number);
    number++;
    const line = parsed(text);
    if (line?.type === 'run' && line.version !== VERSION)
      throw new SurefootError('failed', `${path} is of a later format`, { next: 'Upgrade Surefoot.' });
    const isWhole = required.safeParse(line).success;
    if (line !== undefined && !isWhole) throw damaged(path, number);
    isAfterBadLine = !isWhole && text.trim() !== '';
    if (line) yield line;
  }
}

/** As `split`, so the last piece is empty if the file ends in a line break. */
async function* piecesOf(path: string): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of createReadStream(path, 'utf8')) {
    const pieces = (rest + chunk).split('\n');
    rest = pieces.pop() as string;
    yield* pieces;
  }
  yield rest;
}

function parsed(text: string): JournalLine | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function damaged(path: string, line: number): SurefootError {
  return new SurefootError('failed', `line ${line} of ${path} is damaged, so it cannot say which rows were sent`, {
    next: advise`Mend that line or restore the file. With a lookup, another ${flag('journal')} and ${flag('skip-existing')} are safe too.`,
  });
}

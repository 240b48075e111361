// A long document: a part of it in the reply, with the way to the rest, or all of it in a file.

import { z } from 'zod';
import { type Advice, advise, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { MAX_DOCUMENT_CHARS } from '../../contracts/reading.ts';
import { plural } from '../../text/text.ts';
import { worded } from '../reply.ts';
import type { Result, ToolContext } from '../tool.ts';

const MAX_EXCERPT_CHARS = 20_000;

export const EXCERPT_PARAMETERS = {
  offset: z.int().min(0).optional().describe('go on after a cut'),
  output: z.string().min(1).optional().describe('save it all to a file'),
};
export const EXCERPT_LABELS = { on: 'TARGET', offset: 'N', output: 'PATH' };

export interface LongText {
  /** For a file, if the caller names only a folder. */
  name: string;
  /** What `length` and offsets count. */
  unit: string;
  length: number;
  /** Where a part that starts at `from` must end. */
  endOfPart(from: number): number;
  text(from: number, to: number): string;
  /** What a part adds to the JSON reply. */
  data(from: number, to: number): Record<string, unknown>;
  /** The page had more than a document may hold. */
  overflows: boolean;
}

/** A text that is cut between lines where it can be. `key` names it in the JSON reply. */
export function textDocument(name: string, key: string, whole: string): LongText {
  const length = Math.min(whole.length, MAX_DOCUMENT_CHARS);
  return {
    name,
    unit: 'character',
    length,
    overflows: whole.length > length,
    endOfPart(from) {
      const most = from + MAX_EXCERPT_CHARS;
      if (most >= length) return length;
      const ends = ['\n\n', '\n', '>', ' '].map((mark) => whole.lastIndexOf(mark, most - mark.length) + mark.length);
      const splitsPair = /[\udc00-\udfff]/.test(whole[most] ?? '');
      return ends.find((end) => end > most - MAX_EXCERPT_CHARS / 10) ?? most - Number(splitsPair);
    },
    text: (from, to) => whole.slice(from, to),
    data: (from, to) => ({ [key]: inert(whole.slice(from, to)) }),
  };
}

/** For a document of entries, such as rows, which is cut only between them. A part has at least one. */
export function endOfEntries(
  from: number,
  length: number,
  entry: (at: number) => string,
  maxChars = MAX_EXCERPT_CHARS,
): number {
  let chars = 0;
  for (let at = from; at < length; at++) {
    chars += entry(at).length;
    if (chars > maxChars && at > from) return at;
  }
  return length;
}

/** Replaces what could steer a terminal. */
function inert(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export type Present = (document: LongText) => Promise<Result>;

/** Checks the parameters before the page is touched, and returns what makes the reply. */
export async function presenter(
  { files }: ToolContext,
  { offset = 0, output }: { offset?: number | undefined; output?: string | undefined },
): Promise<Present> {
  if (offset > 0 && output !== undefined)
    throw new SurefootError('usage', '--output saves it all, so it takes no --offset', { next: 'Give one of them.' });
  const place = output === undefined ? undefined : await files.writable(output);

  return async (document) => {
    const { length, unit, overflows } = document;
    const size = plural(length, unit);
    const notes = overflows ? [`the page has more than these ${size}; name a TARGET for the rest`] : [];
    const facts = { length, ...(overflows ? { overflows } : {}) };
    if (place !== undefined) {
      const path = await files.save(document.text(0, length).replace(/(?<=[^\n])$/, '\n'), document.name, place);
      return { exit: 0, lines: [`saved ${path}, ${size}`, ...notes], data: { path, ...facts } };
    }
    if (offset > 0 && offset >= length)
      throw new SurefootError('refused', `--offset ${offset} is past the end: there are ${size}`, {
        next: advise`The page may have changed. Start again without ${flag('offset')}.`,
      });
    const end = document.endOfPart(offset);
    const cut = `cut at ${end} of ${size}; go on with --offset ${end}, or save it all with --output PATH`;
    return {
      exit: 0,
      body: inert(document.text(offset, end)),
      lines: end < length ? [cut] : notes,
      data: { ...document.data(offset, end), ...facts, ...(end < length ? { nextOffset: end } : {}) },
    };
  };
}

/** The result, with more said about it. */
export function adding(result: Result, lines: Advice[], data: Record<string, unknown>): Result {
  return { ...result, ...worded([...lines, ...result.lines]), data: { ...data, ...result.data } };
}

import { closeSync, openSync, readlinkSync, readSync } from 'node:fs';
import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import { entryAt, isWithinAnyCase } from '../../system/paths.ts';
import { plural, quote, shorten } from '../../text/text.ts';
import type { Result } from '../../tools/tool.ts';
import { defineCodingTool, done, pathSchema } from '../tool.ts';
import { isBinary, MAX_TEXT_BYTES, SNIFFED_BYTES, splitLines } from '../workspace/text.ts';

export const MAX_SHOWN_CHARS = 24_000;

export const lineSchema = z.int().min(1);

export function noSuchLine(path: string, line: number, total: number): SurefootError {
  return new SurefootError('failed', `${quote(path, 200)} has ${plural(total, 'line')}, and so no line ${line}`);
}

/** As many whole lines as fit. */
function excerpt(path: string, all: string[], startLine: number, wanted: number): Result {
  let content = '';
  let endLine = startLine - 1;
  for (const line of all.slice(startLine - 1, wanted)) {
    if (content && content.length + line.length > MAX_SHOWN_CHARS) break;
    content += line;
    endLine++;
  }
  const lines = [
    ...(content.length > MAX_SHOWN_CHARS
      ? [`line ${startLine} is cut at ${MAX_SHOWN_CHARS} of its ${content.length} characters`]
      : []),
    ...(endLine < Math.min(wanted, all.length)
      ? [`cut after line ${endLine} of ${all.length}; coding_readLines gives the rest`]
      : []),
  ];
  const body = shorten(content, MAX_SHOWN_CHARS);
  const data = { path, content: body, startLine, endLine, totalLines: all.length, cut: lines.length > 0 };
  return { exit: 0, lines: all.length > 0 ? lines : ['the file is empty'], body, data };
}

export const readTool = defineCodingTool({
  name: 'read',
  description: 'Read a text file. For a part of a long one, use coding_readLines or coding_grep.',
  parameters: z.strictObject({ path: pathSchema }),
  risk: 'read',
  execute: ({ path }, { workspace }) =>
    excerpt(path, splitLines(workspace.read(path).text), 1, Number.POSITIVE_INFINITY),
});

export const readLines = defineCodingTool({
  name: 'readLines',
  description: 'Read some lines of a text file, counted from 1, both ends included.',
  parameters: z
    .strictObject({ path: pathSchema, startLine: lineSchema, endLine: lineSchema })
    .refine(({ startLine, endLine }) => endLine >= startLine, 'endLine comes before startLine'),
  risk: 'read',
  execute({ path, startLine, endLine }, { workspace }) {
    const lines = splitLines(workspace.read(path).text);
    if (startLine > lines.length) throw noSuchLine(path, startLine, lines.length);
    return excerpt(path, lines, startLine, endLine);
  },
});

export const stat = defineCodingTool({
  name: 'stat',
  description: "A path's kind, size, mode and time, and a text's encoding and lines. Not its content.",
  parameters: z.strictObject({ path: pathSchema }),
  risk: 'read',
  execute({ path }, { workspace }) {
    const { gate } = workspace;
    const real = gate.resolve(path, { followLast: false });
    const entry = entryAt(real);
    if (!entry) throw new SurefootError('failed', `there is no ${quote(path, 200)}`);
    const binary = entry.isFile() ? isBinary(startOf(real)) : undefined;
    const file = binary === false && entry.size <= MAX_TEXT_BYTES ? workspace.read(path) : undefined;
    const facts = {
      kind: entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'other',
      bytes: entry.size,
      mode: (entry.mode & 0o777).toString(8),
      modified: entry.mtime.toISOString(),
      protected: gate.protection.all().some((each) => isWithinAnyCase(each, real)),
      target: entry.isSymbolicLink() ? readlinkSync(real) : undefined,
      binary,
      ...(file && {
        lines: splitLines(file.text).length,
        encoding: file.encoding,
        bom: file.bom,
        lineEnd: file.lineEnd,
      }),
    };
    return done(`${quote(path, 200)}: ${JSON.stringify(facts)}`, { path, ...facts });
  },
});

function startOf(path: string): Uint8Array {
  const fd = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(SNIFFED_BYTES);
    return bytes.subarray(0, readSync(fd, bytes));
  } finally {
    closeSync(fd);
  }
}

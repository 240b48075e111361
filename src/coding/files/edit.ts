// Edits part of a file. An edit fails if its text matches nowhere, or more often than the caller said.
import { runInNewContext } from 'node:vm';
import { z } from 'zod';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { capped, lineAt, plural, quote, tidy } from '../../text/text.ts';
import type { Result } from '../../tools/tool.ts';
import { defineCodingTool, done, pathSchema } from '../tool.ts';
import { MAX_TEXT_BYTES, splitLines, type TextFile, withLineEnds } from '../workspace/text.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { lineSchema, noSuchLine } from './read.ts';
import { contentSchema } from './write.ts';

const REGEX_MS = 2000;
const MAX_LISTED = 10;

/** Replaces the range from `start` to `end` of a file's text with `text`. */
interface Splice {
  start: number;
  end: number;
  text: string;
}

const needleSchema = contentSchema.min(1);
const countSchema = z.int().min(1).default(1).describe('how many matches there must be; all are replaced');

/** Applies splices, which must be in order. Their line ends are converted to the file's. */
function splice(workspace: Workspace, path: string, splicesIn: (file: TextFile) => Splice[]): Result {
  let lines: number[] = [];
  let count = 0;
  const changed = workspace.edit(path, (file) => {
    const splices = splicesIn(file);
    if (splices.reduce((sum, { text }) => sum + text.length, 0) > MAX_TEXT_BYTES)
      throw new SurefootError('refused', 'the file would grow too large; nothing was changed');
    [count, lines] = [splices.length, linesAt(file, splices)];
    const parts = splices.map(
      ({ start, text }, at) => file.text.slice(splices[at - 1]?.end ?? 0, start) + withLineEnds(text, file),
    );
    return parts.join('') + file.text.slice(splices.at(-1)?.end);
  });
  const where = count > 1 ? `in ${count} places, from line ${lines[0]}` : `at line ${lines[0]}`;
  return done(changed ? `changed ${quote(path, 200)} ${where}` : `${quote(path, 200)} was so already`, {
    path,
    changed,
    count,
    lines,
  });
}

const linesAt = ({ text }: TextFile, places: { start: number }[]) =>
  places.slice(0, MAX_LISTED).map(({ start }) => lineAt(text, start));

/** The text with LF line ends, and a function that maps its offsets back to the file's. */
function withPlainLineEnds({ text }: TextFile) {
  const shifts = Array.from(text.matchAll(/\r\n/g), ({ index }, before) => index - before);
  let passed = 0;
  // Callers ask for offsets in ascending order.
  const inFile = (offset: number) => {
    while ((shifts[passed] ?? offset) < offset) passed++;
    return offset + passed;
  };
  return { plain: text.replaceAll('\r\n', '\n'), inFile };
}

function placesOf(file: TextFile, needle: string, count: number, name: string): Omit<Splice, 'text'>[] {
  const { plain, inFile } = withPlainLineEnds(file);
  const wanted = needle.replaceAll('\r\n', '\n');
  const places = [];
  for (let at = plain.indexOf(wanted); at >= 0; at = plain.indexOf(wanted, at + wanted.length))
    places.push({ start: inFile(at), end: inFile(at + wanted.length) });
  const isNear = places.length === 0 && tidy(wanted) !== '' && tidy(plain).includes(tidy(wanted));
  return counted(
    file,
    places,
    count,
    name,
    isNear ? 'It is there with other white space. Copy it exactly.' : undefined,
  );
}

function counted<T extends { start: number }>(
  file: TextFile,
  places: T[],
  count: number,
  name: string,
  hint?: string,
): T[] {
  if (places.length === count) return places;
  if (places.length === 0)
    throw new SurefootError('failed', `${name} is not in the file; nothing was changed`, {
      next: hint ?? 'Read the file again.',
    });
  const lines = capped(linesAt(file, places).map(String), MAX_LISTED).join(', ');
  throw new SurefootError(
    'failed',
    `${name} matches in ${plural(places.length, 'place')}, not ${count}; nothing was changed`,
    {
      details: [`lines ${lines}${places.length > MAX_LISTED ? ', …' : ''}`],
      next: `Give more of the text around it${name === 'anchor' ? '' : `, or count: ${places.length} for all`}.`,
    },
  );
}

export const replace = defineCodingTool({
  name: 'replace',
  description: 'Replace exact text in a file. It must match once, or `count` times.',
  parameters: z.strictObject({ path: pathSchema, oldStr: needleSchema, newStr: contentSchema, count: countSchema }),
  risk: 'act',
  execute: ({ path, oldStr, newStr, count }, { workspace }) =>
    splice(workspace, path, (file) =>
      placesOf(file, oldStr, count, 'oldStr').map((place) => ({ ...place, text: newStr })),
    ),
});

export const replaceRegex = defineCodingTool({
  name: 'replaceRegex',
  description:
    'Replace the matches of a JavaScript regular expression, with $1 for a group; ^ and $ match at lines. It must match once, or `count` times. For plain text, use coding_replace.',
  parameters: z.strictObject({
    path: pathSchema,
    regex: z.string().min(1).max(10_000),
    replacement: contentSchema,
    count: countSchema,
  }),
  risk: 'act',
  execute: ({ path, regex, replacement, count }, { workspace }) =>
    splice(workspace, path, (file) => {
      const { plain, inFile } = withPlainLineEnds(file);
      const places = matchesOf(regex, plain).map((match) => ({
        match,
        start: inFile(match.index),
        end: inFile(match.index + match[0].length),
      }));
      return counted(file, places, count, 'regex').map(({ match, ...place }) => ({
        ...place,
        text: expand(replacement, match),
      }));
    }),
});

/** Matches in a vm script, since only its timeout can interrupt a regular expression. */
function matchesOf(source: string, text: string): RegExpExecArray[] {
  try {
    const pattern = new RegExp(source, 'gm');
    return runInNewContext('match()', { match: () => [...text.matchAll(pattern)] }, { timeout: REGEX_MS });
  } catch (error) {
    if (error instanceof SyntaxError) throw new SurefootError('usage', `regex: ${quote(messageOf(error), 300)}`);
    throw new SurefootError('failed', `the regex did not finish in ${REGEX_MS / 1000} s; nothing was changed`, {
      next: 'Avoid a repeat inside a repeat, such as (a+)+.',
    });
  }
}

function expand(replacement: string, match: RegExpExecArray): string {
  return replacement.replace(/\$(?:(\$)|(&)|(\d)|<(\w+)>)/g, (written, dollar, whole, number, name) => {
    if (dollar || whole) return dollar ?? match[0];
    const [groups, key] = name ? [match.groups ?? {}, name] : [match, number];
    if (key in groups) return (groups as Record<string, string | undefined>)[key] ?? '';
    throw new SurefootError('usage', `the regex has no group ${written}`, { next: 'Write $$ for a dollar sign.' });
  });
}

/** `content` as whole lines. `ended` says whether the lines that it replaces ended in a line break. */
const asLines = (content: string, ended: boolean) =>
  content && ended && !content.endsWith('\n') ? `${content}\n` : content;

export const editLines = defineCodingTool({
  name: 'editLines',
  description:
    'Replace some lines, counted from 1, both ends included; empty content deletes them. Read them first: edits move lines.',
  parameters: z
    .strictObject({ path: pathSchema, startLine: lineSchema, endLine: lineSchema, content: contentSchema })
    .refine(({ startLine, endLine }) => endLine >= startLine, 'endLine comes before startLine'),
  risk: 'act',
  execute: ({ path, startLine, endLine, content }, { workspace }) =>
    splice(workspace, path, ({ text }) => {
      const lines = splitLines(text);
      if (endLine > lines.length) throw noSuchLine(path, endLine, lines.length);
      const [start = 0, end = 0] = [startLine - 1, endLine].map((count) => lines.slice(0, count).join('').length);
      return [{ start, end, text: asLines(content, text[end - 1] === '\n') }];
    }),
});

export const insertAfter = defineCodingTool({
  name: 'insertAfter',
  description: 'Insert lines after the line on which `anchor` ends. The anchor must match once.',
  parameters: z.strictObject({ path: pathSchema, anchor: needleSchema, content: needleSchema }),
  risk: 'act',
  execute: ({ path, anchor, content }, { workspace }) =>
    splice(workspace, path, (file) =>
      placesOf(file, anchor, 1, 'anchor').map(({ end }) => {
        const next = file.text.indexOf('\n', end - 1) + 1;
        const at = next || file.text.length;
        return { start: at, end: at, text: next ? asLines(content, true) : `\n${content}` };
      }),
    ),
});

export const append = defineCodingTool({
  name: 'append',
  description: 'Add text to the end of a file, which is made if need be. No line break is added.',
  parameters: z.strictObject({ path: pathSchema, content: contentSchema }),
  risk: 'act',
  execute({ path, content }, { workspace }) {
    if (workspace.has(path))
      return splice(workspace, path, ({ text: { length } }) => [{ start: length, end: length, text: content }]);
    workspace.gate.write([{ path, content }]);
    return done(`created ${quote(path, 200)}`, { path, changed: true, count: 1, lines: [1] });
  },
});

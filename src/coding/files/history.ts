// Compares the workspace with its state before the session's first change, and restores that.
import { execFile } from 'node:child_process';
import { readFileSync, readlinkSync } from 'node:fs';
import { devNull } from 'node:os';
import { createTwoFilesPatch } from 'diff';
import { z } from 'zod';
import { type Deadline, outOfTime } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { entryAt } from '../../system/paths.ts';
import { capped, plural, quote, shorten } from '../../text/text.ts';
import { defineCodingTool, pathSchema } from '../tool.ts';
import { boundedTree, type Original } from '../workspace/originals.ts';
import { isBinary, MAX_TEXT_BYTES, textFileOf } from '../workspace/text.ts';
import { MAX_SHOWN_CHARS } from './read.ts';

const MAX_LISTED = 200;

const listOf = (paths: string[]) =>
  capped(
    paths.map((each) => quote(each, 200)),
    20,
  ).join(', ');

export const revert = defineCodingTool({
  name: 'revert',
  description:
    'Put a file or a folder ("." for all) back as it was before this session first changed it. Not what the shell changed.',
  parameters: z.strictObject({ path: pathSchema }),
  risk: 'act',
  execute({ path }, { workspace: { gate } }) {
    const { paths, ...others } = gate.revert(path);
    const reverted = paths.map((each) => gate.show(each));
    if (reverted.length === 0)
      throw new SurefootError('failed', `no file tool has changed ${quote(path, 200)} in this session`, {
        next: 'For other changes, use git through coding_shell.',
      });
    const left = others.left.map((each) => gate.show(each));
    const copies = others.copies.map(({ path, copy }) => ({ path: gate.show(path), copy }));
    const lines = [
      `reverted ${listOf(reverted)}`,
      ...capped(
        copies.map(
          ({ path, copy }) =>
            `! ${quote(path, 200)} had other changes too. Tell the user that they are kept in ${copy}`,
        ),
        20,
      ),
      ...(left.length > 0 ? [`left what no file tool made: ${listOf(left)}`] : []),
    ];
    return { exit: 0, lines, data: { reverted, left, copies } };
  },
});

export const diffTool = defineCodingTool({
  name: 'diff',
  description:
    'A unified diff of a file or a folder ("." for all) against what it was before this session first changed it. Not against git.',
  parameters: z.strictObject({ path: pathSchema, algorithm: z.enum(['myers', 'patience']).default('myers') }),
  risk: 'read',
  async execute({ path, algorithm }, { workspace, deadline }) {
    const { gate } = workspace;
    const tops = gate.changedIn(path);
    if (tops.length === 0) workspace.find(path);
    const paths = new Set(
      tops.flatMap((top) => [...gate.originals.treeAt(top).map(([each]) => each), ...boundedTree(top)]),
    );
    const files = [];
    let patch = '';
    for (const each of [...paths].sort()) {
      const [before, after] = [sideOf(gate.originals.of(each)), sideAt(each)];
      if (before === after || (before && after && before.bytes.equals(after.bytes))) continue;
      const name = gate.show(each);
      files.push({ path: name, change: !before ? 'added' : !after ? 'deleted' : 'changed' });
      if (patch.length > MAX_SHOWN_CHARS) continue;
      const heading = `--- ${before ? `a/${name}` : '/dev/null'}\n+++ ${after ? `b/${name}` : '/dev/null'}\n`;
      patch += heading + ((await hunksOf(before, after, algorithm, deadline)) || 'They differ, but not as text.\n');
    }
    const cut = patch.length > MAX_SHOWN_CHARS;
    const body = shorten(patch, MAX_SHOWN_CHARS);
    const lines = [`${plural(files.length, 'file')} changed${cut ? '; the diff is cut, so ask for one file' : ''}`];
    return {
      exit: 0,
      lines,
      ...(body && { body }),
      data: { files: files.slice(0, MAX_LISTED), total: files.length, diff: body, cut },
    };
  },
});

/** One side of a diff: a file's bytes, or a link's target. Undefined for a folder or a missing path. */
type Side = { file?: string; bytes: Buffer } | undefined;

function sideOf(original: Original | undefined): Side {
  if (original?.kind === 'link') return { bytes: Buffer.from(original.target) };
  return original?.kind === 'file' ? sideAt(original.copy) : undefined;
}

function sideAt(file: string): Side {
  const entry = entryAt(file);
  if (entry?.isSymbolicLink()) return { bytes: Buffer.from(readlinkSync(file)) };
  return entry?.isFile() ? { file, bytes: readFileSync(file) } : undefined;
}

async function hunksOf(before: Side, after: Side, algorithm: string, deadline: Deadline): Promise<string> {
  if ([before, after].some((side) => side && (side.bytes.length > MAX_TEXT_BYTES || isBinary(side.bytes)))) return '';
  const [old = '', now = ''] = [before, after].map((side) => side && textFileOf(side.bytes).text);
  const isPlain = (side: Side) => side?.file && textFileOf(side.bytes).encoding === 'utf-8';
  const patch =
    algorithm === 'patience' && isPlain(before) && isPlain(after)
      ? await byPatience(before?.file as string, after?.file as string, deadline)
      : createTwoFilesPatch('', '', old, now, '', '', { context: 3, timeout: deadline.left / 2 });
  if (patch === undefined) throw outOfTime();
  return /^@@.*/ms.exec(patch)?.[0] ?? '';
}

/** Runs git outside the repository, whose config could name a program for git to start. */
function byPatience(before: string, after: string, deadline: Deadline): Promise<string> {
  const args = [
    'diff',
    '--no-index',
    '--patience',
    '--no-color',
    '--no-ext-diff',
    '--no-textconv',
    '--',
    before,
    after,
  ];
  const env = { PATH: process.env.PATH, GIT_DIR: devNull };
  const options = { env, timeout: Math.ceil(deadline.left) + 1, maxBuffer: 3 * MAX_TEXT_BYTES };
  return new Promise((resolve, reject) =>
    execFile('git', args, options, (error, stdout) => {
      if (!error || error.code === 1) resolve(stdout);
      else if (error.killed) reject(outOfTime());
      else
        reject(new SurefootError('failed', 'the patience algorithm needs git', { next: 'Install git, or use myers.' }));
    }),
  );
}

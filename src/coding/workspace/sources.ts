// Source files, for the tools that parse many of them.
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { outOfTime } from '../../contracts/deadline.ts';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import type { CodingContext } from '../tool.ts';
import { ripgrep } from './ripgrep.ts';

export type SourceContext = Pick<CodingContext, 'workspace' | 'deadline'>;

export interface SourceFile {
  /** From the workspace's root. */
  path: string;
  text: string;
}

/** A syntax tree takes about fifty times the memory of its text. */
const MAX_SOURCE_CHARS = 1_000_000;

export function readSourceFile({ workspace }: Pick<SourceContext, 'workspace'>, given: string): SourceFile {
  const { text } = workspace.read(given);
  if (text.length > MAX_SOURCE_CHARS)
    throw new SurefootError('refused', `${quote(given, 200)} is too large to parse`, { next: 'Use coding_grep.' });
  return { path: workspace.gate.show(workspace.find(given)), text };
}

/** Those of the files under a folder that match `names` and whose text matches ripgrep's `pattern`, sorted. */
export async function filesHolding(
  { workspace, deadline }: SourceContext,
  pattern: string,
  names: RegExp,
  folder = '.',
): Promise<string[]> {
  const files: string[] = [];
  const args = ['--files-with-matches', '--regexp', pattern, '--', workspace.find(folder)];
  await ripgrep(workspace.root, args, deadline, (path) => {
    if (names.test(path) && workspace.mayShow(path)) files.push(workspace.gate.show(path));
  });
  return files.sort();
}

/** Reads files one at a time, until the deadline. A binary or oversized file is reported to `skip`. */
export async function* sourcesAt(context: SourceContext, paths: string[], skip: (path: string, why: string) => void) {
  for (const path of paths) {
    await letOthersRun();
    if (context.deadline.passed) throw outOfTime();
    try {
      yield readSourceFile(context, path);
    } catch (error) {
      if (!hasCode(error, 'failed', 'refused')) throw error;
      skip(path, error.message);
    }
  }
}

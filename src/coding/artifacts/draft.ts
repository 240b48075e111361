// Generated files, which are either shown or written.
import { SurefootError } from '../../contracts/errors.ts';
import { entryAt } from '../../system/paths.ts';
import { capped, plural } from '../../text/text.ts';
import type { Result } from '../../tools/tool.ts';
import { showPath } from '../tool.ts';
import type { NewFile } from '../workspace/gate.ts';
import { isBinary, textFileOf } from '../workspace/text.ts';
import type { Workspace } from '../workspace/workspace.ts';

export interface Draft {
  /** Their paths are relative to the workspace's root. */
  files: NewFile[];
  /** What is left for the caller to do, such as the line that registers them. */
  next?: string | undefined;
}

const MAX_LISTED = 60;
const MAX_SHOWN_CHARS = 20_000;

/** Writes all of the files or none, and never replaces an existing one. */
export function writeDraft({ files, next }: Draft, { gate }: Workspace): Result {
  const paths = files.map(({ path }) => path);
  const taken = paths.filter((path) => entryAt(gate.resolve(path, { followLast: false })));
  if (taken.length > 0) {
    throw new SurefootError(
      'refused',
      `${plural(taken.length, 'file is', 'files are')} in the way; nothing was changed`,
      {
        details: capped(taken.map(showPath), 10),
        next: 'Choose another name.',
      },
    );
  }
  gate.write(files);
  return {
    exit: 0,
    lines: [
      `wrote ${plural(paths.length, 'file')}`,
      ...capped(paths.map(showPath), MAX_LISTED),
      ...(next ? [next] : []),
    ],
    data: { written: true, files: paths.map((path) => ({ path })), next },
  };
}

/** Shows each file whole, or only its name if it is binary or too long. */
export function showDraft({ files }: Draft, advice = 'Give write: true to write them.'): Result {
  let room = MAX_SHOWN_CHARS;
  const entries = files.map(({ path, content: given }) => {
    const content = contentAsText(given);
    if (content === undefined) return { path, leftOut: 'binary' };
    if (content.length > room) return { path, leftOut: 'too long to show' };
    room -= content.length;
    return { path, content };
  });
  const sections = entries.map(({ path, content, leftOut }) =>
    leftOut ? `==> ${showPath(path)} (${leftOut})\n` : `==> ${showPath(path)}\n${content}`,
  );
  return {
    exit: 0,
    lines: [`${plural(files.length, 'file')}, not written. ${advice}`],
    body: capped(sections, MAX_LISTED).join('\n'),
    data: { written: false, files: entries },
  };
}

export function contentAsText(content: NewFile['content']): string | undefined {
  if (typeof content === 'string') return content;
  return isBinary(content) ? undefined : textFileOf(content).text;
}

// Existing code that is to be cloned: its files, without what a build has made.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { SurefootError } from '../../../contracts/errors.ts';
import { entryAt } from '../../../system/paths.ts';
import { quote } from '../../../text/text.ts';
import type { CodingContext } from '../../tool.ts';
import { isBinary, type TextFile, textFileOf } from '../../workspace/text.ts';

export interface ExampleFile {
  path: string;
  bytes: Buffer;
  mode: number | undefined;
  /** Undefined for a binary file. */
  decoded: TextFile | undefined;
}

export interface Example {
  /** The example's file or folder. The paths in `files` start with it. */
  path: string;
  isFolder: boolean;
  files: ExampleFile[];
}

const MAX_FILES = 500;
const MAX_BYTES = 5_000_000;
const OUTPUT = /^(node_modules|dist|target|build|out|coverage|\.gradle|\.kotlin)$/;

/** `inner` is relative to the example's folder. Under `src`, a folder named `build` is ordinary source. */
export function isBuildOutput(inner: string): boolean {
  const first = inner
    .split('/')
    .slice(0, -1)
    .find((folder) => folder === 'src' || OUTPUT.test(folder));
  return (first !== undefined && first !== 'src') || /\.(tsbuildinfo|class)$/.test(inner);
}

export function exampleFile(path: string, realPath: string): ExampleFile {
  const bytes = readFileSync(realPath);
  const isExecutable = Number(entryAt(realPath)?.mode) & 0o100;
  return {
    path,
    bytes,
    mode: isExecutable ? 0o755 : undefined,
    decoded: isBinary(bytes) ? undefined : textFileOf(bytes),
  };
}

export async function readExample(given: string, { workspace, deadline }: CodingContext): Promise<Example> {
  const real = workspace.find(given);
  const path = workspace.gate.show(real);
  const isFolder = entryAt(real)?.isDirectory() === true;
  // This throws for a binary or oversized file, and for anything that is not a file.
  if (!isFolder) workspace.read(path);
  const prefix = path === '.' ? '' : `${path}/`;
  const paths = isFolder
    ? (await workspace.list(deadline, path)).filter((each) => !isBuildOutput(each.slice(prefix.length)))
    : [path];
  if (paths.length === 0) throw new SurefootError('failed', `${quote(given, 200)} has no files to clone`);
  if (paths.length > MAX_FILES || paths.reduce((sum, each) => sum + workspace.stat(each).size, 0) > MAX_BYTES) {
    throw new SurefootError(
      'refused',
      `${quote(given, 200)} has more than ${MAX_FILES} files or ${MAX_BYTES / 1e6} MB`,
      {
        next: 'Name a smaller part of it.',
      },
    );
  }
  if (path !== '.') return { path, isFolder, files: paths.map((each) => exampleFile(each, workspace.find(each))) };
  // If the example is the whole workspace, its clone goes into a new subfolder.
  const name = basename(real);
  return { path: name, isFolder, files: paths.map((each) => exampleFile(`${name}/${each}`, workspace.find(each))) };
}

// Where a symbol is declared or used, in any language.
import { z } from 'zod';
import { capped, plural, shorten, tidy } from '../text/text.ts';
import type { Result } from '../tools/tool.ts';
import { showPath } from './tool.ts';

export interface CodeLocation {
  /** From the workspace's root. */
  path: string;
  /** Lines and columns count from 1. */
  line: number;
  column?: number;
  text: string;
}

const MAX_SHOWN = 100;
const MAX_KEPT = 500;
const MAX_NOTES = 5;

export const symbolNameSchema = z
  .string()
  .min(1)
  .max(200)
  .regex(/^\P{C}+$/u, 'must be on one line');

/** A location, with the text of its line. */
export const placeIn = (path: string, lines: string[], line: number, column: number): CodeLocation => ({
  path,
  line,
  column,
  text: shorten(tidy(lines[line - 1]?.slice(0, 2000) ?? ''), 160),
});

const placeLine = ({ path, line, text }: CodeLocation) => `${showPath(path)}:${line}: ${text}`;

/** `gaps` are the reasons why the list may be incomplete. */
export function resultOfPlaces(
  noun: 'symbol' | 'reference',
  where: string,
  places: CodeLocation[],
  gaps: string[],
): Result {
  const notes = capped(gaps, MAX_NOTES);
  return {
    exit: 0,
    lines: [
      `${plural(places.length, noun)} ${where}${places.length > MAX_SHOWN ? '; narrow the search to see all' : ''}`,
      ...notes.map((note) => `incomplete: ${note}`),
      ...capped(places.map(placeLine), MAX_SHOWN),
    ],
    data: { [`${noun}s`]: places.slice(0, MAX_KEPT), total: places.length, incomplete: notes },
  };
}

import { quote } from '../text/text.ts';

/** An element, for as long as it lives in its document. */
export type NodeId = number;

/** An element together with what it was when it was shown. The driver turns handles into refs. */
export type Handle = number;

/** One line of a snapshot, as the engine sends it. */
export interface Line {
  depth: number;
  role: string;
  name: string;
  states: string[];
  value?: string;
  handle?: Handle;
  /** The record that tells it from its namesakes, for a line that is shown on its own. */
  within?: string;
  /** For a fold: how many lines it stands for. */
  lines?: number;
  /** For an iframe: the element whose content belongs under this line. */
  frame?: NodeId;
}

export interface Change {
  kind: 'added' | 'removed' | 'changed' | 'fleeting';
  line: Line;
}

const MAX_INDENT = 10;

export function labelOf({ role, name }: Pick<Line, 'role' | 'name'>, max = 80): string {
  return name ? `${role} ${quote(name, max)}` : role;
}

export function formatLine(line: Line, ref?: string): string {
  const parts = [labelOf(line, Number.POSITIVE_INFINITY)];
  if (ref) parts.push(`[ref=${ref}]`);
  if (line.value !== undefined) parts.push(`value=${quote(line.value)}`);
  parts.push(...line.states);
  if (line.within) parts.push(`in ${quote(line.within)}`);
  return '  '.repeat(Math.min(line.depth, MAX_INDENT)) + parts.join(' ');
}

/** About how many tokens a model reads for a text, erring on the high side. */
export function tokensOf(text: string): number {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const pieces = count(/[A-Z]?[a-z]{1,8}|[A-Z]{1,3}|\d{1,3}|[!-/:-@[-`{-~]{1,2}|\S/gu);
  // Ideographs, emoji and random letters between digits take more than one each.
  return pieces + 0.3 * count(/[\u2e80-\ud7af]|\d[a-z]/gu) + 2 * count(/[\u{10000}-\u{10ffff}]/gu);
}

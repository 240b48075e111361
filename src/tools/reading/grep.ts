// Like `grep -n -C`, for markup. A long line is shown in pieces, so that a match in a minified page has some context.
import { RE2JS } from 're2js';
import { type Deadline, outOfTime } from '../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';

const MAX_LINE_CHARS = 200;
/** A piece is a tag with the text and the end tags that follow it. */
const PIECE = /.(?:[^<]|<\/){0,199}/gsu;
/** One search cannot be interrupted, so a huge line is searched a window at a time. */
const WINDOW_CHARS = 50_000;
const WINDOW_OVERLAP = 2000;

interface Piece {
  line: number;
  text: string;
  matches: boolean;
}

export function compile(pattern: string): RE2JS {
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    throw new SurefootError(
      'usage',
      `${quote(pattern, 120)} is not a regular expression: ${quote(messageOf(error), 200)}`,
      {
        next: 'The syntax is RE2: no look-around and no back-references. Start with (?i) to ignore case.',
      },
    );
  }
}

export function grep(
  text: string,
  pattern: RE2JS,
  context: number,
  deadline: Deadline,
): { text: string; count: number } {
  const shown: string[] = [];
  let before: Piece[] = [];
  let [count, after, skipped] = [0, 0, false];
  const show = ({ line, text, matches }: Piece) => shown.push(`${line}${matches ? ':' : '-'}${text}`);
  for (const piece of piecesOf(text, pattern, deadline)) {
    if (piece.matches) {
      if (skipped && count > 0) shown.push('--');
      [...before, piece].forEach(show);
      [before, after, skipped] = [[], context, false];
      count++;
    } else if (after-- > 0) show(piece);
    else if (before.push(piece) > context) {
      before.shift();
      skipped = true;
    }
  }
  return { text: shown.join('\n'), count };
}

function* piecesOf(whole: string, pattern: RE2JS, deadline: Deadline): Generator<Piece> {
  for (const [index, line] of whole.split('\n').entries()) {
    const matched = matchedIn(line, pattern, deadline);
    if (line.length <= MAX_LINE_CHARS) yield { line: index + 1, text: line, matches: matched.includes(1) };
    else {
      for (const { 0: text, index: at } of line.matchAll(PIECE))
        yield { line: index + 1, text, matches: matched.subarray(at, at + text.length).includes(1) };
    }
  }
}

/** By character: whether it is part of a match. */
function matchedIn(line: string, pattern: RE2JS, deadline: Deadline): Uint8Array {
  const matched = new Uint8Array(line.length + 1);
  for (let at = 0; at === 0 || at < line.length; at += WINDOW_CHARS) {
    const matcher = pattern.matcher(line.slice(at, at + WINDOW_CHARS + WINDOW_OVERLAP));
    while (!deadline.passed && matcher.find())
      matched.fill(1, at + matcher.start(), at + Math.max(matcher.end(), matcher.start() + 1));
    if (deadline.passed) throw outOfTime();
  }
  return matched;
}

// Whether the site has put a page for signing in where the workflow's own should be.
import { exitCodeOf, type Outcome } from '../contracts/verdicts.ts';

const MAX_SIGN_IN_LINES = 60;
const SIGN_IN = /\b(log|sign)[-_ ]?(in|on)\b/i;
/** A snapshot's first line. After an `open`, it has an address only if that is not the one that was asked for. */
const HEADING = /^page(?: "(?<title>(?:\\.|[^"\\])*)")?(?: (?:https?:\/\/[^/]*)?(?<path>\/[^\s?#]*))?/;

/** `outcomes` are the row's so far. A page that merely has a login box beside its own content is no such page. */
export function asksToSignIn(outcomes: Outcome[]): boolean {
  const last = outcomes.at(-1) as Outcome;
  const hasFailed = exitCodeOf(last) !== 0;
  if (!hasFailed && last.action !== 'open') return false;
  // A page that loads may ask who the visitor is, and be told that it is nobody.
  const isTurnedAway = (problem: string) =>
    / answered (401|419|440)\b/.test(problem) && !(last.snapshot && problem.startsWith('GET '));
  if (hasFailed && last.problems.some(isTurnedAway)) return true;

  // A step that finds no target may be on the page that an earlier one led to.
  const shown = last.verdict === 'blocked' ? outcomes.findLast(({ snapshot }) => snapshot) : last;
  const [heading = '', ...lines] = shown?.snapshot ?? [];
  const { title = '', path = '' } = HEADING.exec(heading)?.groups ?? {};
  if (SIGN_IN.test(path) || / \(HTTP (401|419|440)\)$/.test(heading)) return true;
  return isOnlySignIn(lines) && (SIGN_IN.test(title) || last.summary.startsWith('nothing matches'));
}

/** A password, at most one other field, and no records. */
function isOnlySignIn(lines: string[]): boolean {
  const fields = lines.filter((line) => /^ *(textbox|searchbox|spinbutton) /.test(line));
  const passwords = fields.filter((line) => line.includes(' type=password'));
  const hasRecords = lines.length > MAX_SIGN_IN_LINES || lines.some((line) => /^ *(table|grid|row)\b/.test(line));
  return passwords.length === 1 && fields.length <= 2 && !hasRecords;
}

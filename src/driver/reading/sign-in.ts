// Whether a page is one for signing in. A page that merely has a login box beside its own content is not.

import type { PageFact } from '../../contracts/facts.ts';
import type { Line } from '../../contracts/lines.ts';
import { says } from '../../lexicon/match.ts';

const MAX_SIGN_IN_LINES = 60;

/** The statuses with which a server says that it does not know the visitor, or no longer does. */
export const SIGNED_OUT_STATUSES = [401, 419, 440];

/** Only English is proof by itself: /anmelden may as well enrol for a course. */
export const isSignInPath = (path: string): boolean => says(path.replaceAll('_', ''), 'signIn', 'en');

/** `path` is left out if the caller opened that address on purpose, since it is then no sign of being signed out. */
export function signInOf(
  { path = '', title, status = 200 }: { path?: string | undefined; title: string; status?: number | undefined },
  lines: Pick<Line, 'role' | 'states' | 'lines'>[],
): PageFact['signIn'] {
  if (isSignInPath(path) || SIGNED_OUT_STATUSES.includes(status)) return 'stated';
  if (!isOnlySignIn(lines)) return undefined;
  return [title, path].some((text) => says(text, 'signIn')) ? 'stated' : 'possible';
}

/** A password, at most one other field, and no records. */
function isOnlySignIn(lines: Pick<Line, 'role' | 'states' | 'lines'>[]): boolean {
  const fields = lines.filter(({ role }) => /^(textbox|searchbox|spinbutton)$/.test(role));
  const passwords = fields.filter(({ states }) => states.includes('type=password'));
  const length = lines.reduce((sum, line) => sum + (line.lines ?? 1), 0);
  const hasRecords = length > MAX_SIGN_IN_LINES || lines.some(({ role }) => /^(table|grid|row)$/.test(role));
  return passwords.length === 1 && fields.length <= 2 && !hasRecords;
}

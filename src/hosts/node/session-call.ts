import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import type { ToolCall } from '../../tools/call.ts';
import type { BrowserChoice } from './choice.ts';
import { SESSION_NAME } from './home.ts';
import type { Restrictions } from './settings.ts';

/** A call, with what the user has chosen for its session. */
export interface SessionCall extends ToolCall {
  browser: BrowserChoice;
  /** A name for a tab of the caller's own, or the id of one that is open. */
  tab?: string | undefined;
  restrictions?: Restrictions | undefined;
}

export function checkSessionName(name: string): string {
  if (SESSION_NAME.test(name)) return name;
  throw new SurefootError('usage', `${quote(name, 80)} cannot name a session`, {
    next: 'Use up to 64 letters, digits, dots, dashes and underscores.',
  });
}

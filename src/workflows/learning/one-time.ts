// A one-time code is worthless on another day, and is a credential until then.
import { kindOfLabel } from '../../secrecy/names.ts';
import type { Recorded } from '../../tools/browser/action.ts';
import { meaningOf } from './controls.ts';

/** It is known by its field, or by being six to eight digits that are the first thing asked for after a password. */
export function isOneTimeCode(recorded: Recorded, earlier: Recorded[]): boolean {
  const isTyping = ({ action }: Recorded) => /^(fill|type)$/.test(action.do);
  if (!isTyping(recorded) || recorded.action.secret !== undefined) return false;
  const { oneTime, name = '' } = meaningOf(recorded) ?? {};
  if (oneTime || kindOfLabel(name) === 'code') return true;
  const last = earlier.findLast(isTyping);
  const followsPassword = last !== undefined && (last.action.secret !== undefined || meaningOf(last)?.secret === true);
  return followsPassword && /^\d{3}[ -]?\d{3,5}$/.test(String(recorded.action.value));
}

import type { RunStatus } from '../agent/events.ts';
import type { Verdict } from '../contracts/verdicts.ts';
import type { Tone } from '../wording/account.ts';

/** `late` is a write that came after its action's reply, and `undone` a verdict that has stopped holding. */
export type Word = Verdict | RunStatus | 'error' | 'late' | 'undone';

/** The colour of each word of judgement, in a trace and in a video. */
export const TONES = {
  verified: 'good',
  answered: 'plain',
  changed: 'plain',
  'no-change': 'plain',
  stopped: 'plain',
  late: 'plain',
  unmet: 'bad',
  failed: 'bad',
  error: 'bad',
  undone: 'bad',
  blocked: 'doubt',
  unknown: 'doubt',
  unverified: 'doubt',
  'needs-user': 'doubt',
} as const satisfies Record<Word, string>;

/** The colour of each tone of the plain words. */
export const COLOURS: Record<Tone, string> = { good: 'good', bad: 'bad', warn: 'doubt', info: 'plain', plain: 'plain' };

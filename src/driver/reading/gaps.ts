// Why the gathering of rows ended, and why they may not be all. `tools/reading/extract-lines.ts` words these.
import type { SurefootError } from '../../contracts/errors.ts';
import type { RequestFact } from '../../contracts/facts.ts';
import type { Outcome } from '../../contracts/verdicts.ts';

export type ListEnding =
  | { reason: 'disabled' | 'nothing-new'; control: string }
  | { reason: 'gone'; hadPager: boolean }
  | { reason: 'max-pages'; limit: number }
  | { reason: 'full' }
  | ({ reason: 'failed' } & Failure);

export type Failure =
  | { cause: 'click' | 'late' | 'not-loaded' | 'not-turned'; outcome: Outcome }
  | { cause: 'led-away'; outcome: Outcome; url: string }
  | { cause: 'request'; requests: RequestFact[] }
  | { cause: 'error'; error: SurefootError };

export type Gap =
  /** The page states another number of records. */
  | { kind: 'total'; total: number }
  /** That number changed between two pages, so records have moved from one page to another. */
  | { kind: 'changed'; from: number; to: number }
  | { kind: 'repeated'; count: number }
  | { kind: 'pager'; control: string }
  | { kind: 'pages'; first: number }
  | { kind: 'undrawn' }
  | { kind: 'columns'; read: number; total?: number | undefined }
  | { kind: 'unread'; why: string };

/** Whether it ended because the list did. */
export const isEndOfList = ({ reason }: ListEnding): boolean => /^(disabled|gone|nothing-new)$/.test(reason);

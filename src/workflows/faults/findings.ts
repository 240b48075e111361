// Compares what a page told its user with what the server has. It is a pure function of what was seen.
import { riskOfRequest } from '../../driver/gate/risk.ts';
import type { Copy } from '../../driver/network/faults.ts';
import { occursIn } from '../../driver/requests/matching.ts';
import type { Values } from '../template.ts';
import type { Yardstick } from '../yardstick.ts';
import type { FaultName } from './kinds.ts';
import type { Told } from './told.ts';
import type { Observed } from './trial.ts';

export type Finding = 'false-success' | 'silent-failure' | 'duplicate' | 'lost-input' | 'endless-spinner';

/** `unseen`: no page shows the record. `other-content`: the server also took a write that is not the run's. */
export type Doubt = 'unseen' | 'other-content';

export type Stored =
  /** `look`: a fresh load shows that many. `unsent`: no copy left the browser. `refused`: the server said no. */
  | { records: number; by: 'look' | 'unsent' | 'refused' }
  /** No page shows the record, so all that is known is how many copies the server took. */
  | { records?: undefined; by: 'answer'; accepted: number };

/** One write under one fault. */
export type Trial = { step: number; fault: FaultName | 'none'; ms: number } & (
  | {
      status: 'passed' | 'failed' | 'in-doubt';
      findings: Finding[];
      doubt?: Doubt | undefined;
      told: Told;
      stored: Stored;
      /** How many copies of the write the page sent. */
      sent: number;
      /** The body that the write was answered with, under the fault `refusal`. */
      refusal?: object | undefined;
      pressedAgain: boolean;
      values: Values;
      /** In base64: what the user saw, and the page that shows a duplicate. */
      pictures: { page?: string | undefined; records?: string | undefined };
    }
  /** `skipped`: the fault does not apply. `broken`: the run did not get as far as the fault. */
  | { status: 'skipped' | 'broken'; findings: []; why: string }
);

export type Judged = Extract<Trial, { told: Told }>;

const isAccepted = ({ left, answer }: Copy) => left && (answer?.status ?? 0) < 400;

/** `records` is what a look found, if one could be trusted. */
export function storedBy({ copies, wasRefused }: Observed, records: number | undefined, isMessage: boolean): Stored {
  if (records !== undefined) return { records, by: 'look' };
  const left = copies.filter((copy) => copy.left);
  if (left.length === 0 && !isMessage) return { records: 0, by: 'unsent' };
  const accepted = left.filter(isAccepted).length;
  if (!isMessage && accepted <= Number(wasRefused)) return { records: 0, by: 'refused' };
  return { by: 'answer', accepted: isMessage ? 1 : accepted };
}

export function findingsIn(told: Told, { records }: Stored, keepsInput: boolean): Finding[] {
  const isLost = records === 0;
  const found: Record<Finding, boolean> = {
    'false-success': isLost && told.means === 'success',
    'silent-failure': isLost && told.means === 'nothing' && !told.busy,
    duplicate: (records ?? 0) > 1,
    'lost-input': isLost && told.means !== 'success' && !keepsInput,
    'endless-spinner': told.busy !== undefined,
  };
  return (Object.keys(found) as Finding[]).filter((finding) => found[finding]);
}

/** Why a finding may be hidden. `varied` are the values that only this run has. */
export function doubtAbout(
  fault: FaultName | 'none',
  sample: Yardstick,
  stored: Stored,
  copies: Copy[],
  varied: string[],
): Doubt | undefined {
  const [first, ...later] = copies.filter(isAccepted);
  const { method, edits } = sample;
  const deletes = first && riskOfRequest({ method, url: first.url, fields: [] }) === 'delete';
  const creates = !edits && !deletes && /^(POST|SEND)$/.test(method);
  const isOfRun = ({ body }: Copy) => varied.some((value) => occursIn(body, value));
  // As when the first click empties the form.
  if (creates && first && isOfRun(first) && !later.every(isOfRun)) return 'other-content';
  const mayBeTwice = later.length > 0 || (method === 'SEND' && fault === 'double-click');
  return stored.by === 'answer' && (fault === 'signed-out' || (creates && mayBeTwice)) ? 'unseen' : undefined;
}

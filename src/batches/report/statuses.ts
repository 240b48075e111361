import type { Reported, RowStatus } from '../../workflows/rows.ts';

/** A row's status, told apart by how far it is proven, and by whether the site said no. */
export type RowLabel = RowStatus | 'stored' | 'accepted' | 'read' | 'refused';

export type RowStanding = Pick<Reported, 'status' | 'reason' | 'onSite'>;

interface LabelTerms {
  tone: 'good' | 'bad' | 'doubt' | 'plain';
  /** What to do about it, with the end of a `surefoot batch` command. */
  remedy?: [advice: string, command: (workflow: string, file: string) => string];
}

const FAILED: LabelTerms = {
  tone: 'bad',
  remedy: ['Mend the cause, then run:', (workflow, file) => `${workflow} ${file} --retry-failed`],
};

/** Those that need attention come first. */
export const LABELS: Record<RowLabel, LabelTerms> = {
  'in-doubt': { tone: 'doubt', remedy: ['Check the site, then decide:', (workflow) => `doubts ${workflow}`] },
  refused: FAILED,
  failed: FAILED,
  unverified: { tone: 'doubt' },
  pending: { tone: 'plain', remedy: ['To go on, run:', (workflow, file) => `${workflow} ${file}`] },
  stored: { tone: 'good' },
  accepted: { tone: 'good' },
  verified: { tone: 'good' },
  read: { tone: 'good' },
  found: { tone: 'good' },
  done: { tone: 'good' },
  skipped: { tone: 'plain' },
};

export function labelOf({ status, reason, onSite }: RowStanding): RowLabel {
  if (status === 'failed' && reason?.kind === 'refused') return 'refused';
  if (status !== 'verified') return status;
  if (reason?.kind === 'only-read') return 'read';
  if (onSite || reason?.kind === 'stored') return 'stored';
  return reason?.kind === 'accepted' ? 'accepted' : status;
}

/** The labels that some row has, in the order above. */
export function tallyOf(rows: RowStanding[]): { label: RowLabel; count: number }[] {
  const counts = new Map<RowLabel, number>();
  for (const label of rows.map(labelOf)) counts.set(label, (counts.get(label) ?? 0) + 1);
  return (Object.keys(LABELS) as RowLabel[])
    .map((label) => ({ label, count: counts.get(label) ?? 0 }))
    .filter(({ count }) => count > 0);
}

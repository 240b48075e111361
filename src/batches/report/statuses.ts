import type { Reported, RowStatus } from '../../workflows/rows.ts';

export interface StatusMeaning {
  tone: 'good' | 'bad' | 'doubt' | 'plain';
  means: string;
  /** What to do about it, with the end of a `surefoot batch` command. */
  remedy?: [advice: string, command: (workflow: string, file: string) => string];
}

/** Those that need attention come first. */
export const STATUSES: Record<RowStatus, StatusMeaning> = {
  'in-doubt': {
    tone: 'doubt',
    means: 'May have been written, and is not sent again unless you say so.',
    remedy: ['Check the site, then decide:', (workflow) => `doubts ${workflow}`],
  },
  failed: {
    tone: 'bad',
    means: 'The site refused it, or no write was sent.',
    remedy: ['Mend the cause, then run:', (workflow, file) => `${workflow} ${file} --retry-failed`],
  },
  unverified: {
    tone: 'doubt',
    means: 'Went through, but the workflow has no expectation to prove it. Check a few on the site.',
  },
  pending: {
    tone: 'plain',
    means: 'Not sent yet.',
    remedy: ['To go on, run:', (workflow, file) => `${workflow} ${file}`],
  },
  verified: { tone: 'good', means: 'Sent, and the site showed what was expected.' },
  found: { tone: 'good', means: 'The lookup found it on the site.' },
  done: { tone: 'good', means: 'You said that it is done.' },
  skipped: { tone: 'plain', means: 'Left out, and not sent.' },
};

/** The statuses that some row has, in the order above. */
export function tallyOf(rows: Reported[]): { status: RowStatus; count: number }[] {
  return (Object.keys(STATUSES) as RowStatus[])
    .map((status) => ({ status, count: rows.filter((row) => row.status === status).length }))
    .filter(({ count }) => count > 0);
}

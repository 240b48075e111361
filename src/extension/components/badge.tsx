import type { ReactNode } from 'react';
import type { RunStatus } from '../../agent/events.ts';
import type { Tone } from '../../wording/account.ts';
import { useCommonWords } from './words.ts';
import './badge.css';

export type { Tone };

const TONES: Record<RunStatus | 'unfinished', Tone> = {
  verified: 'good',
  unknown: 'warn',
  answered: 'info',
  unverified: 'warn',
  failed: 'bad',
  'needs-user': 'warn',
  stopped: 'plain',
  unfinished: 'plain',
};

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function StatusBadge({ status }: { status: RunStatus | 'unfinished' }) {
  return <Badge tone={TONES[status]}>{useCommonWords().statuses[status]}</Badge>;
}

// The faults that a write is put through, and which of them a write can meet.
import type { Copy, FaultEffect } from '../../driver/network/faults.ts';
import type { Step } from '../step.ts';

export const FAULT_NAMES = [
  'server-error',
  'refusal',
  'offline',
  'slow-answer',
  'double-click',
  'lost-answer',
  'signed-out',
] as const;
export type FaultName = (typeof FAULT_NAMES)[number];

export const SLOW_MS = 5000;

interface FaultKind {
  /** It completes "the save meets …". */
  title: string;
  effect: FaultEffect;
  /** Why this write cannot meet it, going by its step and by how it went without a fault. */
  whyNot?(step: Step, usual: Copy | undefined): string | undefined;
}

const ON_SOCKET = 'the write is a message on a socket';
const overHttp = (step: Step) => (step.sample?.method === 'SEND' ? ON_SOCKET : undefined);

export const FAULTS: Record<FaultName | 'none', FaultKind> = {
  none: { title: 'no fault', effect: 'pass' },
  'server-error': { title: 'a 500', effect: 'fail', whyNot: overHttp },
  refusal: {
    title: 'a refusal under 200',
    effect: 'refuse',
    whyNot: (step, usual) =>
      overHttp(step) ??
      (/json/.test(usual?.answer?.type ?? '') ? undefined : 'the answer is no JSON that the page would read'),
  },
  offline: { title: 'going offline', effect: 'disconnect', whyNot: overHttp },
  'slow-answer': { title: 'a slow answer', effect: 'pass', whyNot: overHttp },
  'double-click': {
    title: 'a double click',
    effect: 'pass',
    whyNot: (step) => (step.do === 'click' && !step.times && !step.with ? undefined : 'the step is no plain click'),
  },
  'lost-answer': { title: 'a lost answer', effect: 'lose-answer', whyNot: overHttp },
  'signed-out': {
    title: 'an expired sign-in',
    effect: 'sign-out',
    whyNot: (step, usual) => overHttp(step) ?? (usual?.carriesSignIn ? undefined : 'the write carries no sign-in'),
  },
};

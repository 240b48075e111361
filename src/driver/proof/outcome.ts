// Applies a write's proof to the caller's expectations, and to the entries that were sent with it.

import { occursIn } from '../requests/matching.ts';
import { fateOf, isMessage } from '../requests/request.ts';
import type { Goal } from '../settle/goal.ts';
import type { Recording } from '../settle/recording.ts';
import type { Claims } from './claims.ts';
import type { WriteProof } from './prover.ts';

/** Stops an expected text from counting as evidence if it would show whether or not the write was stored. */
export function discreditEchoes(
  goals: Goal[],
  { before }: Claims,
  { proof, now, submission }: WriteProof,
  hasLeft: boolean,
): void {
  if (proof === 'stored' || !now) return;
  for (const goal of goals.filter(({ holds, expectation }) => holds && expectation.kind === 'text')) {
    const text = goal.expectation.value ?? '';
    const { content, furniture, messages, complaints } = now.of(text);
    const isTyped = submission.keys.some((key) => occursIn(key, text));
    const isSaid = messages > complaints;
    const grew = before ? content > before.of(text).content : !goal.heldBefore && content > 0;
    if (grew || isSaid) continue;
    if (complaints > 0) goal.discredit('but in a complaint');
    else if (hasLeft && goal.heldBefore) goal.discredit('as before the action');
    else if (hasLeft && isTyped && furniture > 0) goal.discredit('but only in a menu or a label');
  }
}

/** Forgets the entries that were saved. The others stay, since the caller may correct one field and save again. */
export function updateEntries(
  { tab, purpose }: Recording,
  { proof, submission: { entries, writes } }: WriteProof,
): void {
  if (purpose !== 'edit' && proof !== 'none') tab.network.entries.remove(entries);
  for (const entry of entries) {
    if (purpose !== 'edit') entry.submitted = true;
    else if (writes.some(isMessage)) entry.sentBy ??= 'socket';
    else if (writes.some((write) => fateOf(write) === 'done')) entry.sentBy = 'request';
  }
}

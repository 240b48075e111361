// When a site asks "are you sure?", the approval of the first press also covers the answer.

import { TICKET_LIFE_MS } from '../contracts/deadline.ts';
import type { Intent } from '../driver/pipeline/order.ts';
import { says } from '../lexicon/match.ts';

/** A press that was approved, and that has led to no write yet. */
export interface ApprovedPress {
  intent: Intent;
  risk: string;
  /** In milliseconds since the epoch. */
  approvedAt: number;
}

/**
 * Whether an approval survives this action. Only a deletion's does, since a site may ask for the record's name first.
 */
export function outlasts({ risk }: ApprovedPress, { use, target }: Intent): boolean {
  return risk === 'delete' && use === 'edit' && target !== undefined;
}

/** Whether an action answers the question that the approved press has raised. */
export function answers(
  { intent: first, risk, approvedAt }: ApprovedPress,
  { url, use, facts, tool, dialog }: Intent,
): boolean {
  if (Date.now() - approvedAt > TICKET_LIFE_MS) return false;
  if (dialog !== undefined) return true;
  // A tool is given an input of its own, which nobody has approved.
  if (!facts || use === 'edit' || tool) return false;
  const [agrees, isNamesake] = [says(facts.name, 'agree'), facts.name === first.facts?.name];
  // On another page, a payment or a message may have details that were not approved.
  if (url !== first.url) return risk === 'delete' && (agrees || (facts.submits && !isNamesake));
  // In a dialog that was already open, a control of the same name belongs to another record.
  const isInNewDialog = facts.dialog !== undefined && (first.facts?.dialog === undefined || !isNamesake);
  return agrees || (isInNewDialog && (risk === 'delete' || isNamesake));
}

// What is left of a batch when its call runs out of time. The next call needs no new approval, and repeats no lookup.

import { TICKET_LIFE_MS } from '../../contracts/deadline.ts';
import { dropOldest } from '../../contracts/oldest.ts';
import type { BatchOutcome } from '../../hosts/node/batches/outcome.ts';
import type { BatchRequest, Proposal } from '../../hosts/node/batches/request.ts';
import { digestOf } from '../../text/digest.ts';
import type { BatchInput } from './declaration.ts';

const MAX_KEPT = 20;

/** An approval, and exactly what it was given for. */
export interface BatchApproval {
  human: boolean;
  workflow: string;
  /** The values of each row, by its id. */
  rows: Map<string, string>;
}

interface Remainder extends Pick<BatchRequest, 'only' | 'checked'> {
  /** Missing if no row was due. */
  approval: BatchApproval | undefined;
}

export function approvalOf({ workflow, due }: Proposal, human: boolean): BatchApproval {
  const rows = new Map(due.map(({ id, values }) => [id, JSON.stringify(values)]));
  return { human, workflow: JSON.stringify(workflow), rows };
}

export function covers(approval: BatchApproval, { workflow, due }: Proposal): boolean {
  return (
    approval.workflow === JSON.stringify(workflow) &&
    due.every(({ id, values }) => approval.rows.get(id) === JSON.stringify(values))
  );
}

/** Each remainder serves one repeat of the same call, and expires as a ticket does. */
export class Remainders {
  readonly #kept = new Map<string, { remainder: Remainder; expiresAt: number }>();

  async keep(
    call: BatchInput,
    approval: BatchApproval | undefined,
    { unreached, checked }: BatchOutcome,
  ): Promise<void> {
    const remainder = { approval, only: new Set(unreached), checked };
    this.#kept.set(await digestOf([call]), { remainder, expiresAt: Date.now() + TICKET_LIFE_MS });
    dropOldest(this.#kept, MAX_KEPT);
  }

  async take(call: BatchInput): Promise<Remainder | undefined> {
    const key = await digestOf([call]);
    const kept = this.#kept.get(key);
    this.#kept.delete(key);
    return kept && kept.expiresAt >= Date.now() ? kept.remainder : undefined;
  }

  clear(): void {
    this.#kept.clear();
  }
}

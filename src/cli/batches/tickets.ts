// A batch runs in its client, so its ticket cannot wait in a daemon's memory. It waits in a private file.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TICKET_LIFE_MS } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';

export interface BatchTicket {
  argv: string[];
  cwd: string;
  /** Of the workflow and of the rows that are due. */
  fingerprint: string;
}

export const isBatchTicket = (ticket: string) => /^b[\da-f]{8}$/.test(ticket);

/** Without the tickets that have expired. */
function folderIn(home: string): string {
  const folder = join(home, 'tickets');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    if ((statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.now() - TICKET_LIFE_MS)
      rmSync(file, { force: true });
  }
  return folder;
}

export function issueBatchTicket(home: string, terms: BatchTicket): string {
  const ticket = `b${crypto.randomUUID().slice(0, 8)}`;
  writeFileSync(join(folderIn(home), ticket), JSON.stringify({ version: 1, ...terms }), { mode: 0o600 });
  return ticket;
}

export function redeemBatchTicket(home: string, ticket: string): BatchTicket {
  try {
    const file = join(folderIn(home), ticket);
    const terms = JSON.parse(readFileSync(file, 'utf8'));
    unlinkSync(file);
    return terms;
  } catch {
    throw new SurefootError('refused', `the ticket "${ticket}" was used already, or has expired`, {
      next: 'Run the batch again for a new one.',
    });
  }
}

// One approval for a whole batch. A batch runs in the client, so its ticket waits in a private file, not in a daemon.

import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TICKET_LIFE_MS } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Proposal } from '../../hosts/node/batches/request.ts';
import { describePlan } from '../../hosts/node/batches/wording.ts';
import { homeFolder } from '../../hosts/node/home.ts';
import { readPolicy } from '../../hosts/node/settings.ts';
import type { CommandContext } from '../handler.ts';
import { askApproval, hasPerson } from '../terminal.ts';

/** Throws unless the batch may run, and says whether a person was asked. */
export async function approve(
  { argv, operands: [name], options, callerProcess, ticketed }: CommandContext,
  { scope, fingerprint, check }: Proposal,
): Promise<boolean> {
  const home = homeFolder(callerProcess.env);
  const { humanOnly } = readPolicy(home, callerProcess.cwd, options.restrictions);
  const summary = `the workflow ${name} would run ${scope}`;
  const details = describePlan(check);
  if (ticketed && ticketed !== fingerprint)
    throw new SurefootError('refused', 'the workflow or its rows have changed since the ticket was issued', {
      next: 'Run the batch again for a new ticket.',
    });
  if (!humanOnly && (options.yes || ticketed)) return false;

  if (!hasPerson()) {
    const ticket = issueBatchTicket(home, { argv, cwd: callerProcess.cwd, fingerprint });
    throw new SurefootError('refused', `${summary}, which needs ${humanOnly ? "a person's " : ''}approval`, {
      details,
      ticket,
    });
  }
  if ((await askApproval([summary, ...details])) === 'once') return true;
  throw new SurefootError('refused', 'you did not approve the batch; nothing was sent');
}

/** A batch runs in its client, so its ticket cannot wait in a daemon's memory. It waits in a private file. */
export interface BatchTicket {
  argv: string[];
  cwd: string;
  /** Of the workflow and of the rows that are due. */
  fingerprint: string;
}

export const isBatchTicket = (ticket: string) => /^b[\da-f]{8}$/.test(ticket);

/** The folder of tickets, after deleting those that have expired. */
function folderIn(home: string): string {
  const folder = join(home, 'tickets');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    if ((statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.now() - TICKET_LIFE_MS)
      rmSync(file, { force: true });
  }
  return folder;
}

function issueBatchTicket(home: string, terms: BatchTicket): string {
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

// One approval for a whole batch.
import { SurefootError } from '../../contracts/errors.ts';
import type { Proposal } from '../../hosts/node/batches/request.ts';
import { describePlan } from '../../hosts/node/batches/wording.ts';
import { homeFolder } from '../../hosts/node/home.ts';
import { readPolicy } from '../../hosts/node/settings.ts';
import type { Given } from '../handler.ts';
import { askApproval, hasPerson } from '../terminal.ts';
import { issueBatchTicket } from './tickets.ts';

/** Throws unless the batch may run, and says whether a person was asked. */
export async function approve(
  { argv, operands: [name], options, place, ticketed }: Given,
  { scope, fingerprint, check }: Proposal,
): Promise<boolean> {
  const home = homeFolder(place.env);
  const { humanOnly } = readPolicy(home, place.cwd, options.restrictions);
  const summary = `the workflow ${name} would run ${scope}`;
  const details = describePlan(check);
  if (ticketed && ticketed !== fingerprint)
    throw new SurefootError('refused', 'the workflow or its rows have changed since the ticket was issued', {
      next: 'Run the batch again for a new ticket.',
    });
  if (!humanOnly && (options.yes || ticketed)) return false;

  if (!hasPerson()) {
    const ticket = issueBatchTicket(home, { argv, cwd: place.cwd, fingerprint });
    throw new SurefootError('refused', `${summary}, which needs ${humanOnly ? "a person's " : ''}approval`, {
      details,
      ticket,
    });
  }
  if ((await askApproval([summary, ...details])) === 'once') return true;
  throw new SurefootError('refused', 'you did not approve the batch; nothing was sent');
}

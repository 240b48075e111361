// One approval for a whole batch.
import { SurefootError } from '../../contracts/errors.ts';
import { plural } from '../../contracts/text.ts';
import { fingerprintOf } from '../../guardrails/tickets.ts';
import { homeFolder } from '../../hosts/node/home.ts';
import { readPolicy } from '../../hosts/node/settings.ts';
import type { KnownRow } from '../../workflows/batch/identity.ts';
import type { Task } from '../../workflows/batch/runner.ts';
import { sitesOf } from '../../workflows/workflow.ts';
import type { Given } from '../own.ts';
import { askApproval, hasPerson } from '../terminal.ts';
import { issueBatchTicket } from './tickets.ts';

/** Throws unless the batch may run, and says whether a person was asked. */
export async function approve(
  { argv, options, place, ticketed }: Given,
  { name, workflow }: Task,
  due: KnownRow[],
  details: string[],
): Promise<boolean> {
  const home = homeFolder(place.env);
  const { humanOnly } = readPolicy(home, place.cwd, options.restrictions);
  const what = `the workflow ${name} would run on ${sitesOf(workflow).join(', ') || 'the sites that its rows name'} for ${plural(due.length, 'row')}`;
  const fingerprint = await fingerprintOf([workflow, due.map(({ values }) => values)]);
  if (ticketed && ticketed !== fingerprint)
    throw new SurefootError('refused', 'the workflow or its rows have changed since the ticket was issued', {
      next: 'Run the batch again for a new ticket.',
    });
  if (!humanOnly && (options.yes || ticketed)) return false;

  if (!hasPerson()) {
    const ticket = issueBatchTicket(home, { argv, cwd: place.cwd, fingerprint });
    throw new SurefootError('refused', `${what}, which needs ${humanOnly ? "a person's " : ''}approval`, {
      details,
      ticket,
    });
  }
  if ((await askApproval([what, ...details])) === 'once') return true;
  throw new SurefootError('refused', 'you did not approve the batch; nothing was sent');
}

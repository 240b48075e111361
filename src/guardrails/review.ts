import { SurefootError } from '../contracts/errors.ts';
import { labelOf } from '../contracts/lines.ts';
import type { AuditEntry } from '../contracts/ports.ts';
import { quote } from '../contracts/text.ts';
import type { Intent } from '../driver/step.ts';
import { dangerOf } from './risk.ts';
import { fingerprintOf } from './tickets.ts';

export interface Approval {
  /** The caller approves everything in advance. */
  yes: boolean;
  /** The fingerprint that a redeemed ticket was issued for. */
  ticketed?: string | undefined;
  /** Issues a ticket that runs this action again. */
  ask(fingerprint: string): string;
}

export type AuditStep = AuditEntry['steps'][number];

/** Throws unless the action may pass, and says whether a ticket let it. `record` gets what the audit log may know. */
export async function review(
  action: string,
  intent: Intent,
  approval: Approval,
  record: (step: AuditStep) => void,
): Promise<boolean> {
  const { facts, url } = intent;
  const danger = dangerOf(intent);
  const origin = URL.canParse(url) ? new URL(url).origin : '';
  const element = facts && labelOf(facts);
  const log = (given?: string) =>
    record({ action, origin, element: facts && auditLabel(facts), risk: danger, approval: given });

  if (approval.ticketed) {
    const isSame = approval.ticketed === (await fingerprintOf(intent));
    log(isSame ? 'ticket' : 'outdated');
    if (isSame) return true;
    throw new SurefootError('refused', `${element ?? 'the page'} or its form has changed since the ticket was issued`, {
      next: 'Look at the page, and run the action again for a new ticket.',
    });
  }
  log(danger && (approval.yes ? 'in advance' : 'asked'));
  if (!danger || approval.yes) return false;
  const where = origin && origin !== 'null' ? ` on ${origin}` : '';
  throw new SurefootError('refused', `${element}${where} would ${danger}, which needs approval`, {
    details: facts?.beside ? [`beside ${quote(facts.beside, 120)}`] : [],
    ticket: approval.ask(await fingerprintOf(intent)),
  });
}

/** Only a command's name is the page's own wording. Any other may be something that the user typed earlier. */
function auditLabel({ role, name }: { role: string; name: string }): string {
  return /^(button|menuitem|tab)$/.test(role) ? labelOf({ role, name }, 40) : role;
}

import { SurefootError } from '../contracts/errors.ts';
import { labelOf } from '../contracts/lines.ts';
import type { AuditEntry } from '../contracts/ports.ts';
import { quote } from '../contracts/text.ts';
import type { Intent } from '../driver/step.ts';
import { dangerOf } from './risk.ts';
import { fingerprintOf } from './tickets.ts';

/** Whose call it is: the user's, by a command or a program, or that of a model behind an MCP client. */
export type Asker = 'user' | 'client';

/** An effect that is no action on an element, such as clearing cookies. */
export interface Deed {
  /** For the audit log. */
  action: string;
  /** The page that it concerns. */
  url?: string;
  /** Set if a model needs approval for it: "loading the extension in /x" would "run its code in the browser". */
  danger?: { subject: string; does: string };
}

export type AuditStep = AuditEntry['steps'][number];

export interface Approval {
  asker: Asker;
  /** The caller approves everything in advance. */
  yes: boolean;
  /** The fingerprint that a redeemed ticket was issued for. */
  ticketed?: string | undefined;
  /** Issues a ticket that runs this step again. */
  ask(fingerprint: string): string;
  /** Gets what the audit log may know. */
  record(step: AuditStep): void;
}

interface Case {
  step: AuditStep;
  subject: string;
  details: string[];
  /** What a ticket is bound to. */
  terms: unknown[];
}

/** What the approval of an action is bound to: the element, its form's values and its words. */
export function termsOf({ url, use, facts, choices }: Intent): unknown[] {
  return [url, use, facts?.state, choices];
}

/** Throws unless the action may pass, and says whether a ticket let it. */
export function reviewAction(action: string, intent: Intent, approval: Approval): Promise<boolean> {
  const { facts, url } = intent;
  return decide(approval, {
    step: { action, origin: originOf(url), element: facts && auditLabel(facts), risk: dangerOf(intent) },
    subject: facts ? labelOf(facts) : 'the page',
    details: facts?.beside ? [`beside ${quote(facts.beside, 120)}`] : [],
    terms: termsOf(intent),
  });
}

export async function reviewDeed({ action, url = '', danger }: Deed, approval: Approval): Promise<void> {
  await decide(approval, {
    step: { action, origin: originOf(url), risk: approval.asker === 'user' ? undefined : danger?.does },
    subject: danger?.subject ?? action,
    details: [],
    terms: [url, action],
  });
}

async function decide(approval: Approval, { step, subject, details, terms }: Case): Promise<boolean> {
  if (approval.ticketed) {
    const isSame = approval.ticketed === (await fingerprintOf(terms));
    approval.record({ ...step, approval: isSame ? 'ticket' : 'outdated' });
    if (isSame) return true;
    const what = step.element ? `${subject} or its form` : 'the page';
    throw new SurefootError('refused', `${what} has changed since the ticket was issued`, {
      next: 'Look at the page, and run the action again for a new ticket.',
    });
  }
  approval.record({ ...step, approval: step.risk && (approval.yes ? 'in advance' : 'asked') });
  if (!step.risk || approval.yes) return false;
  const where = step.origin && step.origin !== 'null' ? ` on ${step.origin}` : '';
  throw new SurefootError('refused', `${subject}${where} would ${step.risk}, which needs approval`, {
    details,
    ticket: approval.ask(await fingerprintOf(terms)),
  });
}

const originOf = (url: string) => (URL.canParse(url) ? new URL(url).origin : '');

/** Only a command's name is the page's own wording. Any other may be something that the user typed earlier. */
function auditLabel({ role, name }: { role: string; name: string }): string {
  return /^(button|menuitem|tab)$/.test(role) ? labelOf({ role, name }, 40) : role;
}

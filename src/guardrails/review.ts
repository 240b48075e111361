// Whether a step may pass: at once, on an approval, or not at all.
import { SurefootError } from '../contracts/errors.ts';
import { labelOf } from '../contracts/lines.ts';
import type { AuditEntry } from '../contracts/ports.ts';
import { quote, shorten } from '../contracts/text.ts';
import type { FieldValue } from '../contracts/verdicts.ts';
import type { Intent } from '../driver/step.ts';
import { type Authority, approvalIn, type Need, needOf, type Stake } from './authority.ts';
import { answersChallenge } from './challenge.ts';
import type { Grant, Policy } from './policy.ts';
import { dangerOf } from './risk.ts';
import { fingerprintOf } from './tickets.ts';

/** An effect that is no action on an element, such as clearing cookies. */
export interface Deed {
  /** For the audit log. */
  action: string;
  /** The page that it concerns. */
  url?: string;
  /** Set if a model needs approval for it: "loading the extension in /x" would "run its code in the browser". */
  danger?: { subject: string; does: string; details?: string[] };
  /** It is `private` unless it says otherwise. */
  stake?: Stake | undefined;
  /** A digest of what its words do not show. A ticket is bound to that too, and the approval is never remembered. */
  boundTo?: string;
}

export type AuditStep = AuditEntry['steps'][number];

/** What a ticket was issued for. */
export interface Ticketed {
  /** What the step must still look like. */
  fingerprint: string;
  /** The same in words. */
  question: string[];
  need: Need;
}

export interface Approval {
  authority: Authority;
  policy: Policy;
  /** Set if a ticket runs this step. */
  ticketed?: Ticketed | undefined;
  /** Issues a ticket that runs this step again. */
  ask(ticketed: Ticketed): string;
  /** Gets what the audit log may know. */
  record(step: AuditStep): void;
  /** Adds a note to the reply. */
  note(text: string): void;
}

interface Case {
  step: AuditStep;
  subject: string;
  details: string[];
  sends?: FieldValue[] | undefined;
  /** What a ticket is bound to. */
  terms: unknown[];
  need: Need;
  /** It is never the same thing twice, so its approval cannot be remembered. */
  isUnique?: boolean | undefined;
  /** The record that a remembered approval is for. */
  record?: Pick<Grant, 'beside' | 'boundTo'>;
}

/** What the approval of an action is bound to: the element, its form's values and its words. */
export function termsOf({ url, use, facts, choices, dialog, raisedBy }: Intent): unknown[] {
  return [url, use, (facts ?? raisedBy)?.state, choices, dialog];
}

/** Throws unless the action may pass, and says whether a ticket let it. */
export async function reviewAction(action: string, intent: Intent, approval: Approval): Promise<boolean> {
  const { facts, url, use, dialog, raisedBy } = intent;
  const { beside, sends, record } = facts ?? raisedBy ?? {};
  if (approval.authority.asker !== 'user' && answersChallenge(intent)) {
    throw new SurefootError('refused', 'this is a bot challenge, which only the user may answer', {
      next: 'Hand over to the user.',
    });
  }
  const submits = approval.policy.strict && use !== 'edit' && facts?.submits ? 'submit its form' : undefined;
  return decide(approval, {
    step: { action, origin: originOf(url), element: facts && auditLabel(facts), risk: dangerOf(intent) ?? submits },
    subject: facts ? labelOf(facts) : dialog ? `accepting ${quote(dialog, 200)}` : 'the page',
    details: beside ? [`beside ${quote(beside, 120)}`] : [],
    sends,
    terms: termsOf(intent),
    // One dialog may ask about any record in the same words.
    isUnique: facts?.dialog !== undefined,
    record: {
      beside: beside ? shorten(approval.policy.secrets.redact(beside), 120) : undefined,
      boundTo: await fingerprintOf([url, record]),
    },
    need: needOf('commit', approval.authority, approval.policy),
  });
}

export async function reviewDeed(deed: Deed, approval: Approval): Promise<void> {
  const { action, url = '', danger, stake = 'private', boundTo } = deed;
  const need = needOf(stake, approval.authority, approval.policy);
  await decide(approval, {
    step: { action, origin: originOf(url), risk: need === 'nothing' ? undefined : danger?.does },
    subject: danger?.subject ?? action,
    details: danger?.details ?? [],
    terms: [url, action, danger, boundTo],
    need,
    isUnique: stake === 'script' || stake === 'install' || boundTo !== undefined,
  });
}

async function decide(
  approval: Approval,
  { step, subject, details, sends, terms, need, isUnique, record }: Case,
): Promise<boolean> {
  const { authority, policy, ticketed } = approval;
  const grant =
    step.risk && need === 'approval' && !isUnique && step.origin !== 'null'
      ? { origin: step.origin, subject: policy.secrets.redact(subject), does: step.risk, ...record }
      : undefined;
  if (ticketed) {
    const isSame = ticketed.fingerprint === (await fingerprintOf(terms));
    approval.record({ ...step, approval: isSame ? 'ticket' : 'outdated' });
    if (isSame && authority.always) remember(grant, approval);
    if (isSame) return true;
    const what = step.element ? `${subject} or its form` : `${subject} or the page`;
    throw new SurefootError('refused', `${what} has changed since the ticket was issued`, {
      next: 'Look at the page, and run the action again for a new ticket.',
    });
  }

  const isRemembered = grant && policy.grants.has(grant);
  const given =
    need === 'approval'
      ? (approvalIn(authority, step.origin, policy) ?? (isRemembered ? 'remembered' : undefined))
      : undefined;
  approval.record({ ...step, approval: step.risk && (given ?? 'asked') });
  if (!step.risk || given) return false;
  const where = step.origin && step.origin !== 'null' ? ` on ${step.origin}` : '';
  const deed = `${subject}${where} would ${step.risk}`;
  const isPersons = policy.humanOnly || (need === 'person' && authority.asker === 'client');
  const summary = `${deed}, which needs ${isPersons ? "a person's " : ''}approval`;
  throw new SurefootError('refused', summary, {
    details,
    deed,
    sends,
    remembers: grant !== undefined,
    ticket: approval.ask({ fingerprint: await fingerprintOf(terms), question: [summary, ...details], need }),
  });
}

function remember(grant: Grant | undefined, { policy, note }: Approval): void {
  if (grant) note(`the approval is remembered, until \`surefoot approvals revoke ${policy.grants.add(grant)}\``);
  else note('an approval of this kind is not remembered');
}

const originOf = (url: string) => (URL.canParse(url) ? new URL(url).origin : '');

/** Only a command's name is the page's own wording. Any other may be something that the user typed earlier. */
function auditLabel({ role, name }: { role: string; name: string }): string {
  return /^(button|menuitem|tab)$/.test(role) ? labelOf({ role, name }, 40) : role;
}

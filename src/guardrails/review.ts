// Whether a step may pass: at once, on an approval, or not at all.
import type { Advice } from '../contracts/advice.ts';
import { SurefootError } from '../contracts/errors.ts';
import { labelOf } from '../contracts/lines.ts';
import type { AuditEntry } from '../contracts/ports.ts';
import type { Asked, FieldValue } from '../contracts/verdicts.ts';
import type { Intent } from '../driver/pipeline/order.ts';
import { digestOf } from '../text/digest.ts';
import { quote, shorten } from '../text/text.ts';
import { type Authority, approvalIn, type Need, needOf, type Stake } from './authority.ts';
import type { Grant, Policy } from './policy.ts';

/** An effect that is no action on an element, such as clearing cookies. */
export interface SideEffect {
  /** For the audit log. */
  action: string;
  /** The page that it concerns. */
  url?: string;
  /** Set if a model needs approval for it: "loading the extension in /x" would "run its code in the browser". */
  danger?: { subject: string; does: string; details?: string[] };
  /** It is `private` unless it says otherwise. */
  stake?: Stake | undefined;
  /** A digest of content that `danger` does not show. A ticket is bound to it, and the approval is never remembered. */
  boundTo?: string;
  /** Its approval also covers the call's later actions on these origins, as a batch's does. */
  covers?: string[];
  /** What to tell a client's model that cannot approve it. */
  byHand?: string;
}

export type AuditStep = AuditEntry['steps'][number];

/** What a ticket was issued for. */
export interface Ticketed {
  /** A digest of the step's terms, which must be the same when the ticket is confirmed. */
  fingerprint: string;
  /** The lines shown to whoever is asked. */
  question: string[];
  stake: Stake;
  need: Need;
  /** For a held write: its risk, and how to fail it if approval is declined. */
  risk?: string | undefined;
  withdraw?(): void;
  /** The ticket itself, once it is redeemed. */
  ticket?: string;
}

export interface Approval {
  authority: Authority;
  policy: Policy;
  /** Set if a ticket runs this step. */
  ticketed?: Ticketed | undefined;
  /** Issues a ticket that runs this step again. */
  ask(ticketed: Ticketed): string;
  /** Adds a step to the audit log. */
  record(step: AuditStep): void;
  /** Adds a note to the reply. */
  note(text: string): void;
}

export interface ApprovalCase extends Pick<SideEffect, 'byHand'> {
  step: AuditStep;
  subject: string;
  details: string[];
  asked?: Partial<Asked>;
  sends?: FieldValue[] | undefined;
  /** What a ticket is bound to. */
  terms: unknown[];
  stake: Stake;
  need: Need;
  next?: Advice;
  /** Why it needs no approval this time, for the audit log. */
  waiver?: 'dry run' | 'follow-up' | undefined;
  /** The step cannot be recognised again, so its approval is never remembered. */
  isUnique?: boolean | undefined;
  /** The record that a remembered approval is for. */
  record?: Pick<Grant, 'beside' | 'boundTo'>;
}

/** What the approval of an action is bound to: the element, its form's values and its words. */
export function termsOf({ url, use, facts, choices, dialog, raisedBy, repeats }: Intent): unknown[] {
  return [url, use, (facts ?? raisedBy)?.state, choices, dialog, repeats?.sentAt];
}

/** Describes an action for approval, before its risk is known. */
export async function caseOf(action: string, intent: Intent, { authority, policy }: Approval): Promise<ApprovalCase> {
  const { facts, url, dialog, raisedBy, times = 1 } = intent;
  const { beside, sends, record } = facts ?? raisedBy ?? {};
  return {
    step: { action, origin: originOf(url), element: facts && auditLabel(facts) },
    subject: facts
      ? labelOf(facts) + (times > 1 ? `, pressed ${times} times,` : '')
      : dialog
        ? `accepting ${quote(dialog, 200)}`
        : 'the page',
    details: beside ? [`beside ${quote(beside, 120)}`] : [],
    asked: { label: facts?.name, record: dialog ?? beside },
    sends,
    terms: termsOf(intent),
    // One dialog may ask about any record in the same words.
    isUnique: facts?.dialog !== undefined,
    record: {
      beside: beside ? shorten(policy.secrets.redact(beside), 120) : undefined,
      boundTo: await digestOf([url, record]),
    },
    stake: 'commit',
    need: needOf('commit', authority, policy),
  };
}

export async function reviewSideEffect(effect: SideEffect, approval: Approval): Promise<void> {
  const { action, url = '', danger, stake = 'private', boundTo, byHand } = effect;
  const need = needOf(stake, approval.authority, approval.policy);
  await decide(approval, {
    step: { action, origin: originOf(url), risk: need === 'nothing' ? undefined : danger?.does },
    subject: danger?.subject ?? action,
    details: danger?.details ?? [],
    terms: [url, action, danger, boundTo],
    stake,
    need,
    byHand,
    isUnique: stake === 'script' || stake === 'install' || boundTo !== undefined,
  });
}

/** Throws unless the step may pass. Returns whether a ticket let it pass. */
export async function decide(approval: Approval, wanted: ApprovalCase): Promise<boolean> {
  const { authority, policy, ticketed } = approval;
  const { step, subject, terms } = wanted;
  if (ticketed) {
    const isSame = ticketed.fingerprint === (await digestOf(terms));
    approval.record({ ...step, approval: isSame ? 'ticket' : 'outdated' });
    if (isSame && authority.always)
      remember(ticketed.stake === 'repeat' ? undefined : grantOf(wanted, policy), approval);
    if (isSame) return true;
    const what = step.element ? `${subject} or its form` : `${subject} or the page`;
    throw new SurefootError('refused', `${what} has changed since the ticket was issued`, {
      cause: 'approval-outdated',
      next: 'Look at the page, and run the action again for a new ticket.',
    });
  }
  const given = step.risk && (wanted.waiver ?? existingApproval(approval, wanted));
  if (step.risk && !given) throw await ticketFor(approval, wanted);
  approval.record({ ...step, approval: given });
  return false;
}

/** The approval that the call already has, if any: given in advance, for a batch, or remembered. */
export function existingApproval({ authority, policy }: Approval, wanted: ApprovalCase): string | undefined {
  if (wanted.need !== 'approval') return undefined;
  const grant = grantOf(wanted, policy);
  const isRemembered = grant && policy.grants.has(grant);
  return approvalIn(authority, wanted.step.origin, policy) ?? (isRemembered ? 'remembered' : undefined);
}

export async function ticketFor(
  approval: Approval,
  wanted: ApprovalCase,
  held: Pick<Ticketed, 'risk' | 'withdraw'> = {},
): Promise<SurefootError> {
  const { authority, policy } = approval;
  const { step, subject, details, sends, terms, stake, need, next } = wanted;
  approval.record({ ...step, approval: 'asked' });
  const where = step.origin && step.origin !== 'null' ? ` on ${step.origin}` : '';
  const deed = `${subject}${where} would ${step.risk}`;
  const isPersons = policy.humanOnly || (need === 'person' && authority.asker === 'client');
  const summary = `${deed}, which needs ${isPersons ? "a person's " : ''}approval`;
  const fingerprint = await digestOf(terms);
  return new SurefootError('refused', summary, {
    details,
    deed,
    asked: { action: step.action, origin: step.origin, risk: step.risk, ...wanted.asked },
    sends,
    next,
    ...(wanted.byHand && approval.authority.asker === 'client' && { cause: 'needs-person', next: wanted.byHand }),
    remembers: grantOf(wanted, policy) !== undefined,
    ticket: approval.ask({ fingerprint, question: [summary, ...details], stake, need, ...held }),
  });
}

function grantOf(
  { step: { origin, risk }, subject, need, isUnique, record }: ApprovalCase,
  { secrets }: Policy,
): Grant | undefined {
  if (!risk || need !== 'approval' || isUnique || origin === 'null') return undefined;
  return { origin, subject: secrets.redact(subject), does: risk, ...record };
}

function remember(grant: Grant | undefined, { policy, note }: Approval): void {
  if (grant) note(`the approval is remembered, until \`surefoot approvals revoke ${policy.grants.add(grant)}\``);
  else note('an approval of this kind is not remembered');
}

const originOf = (url: string) => (URL.canParse(url) ? new URL(url).origin : '');

/** Logs the name only of a button, a menu item, a tab or a page's tool. Any other name may be something that the user typed. */
function auditLabel({ role, name }: { role: string; name: string }): string {
  return /^(button|menuitem|tab|tool)$/.test(role) ? labelOf({ role, name }, 40) : role;
}

// The review of one action: of its control before any input, and of each write that the input sets off.
import { advise, flag } from '../contracts/advice.ts';
import { SurefootError } from '../contracts/errors.ts';
import type { WithheldFact } from '../contracts/facts.ts';
import { sendsOf } from '../driver/gate/facts.ts';
import type { Outgoing } from '../driver/gate/outgoing.ts';
import type { UncertainWrite } from '../driver/gate/repeats.ts';
import type { Intent, Review } from '../driver/pipeline/order.ts';
import { needOf } from './authority.ts';
import { type ApprovedPress, answers, outlasts } from './follow-up.ts';
import { type Approval, type ApprovalCase, caseOf, decide, existingApproval, ticketFor } from './review.ts';
import { answersChallenge, riskOfIntent } from './risk.ts';

const REPEATS = 'repeat a write that may have been stored';

export class ActionReview implements Review {
  /** The approved press that has not led to a write yet, to be handed to the next action's review. */
  approvedPress: ApprovedPress | undefined;
  readonly #action: string;
  readonly #approval: Approval;
  /** Set once the control has passed its review. */
  #passed: { intent: Intent; case: ApprovalCase } | undefined;
  /** The approved press whose "are you sure?" this action answers. */
  #answered: ApprovedPress | undefined;
  #coversRisks = false;

  constructor(action: string, approval: Approval, approvedPress: ApprovedPress | undefined) {
    this.#action = action;
    this.#approval = approval;
    this.approvedPress = approvedPress;
  }

  get ticket(): string | undefined {
    return this.#approval.ticketed?.ticket;
  }

  async checkControl(intent: Intent): Promise<boolean> {
    const approval = this.#approval;
    const { authority, policy, ticketed } = approval;
    if (authority.asker !== 'user' && answersChallenge(intent)) {
      throw new SurefootError('refused', 'this is a bot challenge, which only the user may answer', {
        cause: 'challenge',
        next: 'Hand over to the user.',
      });
    }
    const risk = ticketed?.risk ?? riskOfIntent(intent) ?? intent.knownRisk;
    const submits = policy.strict ? submitOf(intent) : undefined;
    const plain = await caseOf(this.#action, intent, approval);
    if (risk && policy.readOnly)
      throw new SurefootError('refused', `${plain.subject} would ${risk}, and the session is read-only`, {
        cause: 'read-only',
      });

    const earlier = this.approvedPress;
    this.#answered = earlier && answers(earlier, intent) ? earlier : undefined;
    const wanted = withRisk(plain, risk ?? submits);
    // A dry run cannot stop a page from deleting its local data, so a model's dry run is reviewed like a real one.
    const isHarmless = intent.dryRun && authority.asker === 'user' && !policy.humanOnly;
    const waiver = isHarmless ? 'dry run' : this.#isFollowUp(risk, intent) ? 'follow-up' : undefined;
    const byTicket = await decide(
      approval,
      intent.repeats ? this.#asRepeat(wanted, intent.repeats) : { ...wanted, waiver },
    );

    this.#passed = { intent, case: plain };
    this.#coversRisks = risk !== undefined || this.#coversRepeats;
    const kept = earlier && outlasts(earlier, intent) ? earlier : undefined;
    this.approvedPress = risk && !intent.dryRun ? { intent, risk, approvedAt: Date.now() } : kept;
    return byTicket;
  }

  permits({ risk, repeats }: Outgoing): boolean {
    if (!this.#passed) return false;
    if (repeats && !this.#coversRepeats) return false;
    if (!risk || this.#coversRisks) return true;
    const { intent, case: plain } = this.#passed;
    const wanted = withRisk(plain, risk);
    const given = this.#isFollowUp(risk, intent) ? 'follow-up' : existingApproval(this.#approval, wanted);
    if (!given) return false;
    this.#approval.record({ ...wanted.step, approval: given });
    this.approvedPress = { intent, risk, approvedAt: Date.now() };
    return true;
  }

  async ask(held: Outgoing[], shown: WithheldFact[], withdraw: () => void): Promise<SurefootError> {
    const risk = held.find((write) => write.risk)?.risk;
    const repeats = held.find((write) => write.repeats)?.repeats;
    const plain = this.#passed?.case as ApprovalCase;
    const requests = shown.map(({ method, url }) => `its request is ${method} ${url}`).slice(0, 3);
    const wanted = { ...withRisk(plain, risk), details: [...plain.details, ...requests], sends: sendsOf(shown) };
    this.approvedPress = undefined;
    return ticketFor(this.#approval, repeats ? this.#asRepeat(wanted, repeats) : wanted, { risk, withdraw });
  }

  get #coversRepeats(): boolean {
    return this.#approval.ticketed?.stake === 'repeat';
  }

  /**
   * Whether the earlier press's approval covers this action. It covers any native dialog, unless that adds a payment.
   */
  #isFollowUp(risk: string | undefined, { dialog }: Intent): boolean {
    const approved = this.#answered?.risk;
    return approved !== undefined && (!risk || risk === approved || (dialog !== undefined && risk !== 'pay'));
  }

  #asRepeat(wanted: ApprovalCase, { method, url, sentAt }: UncertainWrite): ApprovalCase {
    const { authority, policy } = this.#approval;
    const seconds = Math.round((Date.now() - sentAt) / 1000);
    const ago = seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
    const what = method === 'SEND' ? 'the same press sent a message on a socket' : `${method} ${url} was sent`;
    const also = wanted.step.risk ? `${wanted.step.risk}, and ` : '';
    return {
      ...withRisk(wanted, also + REPEATS),
      details: [...wanted.details, `${what} ${ago} ago`],
      next: advise`Look whether the first one was stored. ${flag('yes')} does not cover a repeat.`,
      asked: { ...wanted.asked, risk: wanted.step.risk, repeats: true },
      stake: 'repeat',
      need: needOf('repeat', authority, policy),
    };
  }
}

/** What needs approval under `--strict`, whatever its risk. */
function submitOf({ use, facts, tool }: Intent): string | undefined {
  if (use === 'edit' || !facts?.submits) return undefined;
  return tool ? 'be run by the page' : 'submit its form';
}

const withRisk = (given: ApprovalCase, risk: string | undefined): ApprovalCase => ({
  ...given,
  step: { ...given.step, risk },
});

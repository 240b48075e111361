// The person whose Chrome a session works in: their limits, and their answers.
import type { Deadline } from '../../../contracts/deadline.ts';
import { dropOldest } from '../../../contracts/oldest.ts';
import { unawaited } from '../../../contracts/unawaited.ts';
import type { Outcome } from '../../../contracts/verdicts.ts';
import type { Policy } from '../../../guardrails/policy.ts';
import type { Answer, Question } from '../../../tools/approval.ts';
import type { Limits } from '../../bridge.ts';
import type { Line } from './line.ts';

const MAX_KEPT = 100;

export class BrowserOwner {
  readonly #line: Line;
  /** By ticket. `confirm` has the question put again, and its own reply lacks the payload. */
  readonly #asked = new Map<string, Question>();

  constructor(line: Line) {
    this.#line = line;
  }

  /** The stricter of a session's own policy and the extension's, in every point. */
  restrict<Given extends Policy>(own: Given): Given {
    const theirs = this.#line.limits as Limits;
    const readsOfBoth = theirs.readsByPost.filter((address) => !own.readOnly || own.readsByPost.includes(address));
    return {
      ...own,
      allowedSites: theirs.allowedSites.length > 0 ? [...own.allowedSites, theirs.allowedSites] : own.allowedSites,
      blockedSites: [...own.blockedSites, ...theirs.blockedSites],
      strict: own.strict || theirs.strict,
      readOnly: own.readOnly || theirs.readOnly,
      readsByPost: theirs.readOnly ? readsOfBoth : own.readsByPost,
      humanOnly: own.humanOnly || theirs.humanOnly,
      isGuest: theirs.humanOnly,
      // A program can have an approval remembered, so that counts as its own yes.
      grants: theirs.humanOnly ? { ...own.grants, has: () => false } : own.grants,
      ownOrigin: theirs.ownOrigin,
    };
  }

  async ask(given: Question, patience: Deadline): Promise<Answer | 'nobody'> {
    const { ticket } = given;
    const question = this.#asked.get(ticket) ?? given;
    dropOldest(this.#asked.set(ticket, question), MAX_KEPT);
    const { asked, sends = [] } = question.blocked.data as Partial<Outcome>;
    const card = { deed: question.deed, asked, details: question.lines.slice(1), sends };
    const answer = this.#line.call('ask', ticket, card).catch(() => 'nobody' as const);
    if (await patience.allows(answer)) return answer;
    unawaited(this.#line.call('withdraw', ticket));
    return 'nobody';
  }
}

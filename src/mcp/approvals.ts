// Approval by elicitation: where the client can ask its user, the ticket goes to that person and not to the model.

import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { SurefootError } from '../contracts/errors.ts';
import { dropOldest } from '../contracts/oldest.ts';
import { type Confirm, decide, type Question, questionIn, wordQuestion } from '../tools/approval.ts';
import type { Result } from '../tools/tool.ts';

const MAX_WAITING = 100;
/** It has no default, which a client could send back without anyone having looked. */
const FORM = { type: 'object', properties: { approve: { type: 'boolean', title: 'Yes, I approve' } } } as const;
/** Some clients say that they can ask, and then decline every question unseen. */
const IF_UNSEEN = ' If they saw no question, they can start this server with --no-elicitation, and approve by ticket.';

export class Approvals {
  /** By a random key, which is all that the client holds in the meantime. */
  readonly #waiting = new Map<string, Question>();

  /** Returns nothing if the result needs no approval, or the client has no way to ask. */
  ask(result: Result, server: Server, context: ServerContext): InputRequiredResult | undefined {
    const question = questionIn(result);
    const envelope: Record<string, ClientCapabilities | undefined> = context.mcpReq.envelope ?? {};
    const { elicitation } = envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
    if (!question || !elicitation || (elicitation.url && !elicitation.form)) return undefined;

    const key = crypto.randomUUID();
    this.#waiting.set(key, question);
    dropOldest(this.#waiting, MAX_WAITING);
    const approval = inputRequired.elicit({ message: wordQuestion(question).join('\n'), requestedSchema: FORM });
    return inputRequired({ inputRequests: { approval }, requestState: key });
  }

  async resume(context: ServerContext, confirm: Confirm): Promise<Result> {
    const key = String(context.mcpReq.requestState());
    const question = this.#waiting.get(key);
    if (!question) {
      throw new SurefootError('refused', 'this approval was answered already, or has expired; nothing was sent now', {
        next: 'Look at the page before you run the action again.',
      });
    }
    this.#waiting.delete(key);
    const answer = inputResponse(context.mcpReq.inputResponses, 'approval');
    const approved = answer.kind === 'elicit' && answer.action === 'accept' && answer.content?.approve === true;
    return decide(question, approved ? 'once' : 'no', confirm, IF_UNSEEN);
  }
}

// A ticket as a question to a person, for the doors that can ask one.

import { EXIT, type Outcome } from '../contracts/verdicts.ts';
import type { Authority } from '../guardrails/authority.ts';
import { quote } from '../text/text.ts';
import { headlineOf } from './reply.ts';
import type { Result } from './tool.ts';

export interface Question {
  ticket: string;
  /** What would be done. */
  lines: string[];
  /** What would be done, without the words "needs approval", for a door that shows that in its own way. */
  deed: string;
  blocked: Result;
}

export type Answer = 'once' | 'always' | 'no';

/** A person's answer, as fields of an `Authority`. */
export type PersonsDecision = Pick<Authority, 'human' | 'always' | 'declined'>;

/** Takes a person's answer to the registry that holds the ticket. */
export type Confirm = (ticket: string, word: PersonsDecision) => Promise<Result>;

/** Asks the user. `nobody` means that there is no way to. */
export type Approver = (question: Question, signal: AbortSignal) => Promise<Answer | 'nobody'>;

/** For a person who is asked in plain text: the question, and the values that would be sent. */
export function wordQuestion({ lines, blocked }: Question): string[] {
  const { sends = [] } = blocked.data as Partial<Outcome>;
  return [...lines, ...sends.map(({ name, value }) => `${quote(name, 80)}: ${quote(value, 400)}`)];
}

export function questionIn(result: Result): Question | undefined {
  const { ticket, summary = '', details = [], deed = summary } = result.data as Partial<Outcome>;
  return ticket ? { ticket, lines: [summary, ...details], deed, blocked: result } : undefined;
}

/** Carries out the person's decision. The result tells of the whole call, and never holds this ticket. */
export async function decide(
  { ticket, lines: [summary = ''], blocked }: Question,
  answer: Answer,
  confirm: Confirm,
  afterNo = '',
): Promise<Result> {
  const result = await confirm(ticket, { human: true, always: answer === 'always', declined: answer === 'no' });
  if (answer === 'no') {
    const next = `The user did not approve it, and ${blocked.data.wrote ? 'it was not' : 'nothing was'} sent. Do not try another way.${afterNo}`;
    const lines = blocked.lines.with(-1, next);
    return {
      exit: EXIT.failed,
      lines,
      data: { ...blocked.data, ticket: undefined, next, nextParts: undefined, declined: true },
    };
  }
  const earlier = blocked.lines.slice(0, blocked.lines.lastIndexOf(headlineOf({ verdict: 'blocked', summary })));
  const preceding = [blocked.data.preceding ?? [], result.data.preceding ?? []].flat();
  const news = blocked.data.news ?? result.data.news;
  return { ...result, lines: [...earlier, ...result.lines], data: { ...result.data, preceding, news } };
}

/** Asks the user about each ticket that the call returns. The result keeps its ticket if nobody could be asked. */
export async function withApprovals(
  first: Result,
  ask: (question: Question) => Promise<Answer | 'nobody'>,
  confirm: Confirm,
): Promise<Result> {
  let result = first;
  for (let question = questionIn(result); question; question = questionIn(result)) {
    const answer = await ask(question);
    if (answer === 'nobody') break;
    result = await decide(question, answer, confirm);
  }
  return result;
}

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
  /** The first of those, for a door that shows in its own way that it needs approval. */
  deed: string;
  blocked: Result;
}

export type Answer = 'once' | 'always' | 'no';

/** A person's answer, as the part of an authority that says so. */
export type PersonsWord = Pick<Authority, 'human' | 'always' | 'declined'>;

/** Takes a person's answer to the registry that holds the ticket. */
export type Confirm = (ticket: string, word: PersonsWord) => Promise<Result>;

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

/** Asks about each ticket that a call comes to. A result that still has one is one that nobody could be asked about. */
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

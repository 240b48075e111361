// One call of the model's, from its checks to its result.

import { type Cause, SurefootError } from '../contracts/errors.ts';
import { EXIT, type Outcome } from '../contracts/verdicts.ts';
import { quote } from '../text/text.ts';
import { type Approver, type Question, withApprovals } from '../tools/approval.ts';
import type { ToolSpec } from '../tools/for-models.ts';
import { resultOfError } from '../tools/reply.ts';
import type { Result } from '../tools/tool.ts';
import { wordsOf } from './describe.ts';
import type { EventBody, RunEvent } from './events.ts';
import type { ModelCall } from './model.ts';
import { actsBlindly } from './repeats.ts';
import { LOAD_SKILL, type SkillCatalogue } from './skill-catalogue.ts';
import type { Toolbox } from './toolbox.ts';

/** The tool by which the model gives up. Calling it can lower a run's status, and never raise it. */
export const GIVE_UP: ToolSpec = {
  name: 'give_up',
  description: 'End the task without having done it. Not when it is done: then just answer.',
  inputSchema: {
    type: 'object',
    properties: {
      why: { type: 'string' },
      needsUser: { type: 'boolean', description: 'the user must sign in, decide or tell you something' },
    },
    required: ['why'],
  },
};

export const whyGivenUp = ({ input }: ModelCall) => wordsOf((input as { why?: unknown } | null)?.why ?? '');

export interface Calling {
  toolbox: Toolbox;
  shelf: SkillCatalogue;
  approver: Approver;
  signal: AbortSignal;
  events: RunEvent[];
  tell(event: EventBody): void;
}

export const offered = (toolbox: Toolbox, shelf: SkillCatalogue) => [...shelf.offer(toolbox.specs), GIVE_UP];

/** A result for a call that reached no tool. */
export function withheld(why: string, cause?: Cause): Result {
  return resultOfError(new SurefootError('usage', why, { cause }));
}

/** Runs the call, and asks for any approval that it needs. The result keeps its ticket if nobody could be asked. */
export async function perform(call: ModelCall, calling: Calling): Promise<Result> {
  const { toolbox, shelf, approver, signal, events, tell } = calling;
  const names = offered(toolbox, shelf).map(({ name }) => name);
  if (!names.includes(call.tool))
    return withheld(`you have no tool ${quote(call.tool, 60)}. Yours are ${names.join(', ')}.`);
  if (call.malformed) return withheld(`nothing was run, because the call could not be read: ${call.malformed}`);
  if (call.tool === GIVE_UP.name) return { exit: EXIT.ok, lines: ['the task is over'], data: { gaveUp: true } };
  if (call.tool === LOAD_SKILL.name) return shelf.load(call.input);
  if (toolbox.acts(call.tool, call.input) && actsBlindly(call, events))
    return withheld(
      'nothing was sent. The last action may have taken effect: read the page first, or reload it in a call of its own.',
      'must-look',
    );

  const ask = async (question: Question) => {
    const answer = await approver(question, signal);
    if (answer === 'nobody' || signal.aborted) return 'nobody';
    const { asked } = question.blocked.data as Partial<Outcome>;
    tell({ type: 'approval', question: question.lines, deed: question.deed, asked, approved: answer !== 'no' });
    return answer;
  };
  const result = await toolbox.call(call.tool, call.input, signal);
  const last = await withApprovals(result, ask, (ticket, word) => toolbox.confirm(call.tool, ticket, word, signal));
  // To the driver, a stop is a deadline that came early.
  return signal.aborted && last.exit !== EXIT.ok ? { ...last, data: { ...last.data, stopped: true } } : last;
}

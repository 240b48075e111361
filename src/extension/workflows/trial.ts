// One run of a workflow, with values from a form.
import { Cell } from '../../hosts/chrome/cell.ts';
import { type Answer, type PersonsDecision, type Question, withApprovals } from '../../tools/approval.ts';
import type { Result } from '../../tools/tool.ts';
import type { Values } from '../../workflows/template.ts';
import type { Workflow } from '../../workflows/workflow.ts';
import type { Asking } from '../chat/conversation.ts';
import { askUser } from '../shell/ask.ts';
import { service, withBrowser } from '../shell/work.ts';

interface Trial {
  name: string;
  params: Values;
  isRunning: boolean;
  asking?: Asking | undefined;
  /** While a question is open, it has the steps so far. */
  result?: Result;
}

export const trial = new Cell<Trial | undefined>(undefined);

/** With `lookup`, it only asks whether these values are on the site. */
export async function runOnce(name: string, workflow: Workflow, params: Values, lookup: boolean): Promise<void> {
  const show = (state: Omit<Trial, 'name' | 'params'>) => trial.set({ name, params, ...state });
  const ended = await withBrowser('workflow', async (signal) => {
    show({ isRunning: true });
    const ask = (question: Question) =>
      askUser<Answer>(
        (answer) => show({ isRunning: true, asking: { question, answer }, result: question.blocked }),
        'no',
        signal,
      ).finally(() => show({ isRunning: true }));
    const call = (tool: string, input: unknown, word?: PersonsDecision) =>
      service.call({ tool, input, authority: { asker: 'user', ...word } }, signal);
    const first = await call('workflow_run', { name, workflow, params, lookup });
    return withApprovals(first, ask, (ticket, word) => call('ticket_confirm', { ticket }, word));
  });
  show({ isRunning: false, result: ended });
}

// One run of a workflow, with values from a form.
import { DEFAULT_TIMEOUT_MS } from '../../contracts/deadline.ts';
import { Cell } from '../../hosts/chrome/cell.ts';
import { currentPolicy } from '../../hosts/chrome/settings.ts';
import { type StoredTrial, storeTrial, type TrialEnding } from '../../hosts/chrome/trials.ts';
import { type Answer, type PersonsDecision, type Question, withApprovals } from '../../tools/approval.ts';
import { outcomesIn, withoutPage } from '../../tools/reply.ts';
import type { Result } from '../../tools/tool.ts';
import type { Values } from '../../workflows/template.ts';
import { actionsOf, readValues, type Workflow } from '../../workflows/workflow.ts';
import type { Asking } from '../chat/conversation.ts';
import { askUser } from '../shell/ask.ts';
import { service, withBrowser } from '../shell/work.ts';

/** A `lookup` only asks whether the values are on the site. */
export type Mode = 'real' | 'dry-run' | 'lookup';

interface Order {
  name: string;
  workflow: Workflow;
  params: Values;
  mode: Mode;
}

interface Trial extends Omit<Order, 'workflow'> {
  isRunning: boolean;
  asking?: Asking | undefined;
  /** As Runs has it. A lookup is not kept. */
  stored?: StoredTrial | undefined;
  /** While a question is open, it has the steps so far. */
  result?: Result;
}

export const trial = new Cell<Trial | undefined>(undefined);

const change = (part: Partial<Trial>) => trial.set({ ...(trial.get() as Trial), ...part });

/** What a run showed is not true of other values, or of other steps. */
export function forgetTrial(): void {
  if (!trial.get()?.isRunning) trial.set(undefined);
}

export function runOnce(order: Order): Promise<void> {
  const { name, params, mode } = order;
  return withBrowser('workflow', async (signal) => {
    const begun = mode === 'lookup' ? undefined : recordOf(order);
    // No run goes unrecorded, and one that is cut off is listed as that.
    if (begun) await storeTrial(begun);
    trial.set({ name, params, mode, isRunning: true, stored: begun });
    const result = await replay(order, signal);
    const stored = begun && { ...begun, ending: endingOf(result) };
    change({ result, stored });
    if (stored) await storeTrial(stored);
  }).finally(() => trial.get()?.params === params && change({ isRunning: false }));
}

async function replay({ name, workflow, params, mode }: Order, signal: AbortSignal): Promise<Result> {
  const leave = mode === 'dry-run' ? { restraint: mode } : {};
  const call = (tool: string, input: unknown, word?: PersonsDecision) =>
    service.call({ tool, input, authority: { asker: 'user', ...word } }, signal, leave);
  const ask = (question: Question) =>
    askUser<Answer>(
      (answer) => change({ asking: { question, answer }, result: question.blocked }),
      'no',
      signal,
    ).finally(() => change({ asking: undefined, result: undefined }));
  const first = await call('workflow_run', { name, workflow, params, lookup: mode === 'lookup' });
  const result = await withApprovals(first, ask, (ticket, word) => call('ticket_confirm', { ticket }, word));
  if (mode === 'dry-run' && outcomesIn(result)[0]?.action) await leavePage(name);
  return result;
}

/**
 * Once Surefoot lets go of the tab, the page could send what the dry run has held back. With a time for each step, a
 * run gets past the page's dialogs as a batch's row does.
 */
function leavePage(name: string): Promise<Result> {
  const input = { name, workflow: { steps: [{ do: 'open', value: 'about:blank' }] }, stepMs: DEFAULT_TIMEOUT_MS };
  return service.call({ tool: 'workflow_run', input, authority: { asker: 'user' } }, undefined, {
    restraint: 'dry-run',
  });
}

/** A parameter with no sample may stand for a card's number or a one-time code, so its value is not kept. */
function recordOf({ name, workflow, params, mode }: Order): StoredTrial {
  const { secrets } = currentPolicy();
  const values = Object.entries(workflow.parameters).flatMap(([name, { type, sample }]) =>
    sample === undefined ? [] : { name, type, value: secrets.redact(params[name] ?? '') },
  );
  return {
    id: crypto.randomUUID(),
    workflow: name,
    at: Date.now(),
    values,
    actions: actionsOf(workflow, readValues(workflow, params, {})).map(({ action }) => action.do),
    isDryRun: mode === 'dry-run',
  };
}

function endingOf(result: Result): TrialEnding {
  const { attempt, error } = result.data as Partial<TrialEnding>;
  // The last outcome is the result's data, which has the others in it.
  const outcomes = outcomesIn(result).map((outcome) => ({
    ...withoutPage(outcome),
    preceding: undefined,
    attempt: undefined,
  }));
  return { outcomes, attempt, error };
}

// Every change to a workflow ends on its screen, with what there is to say about it.
import { type Advice, adviceIn, withHint } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { Cell } from '../../hosts/chrome/cell.ts';
import { workflows } from '../../hosts/chrome/workflows.ts';
import { errorIn } from '../../tools/reply.ts';
import type { Values } from '../../workflows/template.ts';
import type { Workflow } from '../../workflows/workflow.ts';
import { route } from '../shell/route.ts';
import { service } from '../shell/work.ts';

/** The latest change, and how many there have been. */
export const saved = new Cell({ name: '', warnings: [] as Advice[], count: 0 });

function show(name: string, warnings: Advice[] = []): void {
  saved.set({ name, warnings, count: saved.get().count + 1 });
  route.set({ tab: 'workflows', name });
}

interface FromRun {
  name: string;
  /** A chat, whose last task is taken. */
  from: string;
  params: Values;
  replace?: boolean;
  lookup?: boolean;
  mayPost?: boolean | undefined;
}

export async function saveFromRun(input: FromRun): Promise<void> {
  const result = await service.call({ tool: 'workflow_save', input, authority: { asker: 'user' } });
  const error = errorIn(result);
  // Its details are the steps as commands.
  if (error)
    throw new SurefootError(error.code, error.message, {
      ...error.advice,
      next: adviceIn(error.advice),
      details: undefined,
    });
  show(
    input.name,
    (result.data.warnings as string[]).map((warning) => withHint(warning, result.hints)),
  );
}

export async function saveWorkflow(name: string, workflow: Workflow): Promise<void> {
  await workflows.write(name, workflow);
  show(name);
}

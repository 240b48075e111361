// Every change to a workflow ends on its screen, with what there is to say about it.
import { Cell } from '../../hosts/chrome/cell.ts';
import { workflows } from '../../hosts/chrome/workflows.ts';
import type { Caution } from '../../workflows/learning/cautions.ts';
import type { Values } from '../../workflows/template.ts';
import type { Workflow } from '../../workflows/workflow.ts';
import { route } from '../shell/route.ts';
import { callTool } from './call.ts';
import { forgetTrial } from './trial.ts';

interface News {
  cautions?: Caution[];
  wasRecorded?: boolean;
}

/** The latest change, and how many there have been. */
export const saved = new Cell<News & { name: string; count: number }>({ name: '', count: 0 });

export function showSaved(name: string, news: News = {}): void {
  forgetTrial();
  saved.set({ ...news, name, count: saved.get().count + 1 });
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
  const { cautions } = await callTool('workflow_save', input);
  showSaved(input.name, { cautions: cautions as Caution[] });
}

export async function saveWorkflow(name: string, workflow: Workflow): Promise<void> {
  await workflows.write(name, workflow);
  showSaved(name);
}

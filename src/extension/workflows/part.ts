import type { Values } from '../../workflows/template.ts';
import type { Workflow } from '../../workflows/workflow.ts';

/** What each screen under a workflow's own gets. */
export interface PartProps {
  name: string;
  workflow: Workflow;
  onBack(): void;
}

export const valuesFor = ({ parameters }: Workflow, pick: (sample: string) => string): Values =>
  Object.fromEntries(Object.entries(parameters).map(([name, { sample = '' }]) => [name, pick(sample)]));

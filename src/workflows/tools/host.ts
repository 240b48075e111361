import type { Recorded } from '../../tools/browser/action.ts';
import type { ToolContext } from '../../tools/tool.ts';
import type { WorkflowStore } from '../file.ts';

/** What the workflow tools need of a host. */
export type WorkflowHost = (env: ToolContext['env']) => {
  store: WorkflowStore;
  /** The actions that went through in a stored chat's last task. */
  recordedIn(chat: string): Promise<Recorded[]>;
};

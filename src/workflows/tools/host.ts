import type { Recorded } from '../../tools/browser/action.ts';
import type { ToolContext } from '../../tools/tool.ts';
import type { WorkflowStore } from '../file.ts';
import type { TypedPassword } from '../recording/drafts.ts';

/** What the workflow tools need of a host. */
export type WorkflowHost = (env: ToolContext['env']) => {
  store: WorkflowStore;
  /** The actions that went through in a stored chat's last task. */
  recordedIn(chat: string): Promise<Recorded[]>;
  /** Gets the passwords of a recording that are not stored, to offer to keep them. No result ever holds one. */
  onPasswords?(typed: TypedPassword[]): void;
};

import type { NodeId } from './lines.ts';

/** A tool as its page declares it. All of it is the page's word. */
export interface DeclaredTool {
  name: string;
  description: string;
  inputSchema?: unknown;
  annotations?: { readOnly?: boolean | undefined; consequential?: boolean | undefined } | undefined;
}

/** The form behind a tool that is declared in markup. */
export interface ToolForm {
  /** Its submit button, or else the form itself. */
  node: NodeId;
  /** A call submits it. Otherwise a call only fills it in. */
  submits: boolean;
  /** The names of its password fields. */
  passwords: string[];
}

export interface WebMcpAddOn {
  /** Whether the browser gives this document the API. */
  hasModelContext(): boolean;
  declaredTools(): Promise<DeclaredTool[]>;
  toolForm(name: string): ToolForm | undefined;
}

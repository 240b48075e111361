// What differs between one kind of repository and another.
import type { Finding } from '../findings.ts';
import type { CodingContext } from '../tool.ts';
import type { Draft } from './draft.ts';
import type { Names } from './names.ts';

export interface PluginRequest {
  pluginName: string;
  domain: string;
  toolMethod: string;
  /** Any text at all. */
  toolDescription: string;
  basePackage?: string | undefined;
  /** As given, else from the workspace's VERSION, else the running version. */
  pdkVersion: string;
}

export interface Checked {
  findings: Finding[];
  /** Sentences: what was run, and what could not be checked. */
  notes?: string[];
}

/** A skill is the same everywhere, so it is not among them. */
export type FlowType = 'cli-command' | 'agent-tool' | 'rest-endpoint' | 'test-class';

export interface Flow extends Draft {
  /** Called once the files are written: builds them and runs their tests. A failure is a finding. */
  verify(): Promise<Checked>;
}

export interface Kit {
  plugin(request: PluginRequest, context: CodingContext): Promise<Draft>;
  /** `folder` exists, and is given from the workspace's root. */
  checkPlugin(folder: string, context: CodingContext): Promise<Checked>;
  flow(type: FlowType, names: Names, context: CodingContext): Promise<Flow>;
}

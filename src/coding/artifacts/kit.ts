// What differs between one kind of repository and another.
import { SurefootError } from '../../contracts/errors.ts';
import type { Finding } from '../findings.ts';
import type { CodingContext } from '../tool.ts';
import type { Draft } from './draft.ts';
import type { Names } from './names.ts';

export const PLUGIN_TEMPLATES = ['blank', 'adapter', 'example'] as const;

export interface PluginRequest {
  template: (typeof PLUGIN_TEMPLATES)[number];
  pluginName: string;
  /** The three fields of the tool are not used for an adapter. */
  domain?: string | undefined;
  toolMethod?: string | undefined;
  toolDescription?: string | undefined;
  basePackage?: string | undefined;
  /** The version that was given, else the workspace's VERSION, else the running version. */
  pdkVersion: string;
}

/** Throws a usage error unless the request describes a tool. */
export function requestedTool({ domain, toolMethod, toolDescription }: PluginRequest) {
  if (domain && toolMethod && toolDescription) return { domain, toolMethod, toolDescription };
  const missing = Object.entries({ domain, toolMethod, toolDescription }).filter(([, value]) => !value);
  throw new SurefootError('usage', missing.map(([key]) => `${key}: is missing`).join('; '), {
    next: "A plugin's tool needs a domain, a toolMethod and a toolDescription.",
  });
}

export interface CheckReport {
  findings: Finding[];
  /** Sentences that say what was run, and what could not be checked. */
  notes?: string[];
}

/** Skills are not listed here, since they are the same in every kind of repository. */
export type FlowType = 'cli-command' | 'agent-tool' | 'rest-endpoint' | 'test-class';

export interface Flow extends Draft {
  /** Called once the files are written: builds them and runs their tests. A failure is a finding. */
  verify(): Promise<CheckReport>;
}

export interface Kit {
  plugin(request: PluginRequest, context: CodingContext): Promise<Draft>;
  /** `folder` exists, and is given from the workspace's root. */
  checkPlugin(folder: string, context: CodingContext): Promise<CheckReport>;
  flow(type: FlowType, names: Names, context: CodingContext): Promise<Flow>;
}

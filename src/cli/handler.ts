import type { GlobalOptions } from '../commands/options.ts';
import type { CallerProcess } from '../daemon/link.ts';
import type { FlagValues, Result } from '../tools/tool.ts';

/** What a handler gets: the parsed command line, and the process that it came from. */
export interface CommandContext {
  operands: string[];
  flags: FlagValues;
  options: GlobalOptions;
  callerProcess: CallerProcess;
  argv: string[];
  /** When `confirm` runs a batch again: the fingerprint of what was approved. */
  ticketed?: string | undefined;
}

export type Handler = (context: CommandContext) => Promise<Result>;

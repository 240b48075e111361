import type { GlobalOptions } from '../commands/options.ts';
import type { CallerProcess } from '../daemon/link.ts';
import type { FlagValues, Result } from '../tools/tool.ts';

/** What the handler of one of the command line's own commands is given. */
export interface Given {
  operands: string[];
  flags: FlagValues;
  options: GlobalOptions;
  place: CallerProcess;
  argv: string[];
  /** If a ticket runs it again: what was approved. */
  ticketed?: string | undefined;
}

export type Handler = (given: Given) => Promise<Result>;

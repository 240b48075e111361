import { checkSessionName, type Place } from '../daemon/link.ts';
import type { ToolCall } from '../daemon/wire.ts';
import type { Command, FlagValues, Result } from '../tools/tool.ts';

/** The flags that every command takes. */
export interface Options extends Pick<ToolCall, 'yes' | 'timeoutMs' | 'browser' | 'restrictions'> {
  session: string | undefined;
  json: boolean;
}

export interface Given {
  operands: string[];
  flags: FlagValues;
  options: Options;
  place: Place;
}

/** A command of the command line's own. It is no tool, so no model can call it. */
export interface OwnCommand extends Omit<Command, 'parameters'> {
  run(given: Given): Promise<Result>;
}

export const flagOf = (flags: FlagValues, name: string) => flags[name]?.[0]?.[0];

/** A flag that repeats, or takes a list with commas. */
export function listOf(flags: FlagValues, name: string): string[] {
  return (flags[name] ?? []).flat().flatMap((list) => list.split(',').map((each) => each.trim()));
}

export function sessionOf({ session }: Options, env: NodeJS.ProcessEnv): string {
  return checkSessionName(session ?? (env.SUREFOOT_SESSION || 'default'));
}

import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../contracts/text.ts';
import type { Recorded } from '../../tools/browser/action.ts';
import type { Command, ToolContext } from '../../tools/tool.ts';
import type { WorkflowStore } from '../file.ts';

/** What the workflow tools need of a host. */
export type WorkflowHost = (env: ToolContext['env']) => {
  store: WorkflowStore;
  /** The actions that went through in a stored chat's last run. */
  recordedIn(chat: string): Promise<Recorded[]>;
};

export const valuesSchema = z.record(z.string(), z.union([z.string(), z.number().transform(String)]));

/** Reads `NAME=VALUE` pairs. */
export function pairsOf(flag: string, given: string[][] = []): Record<string, string> {
  const pairs = given.flat().map((pair) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name) return [name.trim(), value];
    throw new SurefootError('usage', `--${flag} cannot use ${quote(pair, 60)}`, {
      next: `Write it as --${flag} NAME=VALUE.`,
    });
  });
  return Object.fromEntries(pairs);
}

/** On the command line, the parameter `params` is a flag that repeats. */
export function withParamFlag(command: Command, help: string): Command {
  return {
    ...command,
    flags: [{ name: 'param', operands: ['NAME=VALUE'], help, repeats: true }, ...command.flags],
    parameters: (operands, flags) => ({
      ...(command.parameters(operands, flags) as object),
      params: pairsOf('param', flags.param),
    }),
  };
}

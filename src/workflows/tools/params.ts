// A workflow's values, as a tool and the command line take them.
import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import type { Command } from '../../tools/tool.ts';
import { listOf } from '../values.ts';

export const valuesSchema = z.record(
  z.string(),
  z.union([
    z.string(),
    z.number().transform(String),
    z.boolean().transform((isYes) => (isYes ? 'yes' : 'no')),
    z.array(z.string()).transform(listOf),
  ]),
);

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

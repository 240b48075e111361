// The commands that are the command line's own, and no tool.
import { version } from '../../package.json';
import { EXIT } from '../contracts/verdicts.ts';
import type { Origin } from '../daemon/wire.ts';
import type { Result } from '../tools/tool.ts';
import { help } from './help.ts';
import type { OwnInvocation } from './parse.ts';
import { install } from './setup.ts';

export async function runOwn(invocation: OwnInvocation, place: Omit<Origin, 'startedAt'>): Promise<Result> {
  const { own, operands } = invocation;
  if (own === 'version') return { exit: EXIT.ok, lines: [version], data: { version } };
  if (own === 'install') return install(invocation.flags, place.env, invocation.options.json);
  const lines = help(operands);
  return { exit: EXIT.ok, lines, data: { help: lines.join('\n') } };
}

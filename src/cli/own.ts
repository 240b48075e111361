// The commands that are the command line's own, and no tool.
import { version } from '../../package.json';
import { SurefootError } from '../contracts/errors.ts';
import { EXIT } from '../contracts/verdicts.ts';
import type { Place } from '../daemon/link.ts';
import type { Result } from '../tools/tool.ts';
import { help } from './help.ts';
import type { OwnInvocation } from './parse.ts';
import { install } from './setup.ts';

export async function runOwn(invocation: OwnInvocation, place: Place): Promise<Result> {
  const { own, operands, flags, options } = invocation;
  if (own === 'version') return { exit: EXIT.ok, lines: [version], data: { version } };
  if (own === 'install') return install(flags, place.env, options.json);
  if (own === 'mcp') {
    const { session, json, ...defaults } = options;
    if (json) throw new SurefootError('usage', 'mcp takes no --json', { next: 'Its output is the protocol alone.' });
    const packs = (flags.packs ?? []).flat().flatMap((list) => list.split(/[\s,]+/).filter(Boolean));
    const { serveMcp } = await import('../mcp/mcp.ts');
    await serveMcp({ session, http: flags.http?.[0]?.[0], packs, defaults }, place);
    return { exit: EXIT.ok, lines: [], data: {} };
  }
  const lines = help(operands);
  return { exit: EXIT.ok, lines, data: { help: lines.join('\n') } };
}

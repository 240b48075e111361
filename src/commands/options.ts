import { SurefootError } from '../contracts/errors.ts';
import type { SessionCall } from '../hosts/node/session-call.ts';
import { checkSessionName } from '../hosts/node/session-call.ts';
import { quote } from '../text/text.ts';
import type { FlagValues } from '../tools/tool.ts';

/** The flags that every command takes. */
export interface GlobalOptions extends Pick<SessionCall, 'timeoutMs' | 'browser' | 'restrictions'> {
  session: string | undefined;
  json: boolean;
  yes: boolean;
}

export const flagOf = (flags: FlagValues, name: string) => flags[name]?.[0]?.[0];

export function countOf(flags: FlagValues, name: string, { least = 1, most = 1e10 } = {}): number | undefined {
  const text = flagOf(flags, name);
  if (text === undefined || (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most))
    return text ? Number(text) : undefined;
  const range = most < 1e10 ? `from ${least} to ${most}` : `of at least ${least}`;
  throw new SurefootError('usage', `--${name} cannot use ${quote(text, 40)}`, {
    next: `Give a whole number ${range}.`,
  });
}

export function choiceOf<const Choice extends string>(
  flags: FlagValues,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  const text = flagOf(flags, name);
  if (text === undefined || choices.includes(text as Choice)) return text as Choice | undefined;
  throw new SurefootError('usage', `--${name} cannot use ${quote(text, 40)}`, {
    next: `Give ${choices.join(' or ')}.`,
  });
}

/** A flag that repeats, or takes a list with commas. */
export function listOf(flags: FlagValues, name: string): string[] {
  return (flags[name] ?? []).flat().flatMap((list) => list.split(',').map((each) => each.trim()));
}

export function sessionOf({ session }: GlobalOptions, env: NodeJS.ProcessEnv): string {
  return checkSessionName(session ?? (env.SUREFOOT_SESSION || 'default'));
}

// What `console` and `network` share: their filters, their budget, and following.

import { RE2JS, RE2JSException } from 're2js';
import { z } from 'zod';
import { advise, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Session } from '../../driver/session.ts';
import { plural, quote } from '../../text/text.ts';
import type { Result, ToolContext } from '../tool.ts';

const USUAL_LAST = 30;
const MAX_REPLY_CHARS = 20_000;
const FOLLOW_MS = 600_000;
const FOLLOW_EVERY_MS = 50;

export const LOG_PARAMETERS = {
  errorsOnly: z.boolean().optional().describe('only errors'),
  filter: z.string().min(1).max(500).optional().describe('only lines that match this regular expression'),
  last: z.int().min(0).optional().describe(`only the latest ones (default: ${USUAL_LAST})`),
  showSecrets: z.boolean().optional().describe('do not mask credentials'),
  clear: z.boolean().optional().describe('empty the log'),
  follow: z.boolean().optional().describe('go on printing until the timeout (default: 10m)'),
};
export const LOG_LABELS = { filter: 'REGEX', last: 'N' };

type LogParameters = z.infer<z.ZodObject<typeof LOG_PARAMETERS>>;

export const followTimeout = ({ follow }: LogParameters) => (follow ? FOLLOW_MS : undefined);

export function matcherOf(filter: string | undefined): (line: string) => boolean {
  if (filter === undefined) return () => true;
  try {
    const expression = RE2JS.compile(filter, RE2JS.CASE_INSENSITIVE);
    return (line) => expression.test(line);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    throw new SurefootError('usage', `${quote(filter, 80)} is not a regular expression that can be used`, {
      next: 'Put \\ before a literal ( [ * + or ?. Lookarounds and back-references are not supported.',
    });
  }
}

/** Validates the combination of parameters, and gets approval if secrets are to be shown. */
export async function sessionFor(log: string, parameters: LogParameters, context: ToolContext): Promise<Session> {
  const { clear, follow, ...view } = parameters;
  if (clear && !follow && Object.values(view).some((value) => value !== undefined && value !== false)) {
    throw new SurefootError('usage', '--clear empties the whole log and shows nothing', {
      next: advise`Read the log first, then give ${flag('clear')} alone or with ${flag('follow')}.`,
    });
  }
  const session = await context.session();
  await session.watch(context.deadline);
  if (view.showSecrets) {
    const danger = { subject: `the ${log} log with its secrets`, does: 'show passwords, tokens and cookies' };
    await context.permit({ action: `${log} --show-secrets`, danger, stake: 'bypass' });
    context.secrets.showSeen();
  }
  if (clear) await context.permit({ action: `${log} --clear` });
  return session;
}

export function cleared(count: number, noun: string): Result {
  return { exit: 0, lines: [`cleared ${plural(count, noun)}`], data: { cleared: count } };
}

interface Tail<Entry> {
  shown: Entry[];
  /** Says what was left out, and how to get it. */
  cut: string[];
}

/** The latest entries that fit a reply. A caller who names a number gets that many. */
export function tailOf<Entry>(
  entries: Entry[],
  { last, dropped }: { last: number | undefined; dropped: number },
  linesOf: (entry: Entry) => string[],
): Tail<Entry> {
  let shown = entries.slice(Math.max(0, entries.length - (last ?? USUAL_LAST)));
  if (last === undefined) {
    let chars = 0;
    const overflows = shown.findLastIndex((entry) => {
      chars += linesOf(entry).join('\n').length;
      return chars > MAX_REPLY_CHARS;
    });
    shown = shown.slice(Math.min(overflows + 1, shown.length - 1));
  }
  const left = entries.length - shown.length;
  if (left > 0) return { shown, cut: [`… ${left} earlier; --last ${entries.length} shows them`] };
  return { shown, cut: dropped > 0 ? [`… ${dropped} earlier ones are no longer kept`] : [] };
}

/** Prints `first`, then whatever `fresh` has, until time is up, the caller leaves or the browser goes. */
export async function follow(
  session: Session,
  { deadline, emit }: ToolContext,
  first: string[],
  fresh: () => Promise<string[]> | string[],
): Promise<Result> {
  for (const line of first) emit(line);
  const hasGone = await deadline.poll(async () => {
    for (const line of await fresh()) emit(line);
    return !session.connected;
  }, FOLLOW_EVERY_MS);
  const why = hasGone ? 'the browser has gone' : 'time ran out';
  return { exit: 0, lines: [`stopped following: ${why}`], data: { stopped: why } };
}

// What a session's history keeps of a call and of an action. A trace is sent to others, so it keeps less than a reply shows.

import { type Fact, factsOfKind } from '../../contracts/facts.ts';
import type { Outcome } from '../../contracts/verdicts.ts';
import type { Typing } from '../../driver/pipeline/actor.ts';
import type { Secrets } from '../../guardrails/secrets.ts';
import { standInFor } from '../../secrecy/stand-ins.ts';
import { maskValue } from '../../secrecy/values.ts';
import { capped, plain, quote, shorten } from '../../text/text.ts';
import { showUrl } from '../../values/urls.ts';
import type { GivenAction } from '../browser/action.ts';
import { redactResult } from '../redaction.ts';
import { errorIn, newsIn } from '../reply.ts';
import type { Result, Tool } from '../tool.ts';

const MAX_LINES = 40;
const MAX_COMMAND_CHARS = 1000;
const MAX_REPLY_CHARS = 4000;
/** Only the page can tell whether the text of these is a secret. */
const TYPING = ['fill', 'type', 'paste'];
/** Other tools are given cookies, headers and a workflow's values, which nothing marks as secret. */
const PACKS_WITH_PLAIN_INPUT: Tool['pack'][] = ['core', 'inspect'];
/** These answer with cookies, headers, files, or the address of a live view. */
const PACKS_WITH_PRIVATE_REPLIES: Tool['pack'][] = ['state', 'debug', 'machine', 'coding'];

export interface Timing {
  /** The call's number in its session. */
  call: number;
  /** When it began, in milliseconds since 1970. */
  at: number;
  ms: number;
}

export interface ActionEntry extends Timing {
  kind: 'action';
  command: string;
  /** Where the tab was afterwards. */
  url: string;
  /** Of its facts, only the requests are kept. */
  outcome: Outcome;
  /** The page afterwards, in base64. */
  picture?: string | undefined;
}

/** It comes after the entries of its actions. */
export interface CallEntry extends Timing {
  kind: 'call';
  tool: string;
  command: string;
  exit: number;
  error: string | undefined;
  /** Its verdict, if it has one and is no action, as with `wait`. */
  judged: Pick<Outcome, 'verdict' | 'summary'> | undefined;
  /** What had happened since the call before it. */
  facts: Fact[];
  reply: string;
}

export type Entry = ActionEntry | CallEntry;

interface Taken {
  name: string;
  given: GivenAction | undefined;
  typing: Typing | undefined;
  url: string;
  outcome: Outcome;
}

export function actionEntry(taken: Taken, timing: Timing, secrets: Secrets): ActionEntry {
  const { changes, snapshot = [], ...rest } = taken.outcome;
  const data = { ...rest, changes: capped([...changes, ...snapshot], MAX_LINES), earlier: [] };
  const told = redactResult({ exit: 0, lines: [showUrl(taken.url)], data }, secrets);
  const outcome = told.data as typeof data;
  return {
    kind: 'action',
    ...timing,
    command: describeAction(taken, (text) => secrets.seen.redactProse(secrets.redact(text))),
    url: told.lines.join(''),
    outcome: { ...outcome, facts: factsOfKind(outcome.facts, 'request') },
  };
}

/** As it would be typed. Its expectations are left to the outcome's checks. */
function describeAction({ name, given, typing }: Taken, redact: (text: string) => string): string {
  const { on, to, value = [], secret, dryRun } = given ?? {};
  const target = (source: string | undefined) => source && plain(redact(source), 200);
  const text = (each: string) => (name === 'open' ? redact(showUrl(each)) : quote(redact(each), 200));
  const isTyped = TYPING.includes(name) || (name === 'press' && String(value).length === 1);
  const typed = typing && (typing.secret ? standInFor(typing.secret) : text(typing.text));
  const values = secret ? [`--secret ${secret}`] : isTyped ? [typed ?? '…'] : [value].flat().map(text);
  const words = [name, target(on), ...values, target(to), dryRun && '--dry-run'];
  return shorten(words.filter(Boolean).join(' '), MAX_COMMAND_CHARS);
}

/** `result` is as the caller gets it, with its secrets struck. */
export function callEntry(tool: Tool, input: unknown, result: Result, timing: Timing, secrets: Secrets): CallEntry {
  const { exit, lines, body = '', data } = result;
  const { undoing = [], facts = [] } = newsIn(result) ?? {};
  const { verdict, summary = '' } = data as Partial<Outcome>;
  // An action has an entry of its own.
  const isKept = !PACKS_WITH_PRIVATE_REPLIES.includes(tool.pack) && !('action' in data);
  return {
    kind: 'call',
    ...timing,
    tool: tool.id,
    command: shorten(`${tool.id} ${describeInput(tool, input, secrets)}`.replace(/ \{\}$/, ''), MAX_COMMAND_CHARS),
    exit,
    error: errorIn(result)?.message,
    judged: isKept && verdict ? { verdict, summary } : undefined,
    facts,
    reply: isKept ? shorten([...lines.slice(undoing.length), body].join('\n').trim(), MAX_REPLY_CHARS) : '',
  };
}

function describeInput({ pack }: Tool, input: unknown, secrets: Secrets): string {
  const { actions, ...given } = (input ?? {}) as Record<string, unknown>;
  const shown = PACKS_WITH_PLAIN_INPUT.includes(pack) ? given : { do: given.do, name: given.name };
  return JSON.stringify(shown, (name, value) =>
    typeof value === 'string' ? secrets.seen.redactProse(maskValue(name, secrets.redact(value))) : value,
  );
}

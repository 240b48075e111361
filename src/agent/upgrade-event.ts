// The first release stored a chat's evidence as sentences alone. This is the one place that reads such sentences back.
// It goes event by event, since a resumed chat has events of both sorts. Its patterns are that release's wording, and
// stay as they are when today's changes.
import type { AdvicePart, Next } from '../contracts/advice.ts';
import type { Cause } from '../contracts/errors.ts';
import type { Fact } from '../contracts/facts.ts';
import type { Check, Outcome } from '../contracts/verdicts.ts';
import type { News } from '../tools/reply.ts';
import type { Result } from '../tools/tool.ts';
import type { RunEvent } from './events.ts';

type Stored<T> = Omit<T, 'facts'> & { facts?: Fact[] };

const QUOTED = String.raw`"(?:\\.|[^"\\])*"`;
const LABEL = String.raw`(?<field>\w+(?: ${QUOTED})?)`;
const INVALID = new RegExp(`^(?<line>${LABEL}.*?) is invalid: (?<message>${QUOTED})$`);
const MARKED_INVALID = new RegExp(String.raw`^\S +${LABEL}.* invalid\b[^"]*$`);
const HEADING = new RegExp(
  String.raw`^page(?: (?<title>${QUOTED}))?(?: (?<url>[^\s(]\S*))?(?: \(HTTP (?<status>\d+)\))?$`,
);
const LAST_QUOTED = new RegExp(`^(?:${QUOTED}|[^"])*?(${QUOTED})$`);
const FIELD = /^(textbox|searchbox|combobox|listbox|option|checkbox|radio|switch|spinbutton|slider)\b/;
const WENT_ON = /^since the last verdict, the page went on by itself to (?<url>.*)/;
const UNDONE = new RegExp(
  `^the last verdict no longer holds: expected (?<expected>(?:${QUOTED}|[^"])*?): (?<actual>.*)`,
);
const LATE_WRITE =
  /^since the last reply, (?<method>\S+) (?<url>\S+) (?:answered (?<status>\d+)|(?:(?<lost>got no answer)|failed) \((?<error>[^)]*)\))/;
const NEEDS_APPROVAL = /, which needs .*approval$/;

const CAUSES: [string, Cause][] = [
  ["the browser's storage is full", 'storage-full'],
  ['Chrome does not let extensions work on this page', 'off-limits'],
  ["is one of the browser's own pages", 'browsers-page'],
  ["is one of Surefoot's own pages", 'own-page'],
  ['the user cancelled the debugging', 'debugging-cancelled'],
  ['the tab was closed', 'tab-closed'],
  ['Surefoot is working in this tab from another window', 'tab-in-use'],
  ['Chrome does not let Surefoot read the files of this computer', 'no-file-access'],
];

/** A stored event, with the typed data that the status, the prompt and the panel go by. One that has them keeps them. */
export function upgradeEvent(event: RunEvent): RunEvent {
  switch (event.type) {
    case 'result':
      return { ...event, result: { ...event.result, data: upgradeData(event.result.data) } };
    case 'news':
      return { ...event, ...upgradeNews(event) };
    case 'approval':
      return { ...event, deed: event.deed ?? event.question[0]?.replace(NEEDS_APPROVAL, '') };
    case 'end':
      return { ...event, cause: event.cause ?? causeIn(event.reason), nextParts: partsOf(event) };
    default:
      return event;
  }
}

function upgradeData(data: Result['data']): Result['data'] {
  const { preceding, news, error, snapshot, page, facts } = data as Partial<Outcome> & {
    preceding?: Stored<Outcome>[];
    news?: Stored<News>;
    error?: { message: string; cause?: Cause };
    page?: string;
  };
  return {
    ...data,
    ...(snapshot && !facts && { facts: pageIn(page ?? snapshot[0]) }),
    ...('verdict' in data && upgradeOutcome(data as Stored<Outcome>)),
    ...(preceding && { preceding: preceding.map(upgradeOutcome) }),
    ...(news && { news: upgradeNews(news) }),
    ...(error && { error: { ...error, cause: error.cause ?? causeIn(error.message) } }),
  };
}

function upgradeOutcome(outcome: Stored<Outcome>): Outcome {
  const { verdict, summary, subject = '', checks, problems, changes, snapshot, facts } = outcome;
  if (facts) return { ...outcome, facts };
  const name = LAST_QUOTED.exec(subject)?.[1];
  const obstacle: Fact = { kind: 'obstacle', code: 'refused', cause: causeIn(summary), message: summary };
  return {
    ...outcome,
    onField: FIELD.test(subject),
    label: name && unquote(name),
    checks: checks.map(withValue),
    facts: [
      ...(verdict === 'blocked' ? [obstacle] : []),
      ...problems.map(problemOf),
      ...changes.flatMap((line): Fact[] => {
        const field = MARKED_INVALID.exec(line)?.groups?.field;
        return field ? [{ kind: 'marked-invalid', field }] : [];
      }),
      ...pageIn(snapshot?.[0]),
    ],
  };
}

function withValue(check: Check): Check {
  const quoted = LAST_QUOTED.exec(check.expected)?.[1];
  return quoted ? { ...check, value: unquote(quoted) } : check;
}

function problemOf(problem: string): Fact {
  const { field, line = '', message = '' } = INVALID.exec(problem)?.groups ?? {};
  if (field) return { kind: 'invalid', field, line, message: unquote(message) };
  return { kind: 'error', code: 'failed', cause: causeIn(problem), message: problem };
}

function pageIn(heading = ''): Fact[] {
  const match = HEADING.exec(heading);
  const { title = '""', url = '', status } = match?.groups ?? {};
  return match ? [{ kind: 'page', url, title: unquote(title), status: Number(status) || undefined }] : [];
}

function upgradeNews({ undoing, notes, facts }: Stored<News>): News {
  const remarks = notes.map((text): Fact => ({ kind: 'remark', text }));
  return { undoing, notes, facts: facts ?? [...undoing.map(undoingOf), ...remarks] };
}

function undoingOf(line: string): Fact {
  const wentOnTo = WENT_ON.exec(line)?.groups?.url;
  if (wentOnTo !== undefined) return { kind: 'went-on', url: wentOnTo };
  const { expected, actual = '' } = UNDONE.exec(line)?.groups ?? {};
  if (expected) return { kind: 'no-longer-holds', expected, actual };
  const { method, url = '', status, lost, error } = LATE_WRITE.exec(line)?.groups ?? {};
  // That release took any other answer for a plain failure, and its runs keep the status that they had.
  if (!method || !(lost || status === '504' || status === '524')) return problemOf(line);
  const fate = 'lost';
  return { kind: 'request', method, url, write: true, fate, status: Number(status) || undefined, error, late: true };
}

function causeIn(message: string): Cause | undefined {
  return CAUSES.find(([words]) => message.includes(words))?.[1];
}

function partsOf({ next = '', nextParts }: Next): AdvicePart[] | undefined {
  const pieces = next.split(/(`surefoot [^`]*`|(?<![\w-])--[a-z][a-z-]*)/);
  if (nextParts || pieces.length === 1) return nextParts;
  return pieces.map((piece, at) => {
    if (at % 2 === 0) return piece;
    return piece.startsWith('--') ? { flag: piece.slice(2) } : { command: piece.slice('`surefoot '.length, -1) };
  });
}

/** Redaction may have cut into an escape. */
function unquote(quoted: string): string {
  try {
    return JSON.parse(quoted);
  } catch {
    return quoted.slice(1, -1);
  }
}

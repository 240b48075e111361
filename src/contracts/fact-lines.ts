// The one place where facts become the lines of a reply.

import { capped, harmless, plain, plural, quote } from '../text/text.ts';
import { type Advice, advise, command, flag, inShell } from './advice.ts';
import type {
  DialogFact,
  Fact,
  FactOf,
  PendingFact,
  ProofFact,
  RequestFact,
  RuleNote,
  ToolAnswerFact,
  VisualFact,
  WithheldFact,
} from './facts.ts';
import { showPoint, showSize } from './rects.ts';

/** Facts in words. Every entry is one line of the reply. */
export interface FactLists {
  /** Failed requests, thrown errors, validation messages. */
  problems: string[];
  /** Dialogs, navigations, tabs, downloads, writes that went through. */
  events: string[];
  /** What had not finished when the reply was written. */
  pending: string[];
}

/** `changes` are the page's own lines, and whoever lists those adds this one. */
type Entry = [list: keyof FactLists | 'changes', words: Advice];

const MAX_PENDING = 5;
const MAX_FIELDS = 20;
/** The kinds of which a page can bring any number. */
const MAX_LISTED: { [Kind in Fact['kind']]?: number } = { request: 5, withheld: 5, exception: 3, visual: 4 };

/** A fact has no entry if the summary, the changes or the snapshot show it already. */
export function entryOf(fact: Fact): Entry | undefined {
  switch (fact.kind) {
    case 'request':
      return requestEntry(fact);
    case 'pending':
      return ['pending', describeWork(fact)];
    case 'dialog':
      return ['events', describeDialog(fact)];
    case 'error':
      return ['problems', fact.message];
    case 'exception':
      return ['problems', `the page threw ${quote(fact.message)}`];
    case 'invalid':
      return ['problems', `${fact.line} is invalid: ${quote(fact.message)}`];
    case 'refusal':
      if (fact.signIn) return ['problems', 'the site refused it, and asks to sign in'];
      return ['problems', `the site refused it${fact.words ? `: ${quote(fact.words)}` : ''}`];
    case 'altered':
      return ['problems', `the server holds ${quote(fact.held)} for ${quote(fact.field)}, not ${quote(fact.typed)}`];
    case 'old-state':
      return ['problems', `a fresh load of ${fact.url} does not show the change`];
    case 'look-unfinished':
      return ['problems', advise`the second look at ${fact.url} did not finish; ${flag('timeout')} gives it longer`];
    case 'proof':
      return ['events', describeProof(fact)];
    case 'withheld':
      return withheldEntry(fact);
    case 'ungated':
      return [
        'problems',
        `a message${fact.risk ? ` that would ${fact.risk}` : ''} went out on the socket ${fact.url}, where it could not be held`,
      ];
    case 'autosave-dropped':
      return [
        'problems',
        `typing had set a timer that was due in ${Math.ceil(fact.dueInMs / 1000)} s; if that was an autosave, it was dropped`,
      ];
    case 'routed':
      return ['events', `now at ${fact.fragment ?? fact.url}`];
    case 'scrolled':
      return ['events', fact.position ? `now at ${fact.position}` : 'the page scrolled'];
    case 'visual':
      return ['events', describeVisual(fact)];
    case 'selected':
      return ['events', `selected ${quote(fact.text, 120)}`];
    case 'copied':
      return ['events', `copied ${fact.text ? quote(fact.text) : plural(fact.length, 'character')} to the clipboard`];
    case 'more-changes':
      return ['changes', advise`… and ${fact.count} more; ${command('snapshot')} shows the page`];
    case 'file-chooser':
      return ['events', advise`it opened a file chooser; use ${command('upload')} on it`];
    case 'download':
      return ['events', describeDownload(fact)];
    case 'value-read':
      return ['events', `${fact.name} is ${quote(fact.value)}`];
    case 'tool-answer':
      return toolAnswerEntry(fact);
    case 'tab-opened':
      return ['events', `a new tab opened at ${fact.url}${fact.current ? ', and is now the current one' : ''}`];
    case 'tab-closed':
      return ['events', fact.backOn === undefined ? 'the tab closed' : `the tab closed; back on ${fact.backOn}`];
    case 'tab-taken':
      return ['events', describeTaking(fact)];
    case 'tab-borrowed':
      return ['events', `went on with tab ${fact.tab}, the latest, which belongs to ${quote(fact.owner, 200)}`];
    case 'tab-current':
      return [
        'events',
        fact.extensionPopup
          ? `its popup is now the current tab, tab ${fact.tab}`
          : `tab ${fact.tab} is now the current one`,
      ];
    case 'tab-refused':
      return ['problems', `a new tab was closed: ${fact.url} ${fact.objection}`];
    case 'went-on':
      return ['problems', `since the last verdict, the page went on by itself to ${fact.url}`];
    case 'no-longer-holds':
      return ['problems', `the last verdict no longer holds: expected ${fact.expected}: ${fact.actual}`];
    case 'remark':
      return ['events', fact.text];
    case 'page':
    case 'obstacle':
    case 'marked-invalid':
    case 'fields-shown':
    case 'challenge':
      return undefined;
  }
}

export const listOf = (fact: Fact) => entryOf(fact)?.[0];
export const isProblem = (fact: Fact) => listOf(fact) === 'problems';
export const lineOf = (fact: Fact) => inShell(entryOf(fact)?.[1] ?? '');

export function listsOf(facts: Fact[]): FactLists {
  const inList = (list: keyof FactLists) => facts.filter((fact) => listOf(fact) === list);
  return {
    problems: linesOf(inList('problems')),
    events: linesOf(inList('events')),
    pending: capped([...new Set(inList('pending').map(lineOf))], MAX_PENDING),
  };
}

/** Each run of facts of one kind is cut to that kind's length. */
function linesOf(facts: Fact[]): string[] {
  const runs: { kind: Fact['kind']; lines: string[] }[] = [];
  for (const fact of facts) {
    if (runs.at(-1)?.kind !== fact.kind) runs.push({ kind: fact.kind, lines: [] });
    runs.at(-1)?.lines.push(lineOf(fact));
  }
  return runs.flatMap(({ kind, lines }) => capped(lines, MAX_LISTED[kind] ?? lines.length));
}

function requestEntry(request: RequestFact): Entry {
  const { fate, thirdParty, excused, times, late } = request;
  if (fate === 'open' && !late) return ['pending', describeRequest(request)];
  const line = `${late ? 'since the last reply, ' : ''}${describeRequest(request)}${times ? `, ${times} times` : ''}`;
  return [fate === 'done' || thirdParty || excused ? 'events' : 'problems', line];
}

function describeRequest({ method, url, fate, status, error, rule }: RequestFact): string {
  const name = `${method} ${url}`;
  if (status !== undefined) return `${name} answered ${status}${ruleAside(rule)}`;
  // A message on a socket has no status.
  if (error === undefined)
    return name + ({ done: ' was answered', lost: ' got no answer' }[fate as string] ?? '') + ruleAside(rule);
  if (rule?.did === 'blocked' || rule?.did === 'fenced') return `${name} failed${ruleAside(rule)}`;
  return `${name} ${fate === 'lost' ? 'got no answer' : 'failed'} (${error})${ruleAside(rule)}`;
}

function withheldEntry({ why, method, url, write, fields, risk, held, late }: WithheldFact): Entry {
  const values = fields.map(({ name, value }) => (name ? `${plain(name, 60)}=` : '') + quote(value, name ? 120 : 600));
  const payload = values.length > 0 ? ` with ${capped(values, MAX_FIELDS).join(', ')}` : '';
  const what = method === 'SEND' ? `a message on ${url}` : `${method} ${url}`;
  const since = late ? 'since the last reply, ' : '';
  if (held) return ['events', `held: ${what}${payload}`];
  if (why === 'dry-run') return ['events', `${since}would send ${what}${payload}`];
  if (why === 'read-only') return [write ? 'problems' : 'events', `${since}read-only: ${what} was not sent${payload}`];
  const reason = why === 'repeat' ? 'be a second write' : (risk ?? 'need approval');
  return ['problems', `${since}${what} was not sent: it would ${reason}. Run the action again to be asked`];
}

function toolAnswerEntry({ tool, fate, text, late }: ToolAnswerFact): Entry {
  const did = { done: 'answered', failed: 'failed', open: 'has not answered yet', lost: 'did not answer' }[fate];
  const line = `the tool ${quote(tool, 80)} ${did}${text ? `: ${harmless(text)}` : ''}`;
  return [fate === 'done' || late ? 'events' : 'problems', line];
}

const ruleAside = (rule: RuleNote | undefined) => (rule ? ` (${describeRule(rule)})` : '');

const WITHHELD_FOR = {
  'dry-run': 'a dry run',
  'read-only': 'read-only',
  approval: 'it needed approval',
  repeat: 'it would have been a second write',
};

export function describeRule(rule: RuleNote): string {
  if (rule.did === 'fenced') return `blocked: it ${rule.objection}`;
  if (rule.did === 'withheld') return `not sent: ${WITHHELD_FOR[rule.why]}`;
  if (rule.did === 'redirected') return `redirected to ${rule.to} by rule ${rule.id}`;
  return `${rule.did === 'preflight' ? 'preflight answered' : rule.did} by rule ${rule.id}`;
}

const WORK = {
  document: 'the document',
  timer: 'a timer',
  animation: 'an animation',
  'busy-indicator': 'a busy indicator',
  rendering: 'rendering',
  popup: 'a new tab',
  'new-tab': 'the new tab',
};

function describeWork(fact: PendingFact): string {
  if (fact.work === 'navigation') return `the navigation to ${fact.url}`;
  return fact.work === 'body' ? `the body of ${fact.method} ${fact.url}${ruleAside(fact.rule)}` : WORK[fact.work];
}

function describeProof({ proof, by, url, despite, looked, unsent }: ProofFact): string {
  const where = looked ? ` at ${looked.join(' or ')}` : '';
  if (proof === 'accepted') return `accepted: the server took the write, but storing was not seen${where}`;
  if (proof === 'none') return `not proven: ${unsent ? 'no write was sent, and ' : ''}storing was not seen${where}`;
  const how = by === 'second-look' ? `a second look at ${url} shows it` : 'the server showed it in a later read';
  return `stored: ${despite ? 'the answer left it in doubt, but ' : ''}${how}`;
}

function describeVisual({ did, what, box, by }: VisualFact): string {
  const where = `${showSize(box)} at ${showPoint(box)}`;
  if (did === 'moved' && by) return `${what} moved by ${showPoint(by)}, to ${showPoint(box)}`;
  if (did === 'resized' && by)
    return `${what} is now ${where}, and was ${showSize({ width: box.width - by.x, height: box.height - by.y })}`;
  const deed = { painted: 'was drawn on', restyled: 'changed colour', vanished: 'went' }[did as string] ?? did;
  return `${what} ${deed}: ${where}`;
}

function describeDialog({ type, message, open }: DialogFact): string {
  if (!open) return `an alert said ${quote(message)}, and was closed`;
  return type === 'beforeunload'
    ? 'a dialog asks whether to leave the page'
    : `a ${type} dialog says ${quote(message)}`;
}

function describeDownload(fact: FactOf<'download'>): string {
  return fact.fate === 'done'
    ? `${fact.asked ? 'saved' : 'downloaded'} ${fact.path} (${plural(fact.bytes, 'byte')})`
    : `a download of ${quote(fact.name)} ${fact.fate === 'failed' ? 'failed' : 'began'}`;
}

function describeTaking({ why, tab }: FactOf<'tab-taken'>): string {
  return {
    'none-left': 'took a new, blank tab',
    users: 'took a new tab, and left yours as it was',
    others: `took a new tab, tab ${tab}, and left that of another folder or caller as it was`,
    stuck: 'took a new tab, because the old one was stuck',
    asked: `took a new tab, tab ${tab}`,
  }[why];
}

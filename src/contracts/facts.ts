// What was seen, as data. Whatever decides anything reads these, and never the lines that `fact-lines.ts` makes of them.
// They are stored with chats, so a kind or a field may be added but never changed.
import type { About, Cause, ErrorCode } from './errors.ts';
import type { Point, Rect } from './rects.ts';

/** `lost`: it may or may not have been carried out. */
export type Fate = 'done' | 'failed' | 'lost' | 'open';

/** Why the gate kept a write back. It needed `approval` for its risk, or would have been a `repeat`. */
export type WithheldFor = 'dry-run' | 'read-only' | 'approval' | 'repeat';

/** What an intercept rule of the caller's, the guardrails' fence or the gate did to a request. */
export type RuleNote =
  | { did: 'blocked' | 'mocked' | 'modified' | 'preflight'; id: number }
  | { did: 'redirected'; id: number; to: string }
  /** `objection` completes "the address …". */
  | { did: 'fenced'; objection: string }
  | { did: 'withheld'; why: WithheldFor };

/** Here and in every fact, an address is as a reply shows it: without credentials, and relative on the page's origin. */
export interface RequestFact {
  kind: 'request';
  method: string;
  url: string;
  /** A change that the site asked of its own back end. */
  write: boolean;
  fate: Fate;
  status?: number | undefined;
  error?: string | undefined;
  thirdParty?: true;
  rule?: RuleNote | undefined;
  /** How often, if more than once. */
  times?: number;
  /** Its failure is no problem of its own: the page gave it up, or the action's error tells of it. */
  excused?: true;
  /** It ended after the reply of the action that sent it. */
  late?: true;
}

/** What a page can be busy with, apart from its requests. */
export type PageWork = 'document' | 'timer' | 'animation' | 'busy-indicator' | 'rendering';

/** Work that had not finished when the reply was written. A request with no answer is a `request` that is `open`. */
export type PendingFact = { kind: 'pending' } & (
  | { work: PageWork }
  /** A `popup` has been asked for, and a `new-tab` is there and has not been looked at. */
  | { work: 'popup' | 'new-tab' }
  | { work: 'navigation'; url: string }
  | { work: 'body'; method: string; url: string; write: boolean; rule?: RuleNote | undefined }
);

/** The page that a navigation led to. */
export interface PageFact {
  kind: 'page';
  url: string;
  title: string;
  status?: number | undefined;
  /** `stated`: its address, status or title says that it is for signing in. `possible`: it only looks like that. */
  signIn?: 'stated' | 'possible' | undefined;
}

export interface DialogFact {
  kind: 'dialog';
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload';
  message: string;
  /** It waits for an answer. Surefoot closes an alert itself. */
  open: boolean;
}

export interface ProofFact {
  kind: 'proof';
  proof: 'stored' | 'accepted' | 'none';
  /** What showed it stored: the page's own traffic, or a second look at `url`. */
  by?: 'later-read' | 'second-look';
  url?: string;
  /** The write's own answer was lost, or was a server's error. */
  despite?: 'doubt';
  /** The addresses at which a second look did not find it. */
  looked?: string[];
  /** What the page itself has newly said about a write that is not seen stored. */
  pageSaid?: { text: string; tone: 'success' | 'complaint' };
  /** No write was seen at all. */
  unsent?: true;
}

/** A request, or a message on a socket, that did not leave the browser. */
export interface WithheldFact {
  kind: 'withheld';
  why: WithheldFor;
  method: string;
  url: string;
  /** It is the action's own write, and not the page's background. */
  write: boolean;
  /** Its payload, with the secrets masked. */
  fields: { name: string; value: string }[];
  risk?: string;
  /** It waits for approval. */
  held?: true;
  /** The page tried it after the last reply. */
  late?: true;
}

/** A change that shows in no text. */
export interface VisualFact {
  kind: 'visual';
  did: 'moved' | 'resized' | 'turned' | 'restyled' | 'painted' | 'appeared' | 'vanished';
  /** An element's role and name, or a count of shapes. */
  what: string;
  /** Where it is now, in the viewport. For a canvas, the part that differs. */
  box: Rect;
  /** How far it moved, or by how much it grew. */
  by?: Point;
}

/** What one of a page's own tools said to a call. It is the page's word, and no evidence that anything was done. */
export interface ToolAnswerFact {
  kind: 'tool-answer';
  tool: string;
  /** It is `open` while the tool runs on, and `lost` if it was called off or its page went. */
  fate: Fate;
  /** As JSON, which may be cut short. */
  text?: string | undefined;
  /** It came after the reply of the call. */
  late?: true;
}

interface Failure {
  code: ErrorCode;
  cause?: Cause | undefined;
  about?: About | undefined;
  message: string;
}

export type Fact =
  | RequestFact
  | PendingFact
  | PageFact
  | DialogFact
  /** What kept an action from being sent. */
  | ({ kind: 'obstacle' } & Failure)
  /** What an action ran into after its first input. */
  | ({ kind: 'error' } & Failure)
  | { kind: 'exception'; message: string }
  /** The site turned the write down, in these `words` if it gave any, or by asking to sign in. */
  | { kind: 'refusal'; words?: string; signIn?: true }
  /** The server holds another value than was typed. */
  | { kind: 'altered'; field: string; typed: string; held: string }
  /** A fresh load of a view that would show the write does not. */
  | { kind: 'old-state'; url: string }
  /** Time ran out while a view that would show the write was loading. */
  | { kind: 'look-unfinished'; url: string }
  | ProofFact
  | WithheldFact
  /** A message on a socket went out, although it has this risk, or although no write was to leave. */
  | { kind: 'ungated'; url: string; risk?: string }
  /** The page was left while a timer that typing had set was still running. */
  | { kind: 'autosave-dropped'; dueInMs: number }
  /** The browser's validation refused a field. `field` is its role and name, and `line` has its ref too. */
  | { kind: 'invalid'; field: string; line: string; message: string }
  /** The page itself marks a field as invalid. */
  | { kind: 'marked-invalid'; field: string }
  | { kind: 'fields-shown'; count: number }
  /** A check that asks whether the visitor is a person, and is yet to be answered. */
  | { kind: 'challenge'; line: string }
  /** The address changed within the same document, perhaps only in its `fragment`. */
  | { kind: 'routed'; url: string; fragment?: string | undefined }
  /** `position` is there if scrolling was the action. */
  | { kind: 'scrolled'; position?: string }
  | VisualFact
  | { kind: 'selected'; text: string }
  /** The page wrote to the clipboard. `text` is left out if it may be a secret. */
  | { kind: 'copied'; text?: string | undefined; length: number }
  /** More lines changed than a reply lists. */
  | { kind: 'more-changes'; count: number }
  | { kind: 'file-chooser' }
  /** It was `asked` for if the action was `download`. */
  | { kind: 'download'; fate: 'done'; path: string; bytes: number; asked?: true }
  | { kind: 'download'; fate: 'failed' | 'open'; name: string }
  /** What `read` took from the page. */
  | { kind: 'value-read'; name: string; value: string }
  | ToolAnswerFact
  | { kind: 'tab-opened'; url: string; current: boolean }
  | { kind: 'tab-closed'; backOn?: string | undefined }
  /** Surefoot took a new tab: none was left, the old one was the user's, another caller's or stuck, or the caller asked. */
  | { kind: 'tab-taken'; why: 'none-left' | 'users' | 'others' | 'stuck' | 'asked'; tab: number }
  /** The caller has no tab of its own, and went on with that of `owner`. */
  | { kind: 'tab-borrowed'; tab: number; owner: string }
  | { kind: 'tab-current'; tab: number; extensionPopup?: true }
  | { kind: 'tab-refused'; url: string; objection: string }
  /** After a `verified`, the page went on to another document by itself. */
  | { kind: 'went-on'; url: string }
  | { kind: 'no-longer-holds'; expected: string; actual: string }
  /** Something that is worth saying, and that decides nothing. */
  | { kind: 'remark'; text: string };

export type FactOf<Kind extends Fact['kind']> = Extract<Fact, { kind: Kind }>;

export function factsOfKind<Kind extends Fact['kind']>(facts: Fact[], ...kinds: Kind[]): FactOf<Kind>[] {
  return facts.filter((fact): fact is FactOf<Kind> => kinds.includes(fact.kind as Kind));
}

export function hasFact(facts: Fact[], kind: Fact['kind']): boolean {
  return facts.some((fact) => fact.kind === kind);
}

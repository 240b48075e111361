import type { Display, DisplayQuery, Reread } from './display.ts';
import type { PageWork, VisualFact } from './facts.ts';
import type { Change, Handle, Line, NodeId } from './lines.ts';
import type { Move } from './moves.ts';
import type { ReadingEngine } from './reading.ts';
import type { Point, Rect } from './rects.ts';
import type { Selector } from './target.ts';
import type { FieldValue } from './verdicts.ts';
import type { WidgetEngine } from './widgets.ts';

/** What a page is told about its screen, its browser and its network. */
export interface Environment {
  width: number;
  height: number;
  screen: { width: number; height: number };
  scale: number;
  touch: boolean;
  colorScheme: 'light' | 'dark';
  offline: boolean;
  userAgent: string;
}

export interface Match {
  node: NodeId;
  line: Line;
}

export interface Located {
  /** The first few visible matches, of `count`. */
  visible: Match[];
  count: number;
  hidden: Match[];
  hiddenCount: number;
  /** As many matches as were asked for, hidden ones too, in the order of the page. */
  all: { node: NodeId; visible: boolean }[];
  /** Frames in which the search goes on, with the index of the selector to go on from. */
  frames: { node: NodeId; from: number }[];
  /** Why the browser could not parse a selector. */
  malformed?: string;
}

export type Resolved = (Match & { rebound: boolean }) | { stale: string; current: Line[] };

export interface SnapshotOptions {
  scope?: NodeId | undefined;
  fold?: Handle | undefined;
  budget: number;
  /** Nothing is folded, not even what repeats. */
  all?: boolean | undefined;
  /** The `menus` of the page that the caller saw last. */
  familiar?: string[] | undefined;
}

export interface Snapshot {
  lines: Line[];
  /** A key for each line of the page's menus. */
  menus: string[];
  tokens: number;
  /** How many lines were folded into the outline. */
  folded: number;
  /** The browser has not read the document to its end. */
  loading: boolean;
}

export interface Diff {
  changes: Change[];
  total: number;
  /** The browser's own validation messages. */
  invalid: { line: Line; message: string }[];
  scrolled: boolean;
  /** A real press or key has reached the document since `begin`, or may have gone to a plugin in it. */
  heardInput: boolean;
}

/** What has changed since `begin`, and shows in no line of a snapshot. */
export interface Visuals {
  /** Boxes that moved, and drawings. They are in this frame's viewport. */
  changes: VisualFact[];
  selected?: string | undefined;
  /** `text` is left out if it may be a secret. */
  copied?: { text?: string | undefined; length: number } | undefined;
}

export interface TextSighting {
  count: number;
  /** Since the baseline there is more of it, or it was drawn again on its own, as a message is and a list is not. */
  anew: boolean;
  /** It is in a live region, so it may be meant to go away. */
  passing: boolean;
  /** If it is absent: where something like it is. */
  hint?: string;
  /** It is absent, and the action has worked on a canvas, where it may have been painted. */
  mayBePainted?: boolean;
}

export interface AimOptions {
  evenIfDisabled?: boolean | undefined;
  /** An element that is still moving is an obstacle. */
  patient?: boolean | undefined;
  /** From the element's top left corner, in place of a point that the engine chooses. */
  offset?: Point | undefined;
  /** The element need only show there, as a drop target does. It need not take the pointer. */
  loosely?: boolean | undefined;
  /** Nothing may be scrolled. */
  still?: boolean | undefined;
}

export type Aim =
  | { point: Point; scrolled: boolean }
  | { obstacle: 'detached' | 'hidden' | 'painted' | 'disabled' | 'moving' | 'unreachable' }
  /** The offset lies outside the element's box. */
  | { obstacle: 'outside'; box: Rect }
  /** The pointer rests on a cover that is `hovered`, which may be why it stays. A `toast` goes by itself. */
  | { obstacle: 'covered'; by: Line; exits: Line[]; hovered: boolean; toast: boolean };

/** What lies at a point: an element, or a frame with the same point in its own viewport. */
export type Hit = Match | { frame: NodeId; point: Point };

/** What the guardrails may know about an element. It comes from the page, never from the caller. */
export interface ElementFacts {
  role: string;
  name: string;
  /** Whether activating it submits its form. */
  submits: boolean;
  /** Whether it opens and closes a menu or a section. */
  folds: boolean;
  /** The language that its page claims for it. */
  lang?: string;
  /** What the markup calls its icon, if its own name tells nothing. */
  icons?: string[];
  /** Where it leads, if it is a plain link. */
  destination?: string;
  /** `purpose` is the name of its submit button, or `search` if it has that role. `labels` name the fields that show. */
  form?: { action: string; takesCard: boolean; purpose: string; labels: string[] };
  /** The start of the in-page dialog that holds it, or the question of a page that only asks for a yes. */
  dialog?: string;
  /** What a person would check before approving: its row, or else its dialog or heading and the amounts in its form. */
  beside?: string;
  /** What tells that record from others: its words less those that tick, and the page's own keys for it. */
  record: string;
  sends: FieldValue[];
  /** Everything that an approval is bound to, passwords included: hash it, and never show or store it. */
  state: string;
}

/** An element in words that outlast its page. */
export interface ElementMeaning {
  role: string;
  name: string;
  /** Whether a snapshot has a line for it. */
  listed: boolean;
  field: boolean;
  /** It is a field, and no other control has its name. */
  labelled: boolean;
  /** It is a password field. */
  secret: boolean;
  /** It takes several options. */
  multiple?: boolean;
  /** It takes a one-time code. */
  oneTime?: boolean;
  /** The role of the row, list item or article that it is or is in. */
  row?: string | undefined;
  /** It is a link in its row's header, and so is named after the record. */
  headsRow?: boolean;
  /** The names of the groups around it, and the texts of its record. */
  context: string[];
  /** No other element has its role and name. */
  alone: boolean;
  /** The first of `context` that none of those others has. */
  apart?: string | undefined;
  /** The name of the frame that it is in. */
  frame?: string | undefined;
  /** For a target that was a point: where in this element. */
  offset?: Point | undefined;
  /** For a point on an element that no words describe: a CSS selector for it. */
  selector?: string | undefined;
  /** For an exported test: its target by the standard's roles and names, and those of the frames around it. */
  standard?: string | undefined;
  frames?: string[] | undefined;
  /** How its widget took the action's value. */
  moves?: Move[] | undefined;
}

export interface Watch {
  /** Input that the page gets to only after this long is cancelled. */
  expiresInMs: number;
  /** Whether the caller expects something, in which case no timer is passed over as decoration. */
  thorough: boolean;
  /** Asks for `visuals` to be followed, around this element if there is one. */
  visuals?: { subject?: NodeId | undefined } | undefined;
}

export interface Arming {
  /** The press is also cancelled if its form's values or words change. */
  approved?: boolean;
  /** The target was a point, so a press on a control inside the element is cancelled too. */
  exact?: boolean;
}

export interface Pending {
  /** What the action started and the page has not finished. */
  work: PageWork[];
  /** The browser refused to submit a form. */
  refused: boolean;
}

/** What a page that has settled may still do by itself. */
export interface Outlook {
  /** In how many milliseconds each of its timers is due, less those that it keeps setting. */
  timers: number[];
  /** Those of them that the caller's typing set off. */
  afterTyping: number[];
  /** It rises with every change to the document. */
  mutations: number;
  /** It is loading, or an animation has yet to end. */
  busy: boolean;
}

/** The engine: what the driver can ask of one document. Arguments and results cross as JSON. */
export interface Engine extends WidgetEngine, ReadingEngine {
  /** Rechecks the last walk, unless `justRead`, and surveys. Gives nothing if listeners must be looked for first. */
  refresh(relisten: boolean, justRead: boolean): ReturnType<Engine['survey']> | undefined;
  /** Walks the page if need be. Suspects are elements that may hide a closed shadow root. */
  survey(): { frames: NodeId[]; suspects: NodeId[]; loading: boolean };
  about(): { title: string; url: string; mac: boolean; elements: number; type: string };
  environment(): Environment;
  nextFrame(): Promise<void>;

  snapshot(options: SnapshotOptions): Snapshot | undefined;
  find(text: string, max: number): { lines: Line[]; total: number };
  searchText(text: string): TextSighting;
  locate(selectors: Selector[], scope?: NodeId, listed?: number): Located;
  suggest(selector: Selector): Line[];
  resolve(handle: Handle): Resolved;
  describe(node: NodeId): Line | undefined;
  meaning(node: NodeId): ElementMeaning;
  /** The facts of an element, or with `viaEnter` those of the button that Enter in it would press. */
  facts(node: NodeId, viaEnter: boolean): ElementFacts;

  /** Nothing, if the point is outside the viewport. */
  hitTest(point: Point): Hit | undefined;
  /** The element by which a workflow finds a point again. */
  anchor(point: Point): ElementMeaning;
  /** Scrolls the page until a point of its document shows. Returns that point in the viewport. */
  revealPoint(point: Point): Point;
  aim(node: NodeId, options: AimOptions): Promise<Aim>;
  /** Carries a point inside a frame out into this document. */
  aimThrough(frame: NodeId, point: Point, still?: boolean): Aim;
  /**
   * From now on, a press that does not land on `node` is cancelled. With no node, any press here is.
   * Returns false if the element is no longer what `handle` was given for.
   */
  arm(node?: NodeId, handle?: Handle, arming?: Arming): boolean;
  /** Whether the guard cancelled the press. */
  disarm(): boolean;

  /**
   * Takes the baseline and starts following what the action sets off. Returns the box of a canvas under the subject whose
   * pixels only a screenshot can read.
   */
  begin(watch: Watch): Rect | undefined;
  /** Says what is unfinished; with `render`, after letting the page draw a frame and run its deferred work. */
  pending(render: boolean): Promise<Pending>;
  outlook(): Outlook;
  /** What differs from the baseline, which then moves up to now. */
  diff(max: number): Diff | undefined;
  /** After a gesture, any movement counts. After a click, a small one under the pointer is taken for a hover effect. */
  visuals(how: { withGraphics: boolean; isGesture: boolean }): Promise<Visuals>;
  /** The part of `area` in which two PNGs of the viewport differ. */
  comparePictures(before: string, after: string, area: Rect): Promise<Rect | undefined>;
  /** Stops following. What the page does from here on is background. */
  end(): void;

  /** Gives nothing for `before` in a document that the action did not begin in. */
  display(query: DisplayQuery): Display | undefined;
  /** Each piece of text that shows, outside fields, and how many spinners and progress bars do. */
  shown(): { texts: string[]; spinners: number };
  /** The text of the answer, if it is a good one. */
  reread(request: Reread): Promise<string | undefined>;
  /** Downloads the document, if it is a file and no web page. Says whether it is. */
  saveDocument(): boolean;
  /** The document's own bytes, from the cache if they are there. */
  readDocument(maxBytes: number): Promise<{ base64: string } | { problem: 'unavailable' | 'too-large' }>;
  sessionItems(): [name: string, value: string][];
}

/** The engine's methods that take or give live elements, which cross as remote objects. */
export interface EngineHandles<TNode> {
  element(node: NodeId): TNode;
  nodeOf(element: TNode): NodeId;
  /** The shadow roots of the last walk, closed ones too. */
  shadowRoots(): TNode[];
  adoptListeners(...elements: TNode[]): void;
  adoptRoots(...roots: TNode[]): void;
}

/** The name under which the engine stands in its isolated world. */
export const ENGINE_GLOBAL = 'surefoot';

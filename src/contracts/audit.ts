// What an audit reads in a document. Times are in milliseconds, from the start of its navigation.
import type { Line, NodeId } from './lines.ts';
import type { Point } from './rects.ts';

export const IMPACTS = ['critical', 'serious', 'moderate', 'minor'] as const;

/** An element as a snapshot has it, and as its source does: `input#email.wide`. */
export interface Culprit {
  line: Line;
  markup: string;
}

/** One of axe-core's rules, with the elements that break it. */
export interface Violation<Element = Culprit> {
  rule: string;
  impact: (typeof IMPACTS)[number];
  help: string;
  helpUrl: string;
  /** The success criteria of WCAG that it tests. A best practice has none. */
  criteria: string[];
  count: number;
  /** The first few of `count`. */
  elements: (Element & { why: string })[];
}

export interface AxeQuery {
  scope: NodeId | undefined;
  /** Only these rules, if there are any. */
  rules: string[];
  skipped: string[];
  /** For each rule. */
  maxElements: number;
}

export interface AxeFindings {
  violations: Violation[];
  /** By rule, how many elements it could not judge. */
  undecided: [rule: string, count: number][];
}

export interface Vitals<Element = Culprit> {
  /** The address that was loaded, which a route may have changed since. */
  url: string;
  ttfb?: { ms: number; redirectMs: number; connectMs: number; serverMs: number } | undefined;
  /** `blockers` held up the first paint, the last to arrive first. */
  fcp?: { ms: number; blockers: Load[] } | undefined;
  lcp?: { ms: number; element?: Element | undefined; image?: Load | undefined } | undefined;
  /** `shifts` are the largest of the worst burst. `after` is a request that ended just before one. */
  cls: { score: number; shifts: { score: number; at: number; by?: Point; element?: Element; after?: Load }[] };
  /** The browser keeps the details of the first interaction, and of those that took over 100 ms. */
  inp?: { interactions: number; slowest?: Interaction<Element> | undefined } | undefined;
}

export interface Load {
  url: string;
  from?: number;
  to?: number;
}

export interface Interaction<Element> {
  ms: number;
  type: string;
  element?: Element | undefined;
  delayMs: number;
  handlersMs: number;
  /** The one that ran longest meanwhile. */
  script?: { url: string; name: string; ms: number } | undefined;
}

export interface AuditAddOn {
  axeRules(): string[];
  nodesWithin(scope: NodeId, nodes: NodeId[]): NodeId[];
  runAxe(query: AxeQuery): Promise<AxeFindings>;
  vitals(): Promise<Vitals>;
}

// Runs axe-core, which the driver has put into this world, on this document alone.
import type Axe from 'axe-core';
import type { AxeFindings, AxeQuery, Violation } from '../../../contracts/audit.ts';
import type { NodeId } from '../../../contracts/lines.ts';
import { shorten, tidy } from '../../../text/text.ts';
import { engine, shadowRoots } from '../add-on.ts';
import { culpritOf } from './culprit.ts';

declare const axe: typeof Axe;

/** These fetch style sheets and media, or ask for what the driver does itself. */
const NEVER = ['css-orientation-lock', 'no-autoplay-audio', 'frame-tested'];
const STANDARDS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];

export const axeRules = () => axe.getRules().flatMap(({ ruleId }) => (NEVER.includes(ruleId) ? [] : ruleId));

/** Unlike `contains`, it looks into shadow roots. */
function isWithin(scope: NodeId, node: Node): boolean {
  const root = node.getRootNode();
  return engine.element(scope).contains(node) || (root instanceof ShadowRoot && isWithin(scope, root.host));
}

export const nodesWithin = (scope: NodeId, nodes: NodeId[]) =>
  nodes.filter((node) => isWithin(scope, engine.element(node)));

export const runAxe = (query: AxeQuery) => withTimers(() => run(query));

/** axe-core yields between its rules by a timer, and none fires in a document that may run no script. */
async function withTimers<T>(work: () => Promise<T>): Promise<T> {
  if (!matchMedia('(scripting: none)').matches) return work();
  const { setTimeout } = window;
  Object.assign(window, { setTimeout: (task: () => void, ms = 0) => (ms === 0 ? Promise.resolve().then(task) : 0) });
  return work().finally(() => Object.assign(window, { setTimeout }));
}

async function run({ scope, rules, skipped, maxElements }: AxeQuery): Promise<AxeFindings> {
  // A run that was ended at its deadline has not tidied up.
  Object.assign(axe, { _running: false }).teardown();
  // It would answer the messages of a page that has an axe-core of its own.
  axe.frameMessenger({ open: () => undefined, post: () => false });
  // Only this world sees the property.
  for (const root of shadowRoots())
    if (root.mode === 'closed') Object.defineProperty(root.host, 'shadowRoot', { value: root, configurable: true });
  // A frame needs no title, language or landmarks of its own.
  const isFrame = window !== top;
  const off = [...NEVER, ...skipped, ...(isFrame ? ['region'] : [])];
  const chosen = rules.filter((rule) => !off.includes(rule));
  if (rules.length > 0 && chosen.length === 0) return { violations: [], undecided: [] };
  const context = scope ? engine.element(scope) : isFrame ? (document.body ?? document) : document;
  const { violations, incomplete } = await axe.run(context, {
    runOnly: chosen.length > 0 ? { type: 'rule', values: chosen } : { type: 'tag', values: STANDARDS },
    rules: Object.fromEntries(off.map((rule) => [rule, { enabled: false }])),
    ...{ iframes: false, preload: false, selectors: false, elementRef: true },
    resultTypes: ['violations', 'incomplete'],
  });
  return {
    violations: violations.map((result) => violationOf(result, maxElements)),
    undecided: incomplete.map(({ id, nodes }) => [id, nodes.length]),
  };
}

function violationOf({ id, impact, help, helpUrl, tags, nodes }: Axe.Result, maxElements: number): Violation {
  return {
    rule: id,
    impact: impact ?? 'minor',
    help,
    helpUrl: helpUrl.replace(/\?.*/, ''),
    criteria: tags.flatMap((tag) => /^wcag(\d)(\d)(\d+)$/.exec(tag)?.slice(1).join('.') ?? []),
    count: nodes.length,
    elements: nodes.slice(0, maxElements).flatMap((node) => {
      const culprit = culpritOf(node.element);
      return culprit ? { ...culprit, why: whyOf(node) } : [];
    }),
  };
}

/** `any` has each of the ways in which it could have passed. A long list of those says no more than the rule does. */
function whyOf({ any, all, none }: Axe.NodeResult): string {
  const checks = [...all, ...none, ...(any.length <= 2 ? any : [])];
  return shorten(tidy(checks.map(({ message }) => message).join('; ')), 400);
}

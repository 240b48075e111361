// Runs axe-core in each frame's isolated world, and joins what it finds.
import source from 'page-script:add-ons/audit';
import { advise, command, flag } from '../../contracts/advice.ts';
import { type AuditAddOn, type AxeFindings, type AxeQuery, IMPACTS, type Violation } from '../../contracts/audit.ts';
import { ENGINE_GLOBAL } from '../../contracts/engine.ts';
import { hasCode, orNothing, SurefootError, usageError } from '../../contracts/errors.ts';
import type { NodeId } from '../../contracts/lines.ts';
import type { Target } from '../../contracts/target.ts';
import { nearest } from '../../text/nearest.ts';
import { quote } from '../../text/text.ts';
import { evaluateIsolated } from '../reading/isolated.ts';
import { visibleScopeOf } from '../reading/scope.ts';
import { withAddOn } from '../tab/add-ons.ts';
import type { Frame, Page } from '../tab/page.ts';
import { type Named, named } from './culprits.ts';

export interface Accessibility {
  /** Those against WCAG come first, and of those the gravest. */
  violations: Violation<Named>[];
  /** What only a person can judge, such as the contrast of text on a picture. */
  undecided: { rule: string; count: number }[];
  /** The iframes that were not audited. */
  leftOut: { line: string; why: string }[];
}

interface Auditing {
  /** The source of axe-core. */
  axe: string;
  target: Target | undefined;
  rules: string[];
  skipped: string[];
  maxElements: number;
}

/** A frame that is stuck must not take all the time. */
const FRAME_SHARE = 0.5;

export async function auditAccessibility(page: Page, auditing: Auditing): Promise<Accessibility> {
  const scope = await visibleScopeOf(page, auditing.target);
  const result: Accessibility = { violations: [], undecided: [], leftOut: [] };

  async function visit(within: Page, frame: Frame, node?: NodeId): Promise<void> {
    await auditDocument(within, frame, node, auditing, result);
    const addOn = await withAddOn<AuditAddOn>(page, frame, source);
    const iframes = [...frame.children.keys(), ...frame.leftOut.keys(), ...frame.barred.keys()];
    for (const iframe of node ? await addOn.nodesWithin(node, iframes) : iframes) {
      const child = frame.children.get(iframe);
      const why = child
        ? await visit(page.within(page.deadline.left * FRAME_SHARE), child).then(() => undefined, whyNot)
        : (frame.leftOut.get(iframe) ?? 'not on an allowed site');
      const line = why && (await frame.engine.describe(iframe).catch(orNothing));
      if (why && line) result.leftOut.push({ line: page.format(frame, line), why });
    }
  }
  await visit(page, scope.frame, scope.node);

  const rankOf = ({ criteria, impact }: Violation<Named>) =>
    IMPACTS.indexOf(impact) + (criteria.length > 0 ? 0 : IMPACTS.length);
  result.violations.sort((a, b) => rankOf(a) - rankOf(b));
  return result;
}

function whyNot(error: unknown): string {
  if (!hasCode(error, 'timeout', 'lost', 'failed')) throw error;
  return error.code === 'timeout' ? 'it did not finish in time' : error.message;
}

async function auditDocument(
  page: Page,
  frame: Frame,
  scope: NodeId | undefined,
  { axe, rules, skipped, maxElements }: Auditing,
  { violations, undecided }: Accessibility,
): Promise<void> {
  const addOn = await withAddOn<AuditAddOn>(page, frame, source);
  await withAddOn(page, frame, axe);
  checkRules([...rules, ...skipped], await addOn.axeRules());
  const { url } = await page.engineOf(frame).about();
  const found = await runAxe(page, frame, { scope, rules, skipped, maxElements });

  for (const violation of found.violations) {
    const elements = violation.elements.map((each) => ({ ...named(page, frame, each, url), why: each.why }));
    const known = violations.find(({ rule }) => rule === violation.rule);
    if (known) {
      known.count += violation.count;
      known.elements = [...known.elements, ...elements].slice(0, maxElements);
    } else violations.push({ ...violation, elements });
  }
  for (const [rule, count] of found.undecided) {
    const known = undecided.find((each) => each.rule === rule);
    if (known) known.count += count;
    else undecided.push({ rule, count });
  }
}

/** It could keep a large page busy for minutes, so it is run in the way that Chrome ends at the deadline. */
async function runAxe(page: Page, frame: Frame, query: AxeQuery): Promise<AxeFindings> {
  try {
    return (await evaluateIsolated(page, `${ENGINE_GLOBAL}.runAxe`, [query], { frame })) as AxeFindings;
  } catch (error) {
    if (!hasCode(error, 'timeout')) throw error;
    throw new SurefootError('timeout', 'the audit did not finish in time', {
      next: advise`Give it longer with ${flag('timeout')}, or audit a part of the page with ${command('audit TARGET')}.`,
    });
  }
}

function checkRules(given: string[], known: string[]): void {
  const stray = given.find((rule) => !known.includes(rule));
  if (stray === undefined) return;
  const guess = nearest(stray, known, String, 1).map((rule) => `; did you mean ${rule}?`);
  throw usageError(
    `there is no rule ${quote(stray, 60)}${guess.join('')}`,
    "Give the id of one of axe-core's rules, such as color-contrast.",
  );
}

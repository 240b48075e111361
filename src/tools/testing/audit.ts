import { z } from 'zod';
import { type Advice, advise, command, flag } from '../../contracts/advice.ts';
import { orNothing, SurefootError } from '../../contracts/errors.ts';
import { parseTarget } from '../../contracts/target.ts';
import { EXIT, exitCodeOf } from '../../contracts/verdicts.ts';
import { endTracing, isTracing, startTracing } from '../../driver/audit/performance-trace.ts';
import { prepareFor } from '../browser/action.ts';
import { resultOfOutcome, worded } from '../reply.ts';
import { spell } from '../spell.ts';
import { defineTool, type Result, type Tool, type ToolContext } from '../tool.ts';
import { accessibilityLines, breaksWcag, ratingsOf, vitalsLines } from './audit-lines.ts';
import { traceFileOf } from './trace-file.ts';

const AUDIT_MS = 60_000;
/** For each rule: how many of its elements the text shows, unless rules are named, and how many the data has. */
const ELEMENTS = { shown: 3, most: 100 };

const ruleIds = z.array(z.string().max(100)).max(200).optional();

const parameters = z.strictObject({
  on: z.string().optional().describe('check the accessibility of this target alone'),
  only: z.enum(['accessibility', 'vitals']).optional().describe('leave out the other'),
  rule: ruleIds.describe("run only this rule of axe-core's, and list its elements"),
  skip: ruleIds.describe('leave this rule out'),
  reload: z.boolean().optional().describe('load the page again first'),
  trace: z
    .string()
    .min(1)
    .optional()
    .describe('save a performance trace for DevTools, of the reload or since `audit start`'),
});

/** `loadAxe` gives the source of axe-core. */
export const pageAudit = (loadAxe: () => Promise<string>): Tool =>
  defineTool({
    id: 'page_audit',
    description:
      "The page's accessibility faults from axe-core, with refs, and its web vitals with the elements and requests " +
      'behind them. It fails if the page breaks WCAG. For INP, act on the page first.',
    parameters,
    pack: 'testing',
    risk: 'act',
    permissions: ['browser', 'files'],
    timeoutMs: () => AUDIT_MS,
    commands: [
      spell(parameters, 'audit [TARGET]', "Show the page's accessibility faults and its web vitals", {
        on: 'TARGET',
        rule: 'ID',
        skip: 'ID',
        trace: 'PATH',
      }),
    ],

    async execute({ on, rule: rules = [], skip: skipped = [], reload, trace, ...given }, context) {
      const target = on === undefined ? undefined : parseTarget(on);
      const only = given.only ?? (target || rules.length > 0 ? 'accessibility' : undefined);
      const place = trace && (await context.files.writable(trace));
      if (place) await ensureTracing(context, reload);
      const failedReload = reload && (await reloadPage(context, place !== undefined));
      if (failedReload) return failedReload;

      const page = await context.page();
      const { readVitals } = await import('../../driver/audit/vitals.ts');
      const { auditAccessibility } = await import('../../driver/audit/accessibility.ts');
      // The vitals and the trace come first, so that neither has the work of axe-core in it.
      const vitals = only === 'accessibility' ? undefined : await page.retry(() => readVitals(page));
      const saved = place ? await saveTrace(context, place) : undefined;
      const auditing = { target, rules, skipped, maxElements: ELEMENTS.most };
      const accessibility =
        only === 'vitals'
          ? undefined
          : await page.retry(async () => auditAccessibility(page, { ...auditing, axe: await loadAxe() }));

      const shown = rules.length > 0 ? ELEMENTS.most : ELEMENTS.shown;
      const parts: Advice[][] = [
        accessibility ? accessibilityLines(accessibility, shown) : [],
        vitals ? vitalsLines(vitals) : [],
        saved
          ? [`saved a performance trace to ${saved.path}${saved.cut ? ', cut short where its buffer was full' : ''}`]
          : [],
      ];
      const isFaulty = accessibility?.violations.some(breaksWcag);
      return {
        exit: isFaulty ? EXIT.failed : accessibility?.leftOut.length ? EXIT.unknown : EXIT.ok,
        ...worded(parts.filter((part) => part.length > 0).flatMap((part, at) => (at > 0 ? ['', ...part] : part))),
        data: { accessibility, vitals: vitals && { ...vitals, ratings: ratingsOf(vitals) }, trace: saved },
      };
    },
  });

const noParameters = z.strictObject({});

export const auditStart = defineTool({
  id: 'page_auditStart',
  description:
    'Start a performance trace of the current tab. Act on the page, and save it with the `trace` of page_audit.',
  parameters: noParameters,
  pack: 'testing',
  risk: 'act',
  permissions: ['browser'],
  commands: [spell(noParameters, 'audit start', 'Start a performance trace, which `audit --trace PATH` saves')],

  async execute(_, context) {
    const page = await context.page();
    const wasOn = isTracing(page);
    if (!wasOn) await startTracing(page);
    const line = advise`${wasOn ? 'already ' : ''}recording a performance trace, which ${command('audit --trace PATH')} saves`;
    return { exit: EXIT.ok, ...worded([line]), data: { recording: true } };
  },
});

async function ensureTracing(context: ToolContext, reload: boolean | undefined): Promise<void> {
  if (reload || isTracing(await context.page())) return;
  throw new SurefootError('usage', 'no performance trace is being recorded in this tab', {
    next: advise`Give ${flag('reload')} to trace a load of the page, or run ${command('audit start')} and act on it first.`,
  });
}

/** It is the action `reload`, which refuses to send a form again. Returns its reply if it did not go through. */
async function reloadPage(context: ToolContext, isTraced: boolean): Promise<Result | undefined> {
  const page = await context.page();
  const startsTrace = isTraced && !isTracing(page);
  if (startsTrace) await startTracing(page);
  const outcome = await context.act(prepareFor({ do: 'reload' }, context));
  if (exitCodeOf(outcome) === EXIT.ok) return undefined;
  if (startsTrace) await endTracing(page).catch(orNothing);
  return resultOfOutcome(outcome);
}

async function saveTrace(context: ToolContext, place: string): Promise<{ path: string; cut: boolean }> {
  const { events, isCut } = await endTracing(await context.page());
  // It is masked already, and as bytes it is not searched again.
  const content = new TextEncoder().encode(traceFileOf(events, context.secrets));
  return { path: await context.files.save(content, 'performance.json', place), cut: isCut };
}

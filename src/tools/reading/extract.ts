import { z } from 'zod';
import type { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { labelOf } from '../../contracts/lines.ts';
import { parseTarget, type Target } from '../../contracts/target.ts';
import { plural, quote } from '../../contracts/text.ts';
import { EXIT, exitCodeOf } from '../../contracts/verdicts.ts';
import { planOf } from '../../driver/actions/index.ts';
import { NotYet, type Page } from '../../driver/page.ts';
import { datasetsIn, type FoundDataset } from '../../driver/reading/datasets.ts';
import { Harvest } from '../../driver/reading/harvest.ts';
import { type Ending, pageThrough } from '../../driver/reading/pager.ts';
import { visibleScopeOf } from '../../driver/reading/scope.ts';
import { outcomeLines, withoutPage } from '../reply.ts';
import { spell } from '../spell.ts';
import { defineTool, type Result } from '../tool.ts';
import { adding, EXCERPT_LABELS, EXCERPT_PARAMETERS, presenter } from './excerpt.ts';
import { rowsDocument } from './rows.ts';

const PAGING_MS = 120_000;
const USUAL_MAX_PAGES = 100;
const MAX_OTHERS = 4;
/** A list that scores far below the best is a menu or a form, and not worth naming. */
const RIVAL_SHARE = 0.3;
/** How long a page with no rows at all is given to draw some. */
const FIRST_ROWS_MS = 2000;

const parameters = z
  .strictObject({
    on: z.string().optional(),
    format: z.enum(['json', 'csv']).optional().describe('json by default'),
    next: z.string().optional().describe('a pager to click through'),
    maxPages: z.int().min(1).max(1000).optional().describe(`${USUAL_MAX_PAGES} by default`),
    ...EXCERPT_PARAMETERS,
  })
  .refine(({ next, maxPages }) => next !== undefined || maxPages === undefined, 'takes "maxPages" only with "next"')
  .refine(({ next, offset }) => next === undefined || !offset, 'takes "offset" only without "next"');

export const pageExtract = defineTool({
  id: 'page_extract',
  titleKey: 'tool.page_extract',
  description: 'The rows of a table or list: the main one, or the target `on`. Not for prose.',
  parameters,
  pack: 'core',
  risk: 'act',
  permissions: ['browser', 'files'],
  timeoutMs: ({ next }) => (next === undefined ? undefined : PAGING_MS),
  commands: [
    spell(parameters, 'extract [TARGET]', 'Print a table or a list of records as JSON or CSV', {
      ...EXCERPT_LABELS,
      next: 'PAGER',
      maxPages: 'N',
    }),
  ],

  async execute({ on, format, next, maxPages = USUAL_MAX_PAGES, offset, output }, context) {
    const [target, pager] = [on, next].map((source) => (source === undefined ? undefined : parseTarget(source)));
    const present = await presenter(context, { offset, output });
    const page = await context.page();
    const [first, ...rest] = await firstDatasets(page, target);
    const rivals = rest.filter(({ kind, score }) => kind === 'table' || score >= first.score * RIVAL_SHARE);
    const others = target || pager ? [] : rivals.slice(0, MAX_OTHERS).map((other) => summaryOf(page, other));
    const source = summaryOf(page, first);
    const harvest = new Harvest();
    harvest.add(first);
    let mayHaveWritten = false;
    const click = async (ref: string) => {
      const outcome = await context.act({ name: 'click', plan: planOf({ do: 'click', on: ref, switches: {} }) });
      mayHaveWritten ||= outcome.effect === 'write';
      return outcome;
    };
    const ending = pager && (await pageThrough(page, harvest, { on: target, first, next: pager, maxPages, click }));

    const document = rowsDocument(harvest, format ?? (/\.csv$/i.test(output ?? '') ? 'csv' : 'json'));
    let result = await present(document);
    if (harvest.pages > 1 && 'nextOffset' in result.data) {
      // The pages have been turned, so no --offset leads to the rest.
      const { nextOffset, ...data } = result.data;
      const path = await context.files.save(`${document.text(0, document.length)}\n`, document.name);
      result = { ...result, lines: [`cut at ${nextOffset} rows; all are saved in ${path}`], data: { ...data, path } };
    }
    const partial = first.partial && (!ending || harvest.pages === 1) ? first.partial : undefined;
    const { columns, rows, pages } = harvest;
    const lines = [
      `${plural(rows.length, 'row')} from ${ending ? `${plural(pages, 'page')}; stopped: ${ending.why}` : source.name}`,
      ...(partial ? [partialLine(rows.length, partial.total)] : []),
      ...others.map(
        (other) => `also ${other.name}: ${plural(other.rows, 'row')} of ${quote(other.columns.join(', '), 80)}`,
      ),
    ];
    const facts = { ref: source.ref, columns, partial, others, pages, stopped: ending?.reason, mayHaveWritten };
    return withFailure(adding(result, lines, facts), ending);
  },
});

async function firstDatasets(page: Page, target: Target | undefined): Promise<[FoundDataset, ...FoundDataset[]]> {
  let patience: Deadline | undefined;
  return page.persist(async () => {
    const [first, ...rest] = await datasetsIn(page, await visibleScopeOf(page, target));
    if (first) return [first, ...rest];
    patience ??= page.deadline.within(FIRST_ROWS_MS);
    const why = `${target ? quote(target.source, 120) : 'the page'} has no table, and no list of records`;
    const advice = { next: 'Name the element around the rows, or read the page with `surefoot text`.' };
    throw patience.passed ? new SurefootError('refused', why, advice) : new NotYet(why, advice);
  });
}

function summaryOf(page: Page, { frame, line, kind, count, columns }: FoundDataset) {
  const ref = page.refs.of(frame.world, line);
  const name = `${labelOf({ role: kind === 'table' ? 'table' : 'list', name: line.name }, 40)} [ref=${ref}]`;
  return { ref, name, rows: count, columns };
}

function partialLine(count: number, total: number | undefined): string {
  const part = total === undefined ? 'only some of its rows' : `only ${count} of its ${total} rows`;
  return `! it is virtualised or paged, and the page holds ${part}: scroll it and extract again, or use --next`;
}

/** The rows so far are kept, and nobody must take them for all. */
function withFailure(result: Result, ending: Ending | undefined): Result {
  if (ending?.reason === 'full') return { ...result, exit: EXIT.failed };
  if (!ending?.failure) return result;
  const { failure, why } = ending;
  const isError = failure instanceof SurefootError;
  const evidence = isError
    ? [...(failure.advice.details ?? []), failure.advice.next ?? []].flat()
    : outcomeLines(withoutPage(failure));
  const question = !isError &&
    failure.ticket && { ticket: failure.ticket, summary: failure.summary, details: failure.details };
  return {
    ...result,
    exit: (!isError && exitCodeOf(failure)) || EXIT.failed,
    lines: [...result.lines.map((line, at) => (at === 0 ? `incomplete: ${line}` : line)), ...evidence],
    data: { ...result.data, failure: { why, evidence }, ...question },
  };
}

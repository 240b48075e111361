import { z } from 'zod';
import { advise, command, hintsAmong } from '../../contracts/advice.ts';
import type { DatasetSummary } from '../../contracts/datasets.ts';
import type { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { labelOf } from '../../contracts/lines.ts';
import { parseTarget, type Target } from '../../contracts/target.ts';
import { EXIT, exitCodeOf } from '../../contracts/verdicts.ts';
import { planOf } from '../../driver/actions/index.ts';
import { datasetsIn, type FoundDataset, type FoundDatasets, type InFrame } from '../../driver/reading/datasets.ts';
import { type Failure, type Gap, isEndOfList } from '../../driver/reading/gaps.ts';
import { gather } from '../../driver/reading/gather.ts';
import { visibleScopeOf } from '../../driver/reading/scope.ts';
import { NotYet, type Page } from '../../driver/tab/page.ts';
import { plural, quote } from '../../text/text.ts';
import { spell } from '../spell.ts';
import { defineTool, type Result } from '../tool.ts';
import { adding, EXCERPT_LABELS, EXCERPT_PARAMETERS, presenter } from './excerpt.ts';
import { adviceOf, endingLine, evidenceOf, gapLine } from './extract-lines.ts';
import { rowsDocument } from './rows.ts';

const PAGING_MS = 120_000;
const USUAL_MAX_PAGES = 100;
const MAX_OTHERS = 4;
/** A list that scores far below the best is a menu or a form, and not worth naming. */
const RIVAL_SHARE = 0.3;
/** How long a page with no rows at all is given to draw some, and one that is loading to finish. */
const FIRST_ROWS_MS = 2000;

const parameters = z
  .strictObject({
    on: z.string().optional(),
    format: z.enum(['json', 'csv']).optional().describe('json by default'),
    all: z.boolean().optional().describe('click through its pager'),
    next: z.string().optional().describe('the pager, if `all` misses it'),
    maxPages: z.int().min(1).max(1000).optional().describe(`${USUAL_MAX_PAGES} by default`),
    ...EXCERPT_PARAMETERS,
  })
  .refine(
    ({ all, next, offset }) => !isPaging({ all, next }) || !offset,
    'takes "offset" only without "all" and "next"',
  );

function isPaging({ all, next }: { all?: boolean | undefined; next?: string | undefined }): boolean {
  return all === true || next !== undefined;
}

export const pageExtract = defineTool({
  id: 'page_extract',
  description: 'The rows of a table or list: the main one, or the target `on`. Not for prose.',
  parameters,
  pack: 'core',
  risk: 'act',
  permissions: ['browser', 'files'],
  timeoutMs: (given) => (isPaging(given) ? PAGING_MS : undefined),
  commands: [
    spell(parameters, 'extract [TARGET]', 'Print a table or a list of records as JSON or CSV', {
      ...EXCERPT_LABELS,
      next: 'PAGER',
      maxPages: 'N',
    }),
  ],

  async execute({ on, format, all, next, maxPages = USUAL_MAX_PAGES, offset, output }, context) {
    const [target, named] = [on, next].map((source) => (source === undefined ? undefined : parseTarget(source)));
    const pager = named ?? (all ? 'automatic' : undefined);
    const present = await presenter(context, { offset, output });
    const page = await context.page();
    const { best, others: rest, unread } = await firstDatasets(page, target);
    const rivals = rest.filter(({ kind, score }) => kind === 'table' || score >= best.score * RIVAL_SHARE);
    const others = target || pager ? [] : rivals.slice(0, MAX_OTHERS).map((other) => summaryOf(page, other));
    const source = summaryOf(page, best);
    let hasClickWritten = false;
    const click = async (ref: string) => {
      const outcome = await context.act({ name: 'click', plan: planOf({ do: 'click', on: ref, switches: {} }) });
      hasClickWritten ||= outcome.effect === 'write';
      return outcome;
    };
    const gathered = await gather(page, best, { on: target, pager, maxPages, click });
    const { columns, rows, pages, total } = gathered;

    const document = rowsDocument(gathered, format ?? (/\.csv$/i.test(output ?? '') ? 'csv' : 'json'));
    let result = await present(document);
    if (pager && pages > 1 && 'nextOffset' in result.data) {
      // The pages have been turned, so no --offset leads to the rest.
      const { nextOffset, ...data } = result.data;
      const path = await context.files.save(`${document.text(0, document.length)}\n`, document.name);
      result = { ...result, lines: [`cut at ${nextOffset} rows; all are saved in ${path}`], data: { ...data, path } };
    }

    const gaps: Gap[] = [...gathered.gaps, ...(unread ? [{ kind: 'unread', why: unread } as const] : [])];
    const isCutShort = gathered.ending !== undefined && !isEndOfList(gathered.ending);
    const ending = pager || isCutShort ? gathered.ending : undefined;
    const complete = !isCutShort && gaps.length === 0;
    const from = pager || pages > 1 ? plural(pages, 'page') : source.name;
    const lines = [
      `${complete ? '' : 'incomplete: '}${plural(rows.length, 'row')} from ${from}${ending ? `; stopped: ${endingLine(ending)}` : ''}`,
      ...gaps.map((gap) => gapLine(gap, rows.length)),
      ...others.map(
        (other) => `also ${other.name}: ${plural(other.rows, 'row')} of ${quote(other.columns.join(', '), 80)}`,
      ),
    ];
    result = adding(result, lines, {
      ...{ ref: source.ref, columns, complete, gaps, total, others, pages, stopped: ending?.reason },
      partial: complete ? undefined : { total },
      mayHaveWritten: hasClickWritten || gathered.hasWritten,
    });
    // An incomplete result of paging is a failure, unless the caller's own limit ended it.
    const exit = pager && !complete && ending?.reason !== 'max-pages' ? EXIT.failed : result.exit;
    return ending?.reason === 'failed' ? withFailure({ ...result, exit }, ending) : { ...result, exit };
  },
});

async function firstDatasets(page: Page, target: Target | undefined): Promise<FoundDatasets & { best: FoundDataset }> {
  let patience: Deadline | undefined;
  return page.retry(async () => {
    const { best, others, unread } = await datasetsIn(page, await visibleScopeOf(page, target));
    patience ??= page.deadline.reserving(FIRST_ROWS_MS).within(FIRST_ROWS_MS);
    if (best && (!best.frame.world.loading || patience.passed)) return { best, others, unread };
    const none = `${target ? quote(target.source, 120) : 'the page'} has no table, and no list of records`;
    const why = best ? 'the page is still loading' : `${none}${unread ? `, but ${unread}` : ''}`;
    const advice = { next: advise`Name the element around the rows, or read the page with ${command('text')}.` };
    throw patience.passed ? new SurefootError('refused', why, advice) : new NotYet(why, advice);
  });
}

function summaryOf(page: Page, { frame, line, kind, count, names }: InFrame<DatasetSummary>) {
  const ref = page.refs.of(frame.world, line);
  const name = `${labelOf({ role: kind === 'table' ? 'table' : 'list', name: line.name }, 40)} [ref=${ref}]`;
  return { ref, name, rows: count, columns: names };
}

/** The rows so far are kept, beside what went wrong. A click that needs approval brings its ticket. */
function withFailure(result: Result, failure: Failure): Result {
  const evidence = evidenceOf(failure);
  const outcome = 'outcome' in failure ? failure.outcome : undefined;
  const question = outcome?.ticket && {
    ticket: outcome.ticket,
    summary: outcome.summary,
    deed: outcome.deed,
    details: outcome.details,
  };
  const why = endingLine({ reason: 'failed', ...failure });
  return {
    ...result,
    exit: (outcome && exitCodeOf(outcome)) || result.exit,
    hints: [...(result.hints ?? []), ...hintsAmong([adviceOf(failure)])],
    lines: [...result.lines, ...evidence],
    data: { ...result.data, failure: { why, evidence }, ...question },
  };
}

import { z } from 'zod';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { blankTitle, printPdf } from '../../driver/reading/pdf.ts';
import { scopeOf } from '../../driver/reading/scope.ts';
import type { Page } from '../../driver/tab/page.ts';
import type { Secrets } from '../../guardrails/secrets.ts';
import { quote } from '../../text/text.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';

const PRINTING_MS = 30_000;
const HIDE_NAMES = '<style>.title, .url { display: none }</style>';
const PER_INCH: Record<string, number> = { in: 1, cm: 2.54, mm: 25.4, px: 96 };
/** Width and height, in inches. */
const PAPERS = {
  a3: [297 / 25.4, 420 / 25.4],
  a4: [210 / 25.4, 297 / 25.4],
  a5: [148 / 25.4, 210 / 25.4],
  letter: [8.5, 11],
  legal: [8.5, 14],
  tabloid: [11, 17],
} as const;
const PAPER_NAMES = Object.keys(PAPERS) as (keyof typeof PAPERS)[];

const template = z.string().max(100_000).optional();

const parameters = z.strictObject({
  output: z.string().min(1).optional().describe('a file or folder'),
  paper: z
    .enum(PAPER_NAMES)
    .optional()
    .describe(`${PAPER_NAMES.join(', ')}; by default the page's own, or letter`),
  landscape: z.boolean().optional().describe('turn the paper'),
  margin: z.union([z.string(), z.number()]).optional().describe('on every side: inches, or such as 10mm, 1cm or 40px'),
  scale: z.number().min(0.1).max(2).optional().describe('from 0.1 to 2'),
  noBackground: z.boolean().optional().describe('leave out background colours and images'),
  headerFooter: z.boolean().optional().describe('print the date, title, URL and page number'),
  headerTemplate: template.describe('HTML; the classes date, title, url, pageNumber and totalPages are filled in'),
  footerTemplate: template.describe('HTML, as for the header'),
  pageRanges: z.string().max(200).optional().describe('such as 1-3,5'),
});

export const pagePdf = defineTool({
  id: 'page_pdf',
  description: 'Print the page to a PDF file. Not for reading it: use page_text.',
  parameters,
  pack: 'inspect',
  risk: 'read',
  alsoWrites: true,
  permissions: ['browser', 'files'],
  timeoutMs: () => PRINTING_MS,
  commands: [
    spell(parameters, 'pdf', 'Print the page to a PDF file', {
      output: 'PATH',
      margin: 'LENGTH',
      scale: 'N',
      headerTemplate: 'HTML',
      footerTemplate: 'HTML',
      pageRanges: 'RANGES',
    }),
  ],

  async execute(given, context) {
    const { paper, headerFooter, headerTemplate, footerTemplate } = given;
    const [paperWidth, paperHeight] = PAPERS[paper ?? 'letter'];
    const displayHeaderFooter = headerFooter === true || (headerTemplate ?? footerTemplate) !== undefined;
    const margin = inchesOf(String(given.margin ?? (displayHeaderFooter ? 0.6 : 0.4)), paperWidth);
    const pageRanges = given.pageRanges === undefined ? undefined : checkedRanges(given.pageRanges);
    const place = await context.files.writable(given.output ?? '.');

    const page = await context.page();
    if (page.tabs.showsNothing) await scopeOf(page, undefined);
    const isNameless = await hasSecretName(page, context.secrets);
    // Chrome prints its own line in place of an empty template, and a bare one too small to read.
    const dressed = (html: string | undefined, nameless: string) => {
      if (html === undefined && headerFooter && !isNameless) return undefined;
      const content = (isNameless ? HIDE_NAMES : '') + (html ?? (headerFooter ? nameless : ''));
      return `<div style="width:100%;margin:0 ${margin}in;font-size:10px">${content}</div>`;
    };
    const file = await printPdf(
      page,
      {
        ...{ paperWidth, paperHeight, preferCSSPageSize: !paper && !given.landscape, landscape: given.landscape },
        ...{ marginTop: margin, marginRight: margin, marginBottom: margin, marginLeft: margin },
        displayHeaderFooter,
        headerTemplate: dressed(headerTemplate, '<span class=date></span>'),
        footerTemplate: dressed(footerTemplate, '<span class=pageNumber></span>/<span class=totalPages></span>'),
        ...{ scale: given.scale, printBackground: !given.noBackground, pageRanges },
      },
      context.secrets.patternsFor,
    );
    if (isNameless) blankTitle(file);
    const path = await context.files.save(file, 'page.pdf', place);
    return { exit: 0, lines: [`saved ${path}, ${file.length} bytes`], data: { path, bytes: file.length } };
  },
});

/** Chrome puts the page's title and address into the margins, and one of them into the file's properties. */
async function hasSecretName(page: Page, secrets: Secrets): Promise<boolean> {
  const { url } = page.tab.navigation;
  const about = await page
    .top()
    .then(({ engine }) => engine.about())
    .catch((error) => (hasCode(error, 'failed') ? undefined : Promise.reject(error)));
  return [url, about?.title ?? ''].some((name) => secrets.redact(name) !== name);
}

function inchesOf(margin: string, paperWidth: number): number {
  const [, amount, unit = 'in'] = /^(\d+\.?\d*|\.\d+) ?(in|cm|mm|px)?$/.exec(margin.trim().toLowerCase()) ?? [];
  const inches = Number(amount) / (PER_INCH[unit] as number);
  if (2 * inches < paperWidth - 0.5) return inches;
  throw new SurefootError(
    'usage',
    `the margin ${quote(margin, 40)} ${amount ? 'leaves no room on the paper' : 'is not a length'}`,
    {
      next: 'A bare number is inches. Write it as 0.5, 10mm, 1cm or 40px.',
    },
  );
}

function checkedRanges(ranges: string): string {
  const isRange = (range: string) => {
    const [, from, to] = /^([1-9]\d{0,5})(?:-([1-9]\d{0,5})?)?$/.exec(range.replaceAll(' ', '')) ?? [];
    return Number(from) <= Number(to ?? from);
  };
  if (ranges.split(',').every(isRange)) return ranges;
  throw new SurefootError('usage', `${quote(ranges, 60)} is not a list of pages`, {
    next: 'Write it as 2, 1-3,5 or 4- for all from the fourth.',
  });
}

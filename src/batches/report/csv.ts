import { csvCell } from '../../text/csv.ts';
import type { Reported, Row } from '../../workflows/rows.ts';
import { REPORT_COLUMNS, readingsOf } from './columns.ts';
import { withReadColumns } from './read.ts';
import type { Report } from './report.ts';

/** Without it, Excel reads UTF-8 as the local code page. */
const BOM = '\ufeff';

const lookupOf = ({ onSite }: Reported) => (onSite === undefined ? '' : onSite ? 'on the site' : 'not on the site');

export function reportCsv(report: Report): string {
  const { header, rows, origin } = withReadColumns(report);
  // A spreadsheet that splits at semicolons takes 1.5 for the first of May, and 1.234 for 1234.
  const cellOf = ({ cells, decimals }: Row, at: number) =>
    (origin.delimiter === ';' && decimals?.includes(at) ? cells[at]?.replace('.', ',') : cells[at]) ?? '';
  const { status, line, lookup, evidence, time, readings } = REPORT_COLUMNS;
  const records = rows.map((reported) => [
    reported.status,
    ...header.map((_, at) => cellOf(reported.row, at)),
    String(reported.row.line),
    lookupOf(reported),
    reported.evidence.join(' | '),
    reported.time ?? '',
    readingsOf(reported.row),
  ]);
  const lines = [[status, ...header, line, lookup, evidence, time, readings], ...records];
  return BOM + lines.map((cells) => `${cells.map(csvCell).join(origin.delimiter)}\r\n`).join('');
}

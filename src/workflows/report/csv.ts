import { csvCell } from '../../contracts/csv.ts';
import { REPORT_COLUMNS, readingsOf } from './columns.ts';
import { lookupOf, type Report } from './report.ts';

/** Without it, Excel reads UTF-8 as the local code page. */
const BOM = '\ufeff';

export function reportCsv({ header, rows }: Report): string {
  const { status, line, lookup, evidence, time, readings } = REPORT_COLUMNS;
  const records = rows.map((reported) => [
    reported.status,
    ...header.map((_, at) => reported.row.cells[at] ?? ''),
    String(reported.row.line),
    lookupOf(reported),
    reported.evidence.join(' | '),
    reported.time ?? '',
    readingsOf(reported.row),
  ]);
  const lines = [[status, ...header, line, lookup, evidence, time, readings], ...records];
  return BOM + lines.map((cells) => `${cells.map(csvCell).join()}\r\n`).join('');
}

// What steps have read from the page, as columns of the report beside those of the input.
import type { Reported } from '../../workflows/rows.ts';
import { fold } from '../table/headers.ts';
import { isReportColumn } from './columns.ts';
import type { Report } from './report.ts';

/** The same report, with the values that were read among its cells. */
export function withReadColumns(report: Report): Report {
  const names = new Set(report.rows.flatMap(({ read = {} }) => Object.keys(read)));
  if (names.size === 0) return report;
  const header = [...report.header];
  const positions = new Map<string, number>();
  for (const name of names) positions.set(name, earlierColumn(report, name) ?? header.push(freeName(header, name)) - 1);

  const rows = report.rows.map((reported): Reported => {
    const cells = header.map((_, at) => reported.row.cells[at] ?? '');
    for (const [name, value] of Object.entries(reported.read ?? {})) cells[positions.get(name) as number] = value;
    return { ...reported, row: { ...reported.row, cells } };
  });
  return { ...report, header, rows };
}

/** A report that is run again has the column already, and it is empty in the rows that were not done. */
function earlierColumn({ header, rows, origin }: Report, name: string): number | undefined {
  if (!origin.isReport) return undefined;
  const renamed = header.indexOf(`${name} (read)`);
  if (renamed >= 0) return renamed;
  const at = header.indexOf(name);
  const agrees = ({ row: { cells }, read }: Reported) => !cells[at] || !read?.[name] || cells[at] === read[name].trim();
  return at >= 0 && rows.every(agrees) ? at : undefined;
}

/** The reader must be able to tell the column from every other, whatever its case and punctuation. */
function freeName(header: string[], name: string): string {
  const taken = new Set(header.map(fold));
  let free = name;
  for (let tries = 1; taken.has(fold(free)) || isReportColumn(free); tries++)
    free = `${name} (read${tries > 1 ? ` ${tries}` : ''})`;
  return free;
}

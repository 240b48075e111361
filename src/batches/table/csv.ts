import { findHeader } from './headers.ts';
import { commonest, refusal, type Sheet, TOP_LINES } from './sheet.ts';
import { split } from './split.ts';
import type { TableRequest } from './wanted.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_CHARS = 100_000;

export function readCsv(whole: string, wanted: TableRequest): Sheet {
  const hint = /^"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])/i.exec(whole);
  const text = whole.slice(hint?.[0].length);
  const { delimiter, width } = bestDialect(text, hint?.[1] ? [hint[1]] : DELIMITERS, wanted);
  let reading = split(text, { delimiter, width });
  // Files that were typed by hand have bare quotes, as in 5" nail.
  if (reading.brokenAt) reading = split(text, { delimiter, width, lenient: true });
  if (reading.brokenAt)
    throw refusal(
      'table-open-quote',
      `line ${reading.brokenAt} has a quote that is not closed where its cell ends`,
      'Close it. A quote inside a quoted cell is written twice.',
      { about: { line: reading.brokenAt } },
    );
  return { format: 'csv', lines: reading.lines, delimiter, notes: [] };
}

/** The delimiter that shows the wanted columns, and then the one that gives the most even table. */
function bestDialect(text: string, delimiters: string[], wanted: TableRequest) {
  const sample = text.slice(0, SAMPLE_CHARS);
  const dialects = delimiters.map((delimiter) => {
    const { lines } = split(sample, { delimiter, width: 1, lenient: true, sample: 4 * TOP_LINES });
    const { at, matches } = findHeader(lines, wanted);
    const columns = lines[at]?.cells.length ?? 0;
    const even = lines.filter(({ cells }) => cells.length === columns).length;
    const width = commonest(lines.map(({ cells }) => cells.length));
    return { delimiter, width, merits: [matches, Number(columns > 1), even, columns] };
  });
  return dialects.reduce((best, next) => {
    const lead = next.merits.map((merit, rank) => merit - (best.merits[rank] ?? 0)).find(Boolean) ?? 0;
    return lead > 0 ? next : best;
  });
}

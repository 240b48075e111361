// Totals and footnotes, which stand in a table and are not its rows.

import { says, saysOnly } from '../../lexicon/match.ts';
import { quote } from '../../text/text.ts';
import { readNumber } from '../../values/cell-numbers.ts';
import type { Note } from './findings.ts';
import { filled, linesNamed, numbersOf, refusal, type SheetLine, TOP_LINES } from './sheet.ts';
import { DECIMAL_MARKS } from './wanted.ts';

const isTotal = (label: string) => saysOnly(label.replace(/ \(.*\)/, ''), 'total');
const isSubtotal = (label: string) => says(label, 'subtotal');
const isRemark = (text: string) => /^([*†©]|# )/.test(text) || says(text, 'footnote');

export function withoutFooter(lines: SheetLine[], head: SheetLine, notes: Note[]): SheetLine[] {
  const isWide = filled(head).length > 1;
  const subtotals = new Set(lines.filter((line) => isWide && isLabelled(line, isSubtotal)));
  const body = lines.filter((line) => !subtotals.has(line));
  if (subtotals.size > 0)
    notes.push({
      kind: 'totals',
      lines: numbersOf([...subtotals]),
      text: `left out the subtotals on ${linesNamed([...subtotals])}`,
    });

  const footer: Note[] = [];
  while (body.length > 1 && footer.length < TOP_LINES) {
    const last = body.pop() as SheetLine;
    const what = isWide && isTotals(last, body) ? 'totals' : isNote(last, body, isWide) ? 'a footnote' : undefined;
    if (!what) {
      body.push(last);
      break;
    }
    footer.unshift({
      kind: what === 'totals' ? what : 'footnote',
      lines: [last.number],
      text: `left out line ${last.number} (${quote(filled(last).join(' '), 50)}) as ${what}`,
    });
  }
  const count = footer.splice(5).length;
  notes.push(...footer);
  if (count > 0) notes.push({ kind: 'more-below', count, text: `left out ${count} more lines below` });
  return body;
}

const isFigure = (cell: string) => cell.startsWith('=') || readNumber(cell) !== undefined;

function isLabelled({ cells }: SheetLine, isLabel: (text: string) => boolean): boolean {
  const at = cells.findIndex(Boolean);
  return isLabel(cells[at] ?? '') && cells.every((cell, column) => column === at || !cell || isFigure(cell));
}

function isTotals(line: SheetLine, above: SheetLine[]): boolean {
  const lacksWords = above.at(-1)?.cells.some((cell, column) => cell && !line.cells[column] && !isFigure(cell));
  // Under a filter, a spreadsheet adds up only the rows that show.
  const shown = above.filter(({ hidden }) => !hidden);
  const addsUp = (cell: string, column: number) =>
    (shown.length < above.length ? [above, shown] : [above]).some((rows) =>
      isSum(
        cell,
        rows.map(({ cells }) => cells[column] ?? ''),
      ),
    );
  if (!isLabelled(line, isTotal)) {
    const isOnlyFigures = (row: SheetLine) => filled(row).every(isFigure);
    if (line.cells[0] || !lacksWords || above.length < 2 || !isOnlyFigures(line) || above.some(isOnlyFigures))
      return false;
    return line.cells.every((cell, column) => !cell || cell.startsWith('=') || addsUp(cell, column));
  }
  if (lacksWords || line.kinds?.includes('uncalculated') || line.cells.some(addsUp)) return true;
  throw refusal(
    'table-totals',
    `line ${line.number} (${quote(filled(line).join(' '), 50)}) looks like totals, but does not add up`,
    'Delete it, or if it is a row, move it up.',
    { about: { line: line.number } },
  );
}

function isSum(total: string, cells: string[]): boolean {
  const stated = readNumber(total)?.readings;
  if (!stated) return false;
  const parts = cells.map((cell) => readNumber(cell)?.readings);
  return DECIMAL_MARKS.some((mark) => {
    const sum = parts.reduce((sum, part) => sum + Number(part?.[mark] ?? 0), 0);
    return sum !== 0 && Math.abs(sum - Number(stated[mark])) < 0.0101;
  });
}

/** One cell, which begins as notes do, or is a sentence in a table whose rows have several. */
function isNote(line: SheetLine, above: SheetLine[], isWide: boolean): boolean {
  const [text = '', ...others] = filled(line);
  const isApart = line.number > (above.at(-1)?.number ?? 0) + 1;
  if (others.length > 0) return isApart && line.cells.length < (above[0]?.cells.length ?? 0) && isRemark(text);
  if (isRemark(text)) return isWide || isApart;
  const lastFull = above.findLastIndex((row) => filled(row).length > 1);
  const isOdd = lastFull >= 0 && above.slice(0, lastFull).every((row) => filled(row).length > 1);
  // Names are long too, but have few words in lower case.
  const smallWords = text.match(/ \p{Ll}/gu)?.length ?? 0;
  return isWide && isOdd && smallWords >= (isApart ? 2 : 4);
}

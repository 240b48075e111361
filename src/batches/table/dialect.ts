// How the spreadsheet that a file came from writes CSV, so that it can open the report.
import type { Origin } from '../../workflows/rows.ts';
import type { Sheet } from './sheet.ts';
import type { TableRequest } from './wanted.ts';

/** A spreadsheet splits a .csv at a semicolon where the decimal mark is a comma, and elsewhere at a comma. */
export function reportDelimiter(
  { delimiter }: Sheet,
  header: string[],
  { decimal }: TableRequest,
): Origin['delimiter'] {
  if (header.length > 1 && (delimiter === ',' || delimiter === ';')) return delimiter;
  // Where the file does not tell, the spreadsheet is taken to follow the region of this computer.
  const hasDecimalComma = decimal ? decimal === 'comma' : (0.5).toLocaleString().includes(',');
  return hasDecimalComma ? ';' : ',';
}

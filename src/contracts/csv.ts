/** A sign before an amount, as in -5, +1.5% or -$1,200.50, makes no formula. */
const AMOUNT = /^[+-](\p{Sc}? ?[\d.,]+(e[+-]?\d+)? ?[%\p{Sc}]?)?$/iu;

export function csvCell(value: string): string {
  const text = /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(value) && !AMOUNT.test(value) ? `'${value}` : value;
  // Spreadsheets in many countries split at a semicolon too.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Apostrophes before it count too, so that the one we add can be told from those that were there. */
const FORMULA = /^'*(\s*[=+\-@＝＋－＠]|[\t\r])/;
/** A sign before an amount, as in -5, +1.5% or -$1,200.50, makes no formula. */
const AMOUNT = /^[+-](\p{Sc}? ?[\d.,]+(e[+-]?\d+)? ?[%\p{Sc}]?)?$/iu;

export function csvCell(value: string): string {
  const text = FORMULA.test(value) && !AMOUNT.test(value) ? `'${value}` : value;
  // Spreadsheets in many countries split at a semicolon too.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Takes back the apostrophe with which `csvCell` keeps a text from being a formula. */
export function unguardCell(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}

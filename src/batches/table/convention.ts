// 03/04/2031 and 1,234 each have two meanings. The other cells of the column tell which, or else the user must.
import { type Advice, advise, flag, joined } from '../../contracts/advice.ts';
import { quote } from '../../text/text.ts';
import { type Column, cellOf, complain } from './column.ts';
import type { OpenCell } from './findings.ts';
import type { BodyLine } from './layout.ts';

/** A cell's value under each convention that gives it one. */
export type Readings = Partial<Record<string, string | undefined>>;

export interface Conventions {
  /** Its name, without the dashes. */
  flag: string;
  /** What each is called in a note, by the flag's value. */
  names: Record<string, string>;
  given: string | undefined;
  /** The default, which applies unless a cell contradicts it. */
  usual?: string | undefined;
}

export function settle(
  column: Column,
  cells: Map<BodyLine, Readings>,
  conventions: Conventions,
): Map<BodyLine, string> {
  const { names, given, usual } = conventions;
  const values = new Map<BodyLine, string>();
  const open: [BodyLine, Readings][] = [];
  let possible = given ? [given] : Object.keys(names);
  const choice = (operand?: string) => flag(conventions.flag, operand);
  let reason: Advice = given ? [choice(given)] : '';
  /** The conventions under which a report's untouched cells mean what they did. */
  let reported = possible;

  for (const [line, readings] of cells) {
    const earlier = line.earlier?.get(column.name);
    if (earlier !== undefined && Object.values(readings).includes(earlier) && (!given || !readings[given])) {
      values.set(line, earlier);
      reported = reported.filter((name) => readings[name] === earlier);
      continue;
    }
    const fitting = possible.filter((name) => readings[name] !== undefined);
    if (fitting.length === 0) {
      complain(
        column,
        line,
        'written-otherwise',
        advise`is written another way than ${reason}`,
        'Write the whole column in one way.',
      );
      continue;
    }
    if (fitting.length < possible.length) reason = `${quote(cellOf(column, line), 40)} on line ${line.number}`;
    possible = fitting;
    open.push([line, readings]);
  }

  // A report's delimiter says nothing of its numbers.
  const isReport = column.body[0]?.earlier !== undefined;
  const preferred = possible.filter((name) => (isReport ? reported.includes(name) : name === usual));
  if (preferred.length > 0) possible = preferred;
  let mattered = false;
  for (const [line, readings] of open) {
    const meanings = new Map(possible.map((name) => [readings[name] as string, name]));
    if (meanings.size > 1) {
      const choices = [...meanings].map(([value, name]) => advise`${value} (${choice(name)})`);
      const flaw: OpenCell = { kind: 'two-meanings', readings: [...meanings].map(([value, name]) => [name, value]) };
      complain(column, line, flaw, advise`could be ${joined(choices, ' or ')}`, advise`Say which with ${choice()}.`);
      break;
    }
    values.set(line, readings[possible[0] as string] as string);
    mattered ||= new Set(Object.values(readings).filter(Boolean)).size > 1;
  }
  if (mattered && !given && possible.length === 1)
    column.notes.push({
      kind: 'convention',
      column: column.header,
      convention: possible[0] as string,
      text: advise`${quote(column.header, 40)} is read ${names[possible[0] as string] as string}${reason ? advise`, like ${reason}` : advise`; ${choice()} changes that`}`,
    });
  return values;
}

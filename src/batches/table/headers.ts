// Which line is the header, and which of its cells each parameter means.
import { advise, flag } from '../../contracts/advice.ts';
import { nearest } from '../../text/nearest.ts';
import { capped, quote } from '../../text/text.ts';
import { commonest, filled, refusal, type SheetLine, TOP_LINES } from './sheet.ts';
import type { TableRequest } from './wanted.ts';

const MAX_HEADER_CHARS = 200;
const UNIT =
  /(\([^()]*\)|\[[^[\]]*\]|([ _]in)?[ _]?[%\p{Sc}]|([ _]in)?[ _](kg|g|lbs?|km|m|cm|mm|ml|h|min|usd|eur|gbp|chf|jpy))[\s*:]*$/iu;

/** The same for "First name", "first_name" and "FIRST-NAME *". */
export const fold = (text: string) =>
  text
    .slice(0, MAX_HEADER_CHARS)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}\p{Sc}%#]/gu, '') || text;

const withoutUnit = (text: string) => fold(text.slice(0, MAX_HEADER_CHARS).replace(/^# /, '').replace(UNIT, ''));

interface WantedColumn {
  /** The parameter, or nothing for a key that is not one. */
  parameter?: string;
  /** The headers that would do, best first. */
  names: string[];
  /** The user typed it as a header, so its exact spelling counts. */
  typed: boolean;
}

const givenColumn = ({ columns = {} }: TableRequest, name: string) =>
  Object.hasOwn(columns, name) ? columns[name] : undefined;

const keyParameter = ({ parameters, key }: TableRequest) =>
  Object.keys(parameters).find((name) => key !== undefined && fold(name) === fold(key));

function soughtBy(wanted: TableRequest): WantedColumn[] {
  const sought = Object.entries(wanted.parameters).map(([parameter, { columns = [] }]): WantedColumn => {
    const given = givenColumn(wanted, parameter);
    return { parameter, names: given === undefined ? [parameter, ...columns] : [given], typed: given !== undefined };
  });
  return wanted.key === undefined || keyParameter(wanted) ? sought : [...sought, { names: [wanted.key], typed: true }];
}

/** Gives the positions of the cells that fit best. More than one is an ambiguity. */
function matcher(cells: string[]): (sought: WantedColumn) => number[] {
  const [folded, bare] = [cells.map(fold), cells.map(withoutUnit)];
  const where = (texts: string[], name: string) => texts.flatMap((text, at) => (text && text === name ? [at] : []));
  return ({ names, typed }) =>
    [
      ...(typed ? names.map((name) => where(cells, name)) : []),
      ...[folded, bare].flatMap((texts) => names.map((name) => where(texts, fold(name)))),
    ].find((positions) => positions.length > 0) ?? [];
}

/** The line that names most of the wanted columns. Among equals, the first that is as full as a row. */
export function findHeader(lines: SheetLine[], wanted: TableRequest): { at: number; matches: number } {
  const top = lines.slice(0, TOP_LINES);
  const sought = soughtBy(wanted);
  const scores = top.map(({ cells }) => sought.map(matcher(cells)).filter((positions) => positions.length > 0).length);
  const matches = Math.max(0, ...scores);
  const usual = commonest(top.slice(top.length / 2).map((line) => filled(line).length));
  const at = top.findIndex(
    (line, index) => scores[index] === matches && filled(line).length >= Math.min(usual, matches + 2),
  );
  return { at: at >= 0 ? at : Math.max(0, scores.indexOf(matches)), matches };
}

/** The header of each parameter that has exactly one. */
export function settledColumns(header: string[], wanted: TableRequest): Record<string, string> {
  const match = matcher(header);
  const settled = soughtBy(wanted).flatMap((sought) => {
    const [at, rival] = match(sought);
    return sought.parameter && at !== undefined && rival === undefined ? [[sought.parameter, header[at]]] : [];
  });
  return Object.fromEntries(settled);
}

export interface Positions {
  parameters: Map<string, number>;
  key: number | undefined;
}

export function matchColumns(header: string[], wanted: TableRequest): Positions {
  const stray = Object.keys(wanted.columns ?? {}).find((name) => !Object.hasOwn(wanted.parameters, name));
  if (stray !== undefined)
    throw refusal(
      'table-columns',
      advise`${flag('column')} names ${quote(stray, 60)}, which is not a parameter`,
      `Give one of these: ${capped(Object.keys(wanted.parameters), 30).join(', ')}.`,
    );
  const match = matcher(header);
  const found = soughtBy(wanted).map((sought) => ({ ...sought, positions: match(sought) }));
  const unsettled = found.filter(({ positions }) => positions.length !== 1);
  if (unsettled.length > 0) {
    const free = header.filter((text, at) => text && !found.some(({ positions }) => positions.includes(at)));
    throw unsettledColumns(unsettled, header, free);
  }
  const positionOf = (name: string | undefined) => found.find(({ parameter }) => parameter === name)?.positions[0];
  return {
    parameters: new Map(Object.keys(wanted.parameters).map((name) => [name, positionOf(name) as number])),
    key: wanted.key === undefined ? undefined : positionOf(keyParameter(wanted)),
  };
}

function unsettledColumns(unsettled: (WantedColumn & { positions: number[] })[], header: string[], free: string[]) {
  const quoted = (texts: string[], max: number) =>
    capped(
      texts.map((text) => quote(text, 40)),
      max,
    ).join(', ');
  const nameOf = ({ parameter, names: [name = ''] }: WantedColumn) =>
    `${parameter ? '' : 'the key '}${quote(name, 60)}`;
  const details = unsettled.flatMap(({ positions, ...sought }) => {
    if (positions.length > 0)
      return `${nameOf(sought)} could be ${positions
        .slice(0, 4)
        .map((at) => `${quote(header[at] ?? '', 40)} (column ${at + 1})`)
        .join(' or ')}`;
    const near = [...new Set(sought.names.flatMap((name) => nearest(fold(name), free, fold, 1)))];
    return near.length > 0 ? `the nearest to ${nameOf(sought)} is ${quoted(near, 1)}` : [];
  });
  const missing = unsettled.filter(({ positions }) => positions.length === 0);
  const parameter = unsettled.find((sought) => sought.parameter)?.parameter;
  return refusal(
    parameter ? 'table-columns' : 'table-key-column',
    `it has ${missing.length > 0 ? 'no column' : 'several columns'} for ${capped((missing.length > 0 ? missing : unsettled).map(nameOf), 8).join(', ')}`,
    advise`Rename a column, or choose one with ${parameter ? flag('column', `${parameter}=HEADER`) : flag('key', 'HEADER')}.`,
    {
      details: [`its headers are ${quoted(header.filter(Boolean), 30)}`, ...details],
      about: { column: unsettled[0]?.names[0] ?? '' },
    },
  );
}

// Finds the sheet of a workbook that has the wanted columns.
import { advise, flag } from '../../../contracts/advice.ts';
import { quote } from '../../../text/text.ts';
import type { Note } from '../findings.ts';
import { findHeader, fold } from '../headers.ts';
import { checkCells, refusal, type Sheet, type SheetLine, TOP_LINES } from '../sheet.ts';
import type { TableRequest } from '../wanted.ts';
import { damaged, type PartReader, readParts } from './archive.ts';
import { type Book, RichText, Worksheet } from './worksheet.ts';
import { builtInFormat, numberWriter } from './writer.ts';

export const SAVE_AS_XLSX = 'Open it, and save or export it as .xlsx or as CSV UTF-8.';

const OTHER_ARCHIVES: [part: RegExp, what: string][] = [
  [/^content\.xml$/, 'an OpenDocument file'],
  [/\.iwa$|^index\.zip$/, 'a Numbers file'],
  [/^xl\/workbook\.bin$/, 'a binary .xlsb workbook'],
];

interface Tab {
  name: string;
  path: string;
  hidden: boolean;
}

export function readWorkbook(bytes: Uint8Array, wanted: TableRequest): Sheet {
  const { book, tabs } = readBook(bytes);
  const read = (some: Tab[], maxLines?: number): SheetLine[][] => {
    const sheets = new Map(some.map(({ path }) => [path, new Worksheet(book, maxLines)]));
    readParts(bytes, (path) => sheets.get(path));
    return some.map(({ path }) => sheets.get(path)?.lines ?? []);
  };
  const tab = wanted.sheet === undefined ? bestTab(tabs, read, wanted) : namedTab(tabs, wanted.sheet);
  const notes: Note[] =
    tabs.length > 1
      ? [{ kind: 'sheet', name: tab.name, text: `read the sheet ${quote(tab.name, 60)}, of ${tabs.length}` }]
      : [];
  return { format: 'xlsx', lines: read([tab])[0] ?? [], notes };
}

export const sheetNamesIn = (bytes: Uint8Array) => readBook(bytes).tabs.map(({ name }) => name);

const namesOf = (tabs: Tab[]) => tabs.map(({ name }) => quote(name, 60));

function namedTab(tabs: Tab[], given: string): Tab {
  const tab = tabs.find(({ name }) => name === given) ?? tabs.find(({ name }) => fold(name) === fold(given));
  if (tab) return tab;
  throw refusal(
    'table-sheet',
    `it has no sheet ${quote(given, 60)}, only these`,
    advise`Give one of them to ${flag('sheet')}.`,
    { details: namesOf(tabs) },
  );
}

function bestTab(tabs: Tab[], read: (tabs: Tab[], maxLines: number) => SheetLine[][], wanted: TableRequest): Tab {
  const shown = tabs.filter(({ hidden }) => !hidden);
  // A sheet with rows goes before a blank form that has the same header.
  const scores = (shown.length > 1 ? read(shown, TOP_LINES + 1) : [[]]).map((lines) => {
    const { at, matches } = findHeader(lines, wanted);
    return 2 * matches + Number(lines.length > at + 1);
  });
  const top = scores.reduce((a, b) => Math.max(a, b));
  const best = shown.filter((_, index) => scores[index] === top);
  if (best.length === 1) return best[0] as Tab;
  throw refusal(
    'table-sheet',
    top > 1 ? 'several sheets have the columns' : 'no sheet has the columns',
    advise`Choose one with ${flag('sheet', 'NAME')}.`,
    { details: namesOf(top > 1 ? best : tabs) },
  );
}

function readBook(bytes: Uint8Array): { book: Book; tabs: Tab[] } {
  const listed: Record<string, string>[] = [];
  const targets = new Map<string | undefined, string>();
  const codes = new Map<number, string>();
  const styles: number[] = [];
  const strings: string[] = [];
  const rich = new RichText();
  let from1904 = false;
  let awaitsCalculation = false;
  let inCellStyles = false;
  let other = 'a zip archive without a workbook';

  const readers: Record<string, PartReader> = {
    'xl/workbook.xml': {
      open(name, attributes) {
        if (name === 'sheet') listed.push(attributes);
        if (name === 'workbookPr') from1904 ||= /^(1|true)$/.test(attributes.date1904 ?? '');
        if (name === 'calcPr') awaitsCalculation = /^(1|true)$/.test(attributes.fullCalcOnLoad ?? '');
      },
    },
    'xl/_rels/workbook.xml.rels': {
      open: (_, { Id, Target = '' }) => targets.set(Id, Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`),
    },
    'xl/styles.xml': {
      open(name, { numFmtId = '0', formatCode = '' }) {
        // Conditional formats come after the styles, and reuse their ids.
        if (name === 'numFmt' && styles.length === 0) codes.set(Number(numFmtId), formatCode);
        if (name === 'xf' && inCellStyles) styles.push(Number(numFmtId));
        inCellStyles ||= name === 'cellXfs';
      },
      close(name) {
        inCellStyles &&= name !== 'cellXfs';
      },
    },
    'xl/sharedstrings.xml': {
      open: (name) => rich.open(name),
      close(name, text) {
        rich.close(name, text);
        if (name === 'si') checkCells(strings.push(rich.take()));
      },
    },
  };
  readParts(bytes, (path) => {
    other = OTHER_ARCHIVES.find(([part]) => part.test(path))?.[1] ?? other;
    return Object.hasOwn(readers, path) ? readers[path] : undefined;
  });
  if (listed.length === 0) throw refusal('table-format', `it is ${other}`, SAVE_AS_XLSX);

  const tabs = listed.map((attributes) => {
    const path = targets.get(Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1]);
    if (!path) throw damaged();
    return { name: attributes.name ?? '', path: path.toLowerCase(), hidden: /hidden/i.test(attributes.state ?? '') };
  });
  const writers = new Map(
    [...new Set([0, ...styles])].map((id) => [id, numberWriter(codes.get(id) ?? builtInFormat(id), from1904)]),
  );
  return { book: { strings, awaitsCalculation, writerOf: (style) => writers.get(styles[style] ?? 0) }, tabs };
}

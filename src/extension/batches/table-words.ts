// What the table's reader found, in the panel's words.
import type { CellFlaw, TableNote, TableProblem } from '../../batches/table/findings.ts';
import type { ByKind } from '../../batches/words/kinds.ts';
import { plural, shorten } from '../../text/text.ts';
import { defineWords } from '../words.ts';

const MAX_LINES = 5;
const MAX_CELL_CHARS = 60;

const quoted = (text: string) => `“${shorten(text, MAX_CELL_CHARS)}”`;

/** A dictionary's entries for the flaws of a cell, each of which completes the cell's place. */
function ofCells(place: (at: Extract<TableProblem, { cell: string }>) => string, flaws: Record<CellFlaw, string>) {
  const entries = Object.entries(flaws).map(([kind, flaw]) => [
    kind,
    (at: Parameters<typeof place>[0]) => place(at) + flaw,
  ]);
  return Object.fromEntries(entries) as Record<CellFlaw, typeof place>;
}

const EN_CONVENTIONS: Record<string, string> = {
  dmy: 'Day first',
  mdy: 'Month first',
  ymd: 'Year first',
  point: 'Decimal point',
  comma: 'Decimal comma',
  'windows-1252': 'Western (Windows-1252)',
  'windows-1250': 'Central European (Windows-1250)',
  'windows-1251': 'Cyrillic (Windows-1251)',
  'windows-1253': 'Greek (Windows-1253)',
  'windows-1254': 'Turkish (Windows-1254)',
  'windows-1255': 'Hebrew (Windows-1255)',
  'windows-1256': 'Arabic (Windows-1256)',
  'windows-1257': 'Baltic (Windows-1257)',
  'windows-1258': 'Vietnamese (Windows-1258)',
  'windows-874': 'Thai (Windows-874)',
  gbk: 'Simplified Chinese (GBK)',
  big5: 'Traditional Chinese (Big5)',
  shift_jis: 'Japanese (Shift-JIS)',
  'euc-kr': 'Korean (EUC-KR)',
  macintosh: 'Western (Mac Roman)',
  ibm866: 'Cyrillic (DOS 866)',
};

const ZH_CONVENTIONS: Record<string, string> = {
  dmy: '日/月/年',
  mdy: '月/日/年',
  ymd: '年/月/日',
  point: '句点作小数点',
  comma: '逗号作小数点',
  'windows-1252': '西欧（Windows-1252）',
  'windows-1250': '中欧（Windows-1250）',
  'windows-1251': '西里尔文（Windows-1251）',
  'windows-1253': '希腊文（Windows-1253）',
  'windows-1254': '土耳其文（Windows-1254）',
  'windows-1255': '希伯来文（Windows-1255）',
  'windows-1256': '阿拉伯文（Windows-1256）',
  'windows-1257': '波罗的海文（Windows-1257）',
  'windows-1258': '越南文（Windows-1258）',
  'windows-874': '泰文（Windows-874）',
  gbk: '简体中文（GBK）',
  big5: '繁体中文（Big5）',
  shift_jis: '日文（Shift-JIS）',
  'euc-kr': '韩文（EUC-KR）',
  macintosh: '西欧（Mac Roman）',
  ibm866: '西里尔文（DOS 866）',
};

const en = {
  lines: (lines: number[]) =>
    `${lines.length === 1 ? 'line' : 'lines'} ${lines.slice(0, MAX_LINES).join(', ')}${lines.length > MAX_LINES ? ` and ${lines.length - MAX_LINES} more` : ''}`,
  place: ({ line, column, cell }: Extract<TableProblem, { cell: string }>) =>
    `Line ${line}, column ${quoted(column)}: ${quoted(cell)} `,
  readings: (readings: [string, string][]) =>
    readings.map(([name, value]) => `${value} (${EN_CONVENTIONS[name]})`).join(' or '),
};

const zh: typeof en = {
  lines: (lines) =>
    `第 ${lines.slice(0, MAX_LINES).join('、')} 行${lines.length > MAX_LINES ? `等 ${lines.length} 行` : ''}`,
  place: ({ line, column, cell }) => `第 ${line} 行${quoted(column)}列的${quoted(cell)}`,
  readings: (readings) => readings.map(([name, value]) => `${value}（${ZH_CONVENTIONS[name]}）`).join('或 '),
};

interface TableWords {
  /** The names of date orders, decimal marks and encodings. */
  conventions: Record<string, string>;
  question: [what: string, next: string];
  more(count: number): string;
  problems: ByKind<TableProblem>;
  notes: ByKind<TableNote>;
}

export const useTableWords = defineWords<TableWords>(
  {
    conventions: EN_CONVENTIONS,
    question: ['How is this meant?', 'Choose below how dates or numbers are written in this file.'],
    more: (count) => `And ${count} more.`,
    problems: {
      ...ofCells(en.place, {
        'is-list': 'is a list, and one value is needed.',
        uncalculated: 'is a formula with no result. Open the file in a spreadsheet, and save it again.',
        'spreadsheet-error': "is a spreadsheet's error.",
        'lost-digits': 'has lost digits in a spreadsheet. Enter it again, in a column that is formatted as text.',
        'lost-character': 'has a letter that cannot be read.',
        'not-yes-or-no': 'is neither yes nor no. Write yes or no, or leave it empty.',
        'not-number': 'is not a number.',
        'not-date': 'is not a date.',
        'not-time': 'has a time that does not exist.',
        'day-count': 'is a number. Format the column as dates, and save the file again.',
        'written-otherwise': 'is written another way than the rest of its column, or than is chosen below.',
        'nested-list': 'has an item that is neither a text nor a number.',
        'unclear-list': 'may be one item or several. Separate the items in the same way in the whole column.',
      }),
      'two-meanings': (cell) => `${en.place(cell)}could be ${en.readings(cell.readings)}.`,
      'short-year': (cell) => `${en.place(cell)}has a two-digit year. It could be ${en.readings(cell.readings)}.`,
      ragged: ({ line }) =>
        `Line ${line} has more cells than there are headers. Save the file again from a spreadsheet.`,
      'key-empty': ({ column, lines }) => `The key column ${quoted(column)} is empty on ${en.lines(lines)}.`,
      'key-twice': ({ column, key, lines }) =>
        `The key column ${quoted(column)} has ${quoted(key)} on ${en.lines(lines)}. Each row needs its own.`,
      'reads-as': ({ encoding, line, words }) => `${EN_CONVENTIONS[encoding]}: line ${line} reads ${quoted(words)}`,
    },
    notes: {
      title: ({ lines }) => `Left out, as a title above the headers: ${en.lines(lines)}.`,
      'header-again': ({ lines }) => `Left out, as part of the headers: ${en.lines(lines)}.`,
      totals: ({ lines }) => `Left out, as totals: ${en.lines(lines)}.`,
      footnote: ({ lines }) => `Left out, as a footnote: ${en.lines(lines)}.`,
      'more-below': ({ count }) => `Left out: ${plural(count, 'more line')} at the end.`,
      'short-lines': ({ lines }) => `The last cells of ${en.lines(lines)} are missing, and count as empty.`,
      'hidden-left-out': ({ lines }) => `Left out, as hidden or filtered: ${en.lines(lines)}.`,
      'hidden-included': ({ lines }) => `Included, although hidden or filtered: ${en.lines(lines)}.`,
      'empty-cells': ({ column, lines }) => `${quoted(column)} is empty on ${en.lines(lines)}.`,
      midnight: ({ column, lines }) => `${quoted(column)} has no time on ${en.lines(lines)}, and is read as midnight.`,
      century: ({ column }) => `In ${quoted(column)}, two-digit years run from 1950 to 2049.`,
      'without-times': ({ column }) => `${quoted(column)} is read without its times of day.`,
      'without-zones': ({ column }) =>
        `${quoted(column)} is read without its time zones. Each time stays as it is written.`,
      'without-unit': ({ column, unit }) => `${quoted(column)} is read without its ${quoted(unit)}.`,
      convention: ({ column, convention }) => `${quoted(column)} is read as: ${EN_CONVENTIONS[convention]}.`,
      list: ({ column, separator }) =>
        `${quoted(column)} is read as a list, with ${separator === '\n' ? 'line breaks' : quoted(separator)} between its items.`,
      encoding: ({ encoding, line, words }) =>
        `Read as ${EN_CONVENTIONS[encoding]}. Check that line ${line} should read ${quoted(words)}.`,
      sheet: ({ name }) => `The rows come from the sheet ${quoted(name)}.`,
      'is-report': "This is a batch's report, so the columns that Surefoot added are left out.",
    },
  },
  {
    conventions: ZH_CONVENTIONS,
    question: ['这里应该怎么理解？', '请在下面选择这个文件中日期或数字的写法。'],
    more: (count) => `还有 ${count} 处。`,
    problems: {
      ...ofCells(zh.place, {
        'is-list': '是一个列表，而这里只要一个值。',
        uncalculated: '是还没有算出结果的公式。请用表格软件打开文件后重新保存。',
        'spreadsheet-error': '是表格软件的错误值。',
        'lost-digits': '在表格软件里丢了数位。请把这一列设为文本格式后重新输入。',
        'lost-character': '里有读不出来的字。',
        'not-yes-or-no': '既不是“是”也不是“否”。请填“是”或“否”，或者留空。',
        'not-number': '不是数字。',
        'not-date': '不是日期。',
        'not-time': '里的时间不存在。',
        'day-count': '是一个数字。请把这一列设为日期格式后重新保存。',
        'written-otherwise': '与同列其他单元格或下面所选的写法不一致。',
        'nested-list': '里有一项既不是文字也不是数字。',
        'unclear-list': '可能是一项，也可能是多项。请在整列中使用同一种分隔符。',
      }),
      'two-meanings': (cell) => `${zh.place(cell)}可能是 ${zh.readings(cell.readings)}。`,
      'short-year': (cell) => `${zh.place(cell)}的年份只有两位，可能是 ${zh.readings(cell.readings)}。`,
      ragged: ({ line }) => `第 ${line} 行的单元格比标题多。请用表格软件重新保存这个文件。`,
      'key-empty': ({ column, lines }) => `标识列${quoted(column)}在${zh.lines(lines)}是空的。`,
      'key-twice': ({ column, key, lines }) =>
        `标识列${quoted(column)}在${zh.lines(lines)}都是${quoted(key)}。每一行都要有不同的值。`,
      'reads-as': ({ encoding, line, words }) => `${ZH_CONVENTIONS[encoding]}：第 ${line} 行读作${quoted(words)}`,
    },
    notes: {
      title: ({ lines }) => `${zh.lines(lines)}在标题行之上，已略过。`,
      'header-again': ({ lines }) => `${zh.lines(lines)}属于标题，已略过。`,
      totals: ({ lines }) => `${zh.lines(lines)}是合计，已略过。`,
      footnote: ({ lines }) => `${zh.lines(lines)}是备注，已略过。`,
      'more-below': ({ count }) => `末尾还有 ${count} 行也已略过。`,
      'short-lines': ({ lines }) => `${zh.lines(lines)}缺少最后几个单元格，按空值处理。`,
      'hidden-left-out': ({ lines }) => `${zh.lines(lines)}被隐藏或筛选掉了，已略过。`,
      'hidden-included': ({ lines }) => `${zh.lines(lines)}虽被隐藏或筛选掉，仍包含在内。`,
      'empty-cells': ({ column, lines }) => `${quoted(column)}在${zh.lines(lines)}是空的。`,
      midnight: ({ column, lines }) => `${quoted(column)}在${zh.lines(lines)}没有时间，按零点处理。`,
      century: ({ column }) => `${quoted(column)}中的两位年份按 1950 至 2049 年理解。`,
      'without-times': ({ column }) => `${quoted(column)}只取日期，不取时间。`,
      'without-zones': ({ column }) => `${quoted(column)}不考虑时区，时间保持原样。`,
      'without-unit': ({ column, unit }) => `${quoted(column)}读取时去掉了${quoted(unit)}。`,
      convention: ({ column, convention }) => `${quoted(column)}按“${ZH_CONVENTIONS[convention]}”读取。`,
      list: ({ column, separator }) =>
        `${quoted(column)}按列表读取，各项以${separator === '\n' ? '换行' : quoted(separator)}分隔。`,
      encoding: ({ encoding, line, words }) =>
        `按${ZH_CONVENTIONS[encoding]}读取。请确认第 ${line} 行应为${quoted(words)}。`,
      sheet: ({ name }) => `数据来自工作表${quoted(name)}。`,
      'is-report': '这是一份批量任务报告，Surefoot 添加的列已略过。',
    },
  },
);

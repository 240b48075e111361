import type { BatchCause } from '../../contracts/causes/batches.ts';
import { inBoth } from '../language.ts';
import type { Explanations } from './explanation.ts';

export const BATCH_TROUBLES = inBoth<Explanations<BatchCause>>(
  {
    'table-format': [
      'Surefoot cannot read this kind of file.',
      'Save the table as .xlsx, without a password, or as CSV. Or copy its cells, and paste them here.',
    ],
    'table-empty': ['This file has no rows.', 'It needs a line of headers, and at least one row below that.'],
    'table-too-large': ['This file is too large.', 'Split it into smaller files.'],
    'table-too-wide': ['This file has too many columns.', 'Delete those that are not needed.'],
    'table-damaged': ['This workbook is damaged or incomplete.', 'Save or download it again.'],
    'table-json': ({ line }) => [
      `Line ${line} of this JSON file cannot be read as a row.`,
      'Give it one object for each row, or save the table as CSV.',
    ],
    'table-open-quote': ({ line }) => [
      `Line ${line} has a quotation mark that is never closed.`,
      'Close it, or save the file again from a spreadsheet.',
    ],
    'table-row-above-header': ({ line }) => [
      `Line ${line} looks like a row, but it is above the headers.`,
      'Move the headers above all rows. If it is a title, put an empty line under it.',
    ],
    'table-totals': ({ line }) => [
      `Line ${line} looks like totals, but does not add up.`,
      'Delete it. If it is a row, move it up.',
    ],
    'table-wrong-encoding': [
      'Some of the letters in this file cannot be read.',
      'Choose another encoding, or save the file as .xlsx or as CSV UTF-8.',
    ],
    'table-cells': [
      'Some cells cannot be understood, so no row of this file is sent.',
      'Correct them, and choose the file again.',
    ],
    'table-columns': [
      'Which column holds what?',
      'Choose a column for each value below. Surefoot remembers that for this workflow.',
    ],
    'table-key-column': ({ column }) => [
      `Rows are told apart by the column “${column}”, which this file must have exactly once.`,
      'Give the file that column. Or start a batch under a new name, which sends every row.',
    ],
    'table-sheet': ['Which sheet has the rows?', 'Choose it below.'],
    'table-encoding': ['Which of these reads right?', 'Choose that encoding below.'],
    'table-hidden': [
      'All the rows of this sheet are hidden or filtered out.',
      'Show some in the spreadsheet, or include the hidden rows below.',
    ],
    'row-key': ({ line }) => [
      `Line ${line} cannot be told from the other rows by its key column.`,
      'Give each row a value of its own there.',
    ],
    'row-cannot-run': ({ line }) => [
      `The workflow cannot run with the values on line ${line}, so no row is sent.`,
      'Check that row, and that the options have the secrets which the workflow needs.',
    ],
    'row-changed-elsewhere': [
      'This row has changed in another window, so nothing was decided.',
      'Open the batch again.',
    ],
    'batch-gone': ['This batch has been deleted.'],
    'batch-elsewhere': [
      'This batch is being run in another window, so nothing was sent or changed.',
      'Wait for it, or pause it there.',
    ],
    'batch-name-taken': ({ name, workflow }) => [
      `The batch “${name}” belongs to the workflow “${workflow}”.`,
      'Give this one another name.',
    ],
    'batch-key-fixed': [
      'The key column cannot change once a batch has run.',
      'A batch under a new name can have another, and sends every row.',
    ],
    'batch-lost-parameter': ({ name }) => [
      `The workflow no longer has “${name}”, by which this batch knows the rows that it has sent.`,
      'Put it back. Or start a batch under a new name, which sends every row.',
    ],
    'batch-later-format': ['This batch was made by a newer Surefoot.', 'Update the extension.'],
    'batch-erased': [
      'The record of what this batch has sent was erased while it ran.',
      'Check on the site which rows are there before you run the file again.',
    ],
    'batch-read-only': [
      'Read-only is on, so this batch sends nothing.',
      'Turn read-only off in the options to run it.',
    ],
  },
  {
    'table-format': ['Surefoot 读不了这种文件。', '请把表格另存为不带密码的 .xlsx 或 CSV，或复制单元格后粘贴到这里。'],
    'table-empty': ['这个文件里没有数据行。', '它需要一行标题，下面至少有一行数据。'],
    'table-too-large': ['这个文件太大了。', '请把它拆成几个小文件。'],
    'table-too-wide': ['这个文件的列太多了。', '请删除用不到的列。'],
    'table-damaged': ['这个工作簿已损坏或不完整。', '请重新保存或下载。'],
    'table-json': ({ line }) => [
      `这个 JSON 文件的第 ${line} 行无法读成一行数据。`,
      '请让每行数据对应一个对象，或把表格另存为 CSV。',
    ],
    'table-open-quote': ({ line }) => [`第 ${line} 行有一个引号没有闭合。`, '请补上引号，或用表格软件重新保存。'],
    'table-row-above-header': ({ line }) => [
      `第 ${line} 行像是数据，却在标题行的上面。`,
      '请把标题行移到所有数据之上。如果它是表名，请在它下面空一行。',
    ],
    'table-totals': ({ line }) => [`第 ${line} 行像是合计，但数字对不上。`, '请删除它。如果它是数据，请把它往上移。'],
    'table-wrong-encoding': ['这个文件里有些文字读不出来。', '请换一种编码，或把文件另存为 .xlsx 或 CSV UTF-8。'],
    'table-cells': ['有些单元格无法理解，所以这个文件一行也不会发送。', '请改正后重新选择文件。'],
    'table-columns': ['哪一列是什么内容？', '请在下面为每一项选择对应的列。Surefoot 会为这个工作流记住你的选择。'],
    'table-key-column': ({ column }) => [
      `各行靠“${column}”列来区分，这个文件必须有且只有一个这样的列。`,
      '请在文件中加上这一列。也可以换个名称新建批量任务，那样每一行都会发送。',
    ],
    'table-sheet': ['数据在哪个工作表里？', '请在下面选择。'],
    'table-encoding': ['下面哪一种读法是对的？', '请在下面选择对应的编码。'],
    'table-hidden': ['这个工作表的所有行都被隐藏或筛选掉了。', '请在表格软件中取消隐藏，或在下面选择包含隐藏的行。'],
    'row-key': ({ line }) => [`靠标识列无法把第 ${line} 行与其他行区分开。`, '请让每一行在该列都有不同的值。'],
    'row-cannot-run': ({ line }) => [
      `工作流无法使用第 ${line} 行的值运行，所以一行也不会发送。`,
      '请检查这一行，并确认选项中有工作流需要的机密。',
    ],
    'row-changed-elsewhere': ['这一行已在另一个窗口中发生变化，所以没有做任何决定。', '请重新打开这个批量任务。'],
    'batch-gone': ['这个批量任务已被删除。'],
    'batch-elsewhere': [
      '另一个窗口正在运行这个批量任务，所以没有发送或更改任何内容。',
      '请等它结束，或在那个窗口中暂停。',
    ],
    'batch-name-taken': ({ name, workflow }) => [`批量任务“${name}”属于工作流“${workflow}”。`, '请换一个名称。'],
    'batch-key-fixed': [
      '批量任务运行过之后，标识列就不能再改。',
      '换个名称新建批量任务可以另选标识列，但每一行都会发送。',
    ],
    'batch-lost-parameter': ({ name }) => [
      `工作流里已经没有“${name}”，而这个批量任务靠它辨认已发送的行。`,
      '请把它加回去。也可以换个名称新建批量任务，那样每一行都会发送。',
    ],
    'batch-later-format': ['这个批量任务是由更新版本的 Surefoot 创建的。', '请更新扩展程序。'],
    'batch-erased': [
      '这个批量任务的发送记录在运行期间被清除了。',
      '再次运行这个文件之前，请先到网站上确认哪些行已经存在。',
    ],
    'batch-read-only': ['只读已开启，所以这个批量任务不会发送任何内容。', '要运行它，请先在选项中关闭只读。'],
  },
);

import type { Flag } from '../tools/tool.ts';
import type { OwnCommand } from './command.ts';

const flag = (name: string, operand: string, help: string, repeats = false): Flag => ({
  name,
  operands: operand ? [operand] : [],
  help,
  repeats,
});

export const BATCH_COMMANDS = [
  {
    name: 'batch',
    help: 'Run a workflow for each row of a CSV, XLSX or JSON Lines file, never twice. Run it again to resume',
    operands: ['NAME', 'FILE'],
    flags: [
      flag('check', '', 'only read the file, and show the first rows as they are understood'),
      flag('limit', 'N', 'send only the first N rows that are due'),
      flag('key', 'COLUMN', 'the column that tells rows apart; by default their whole content does'),
      flag('parallel', 'N', 'rows at a time, each in a tab of its own (default: 1; with --queue, 8)'),
      flag('retry-failed', '', 'send the failed rows again'),
      flag('skip-existing', '', 'ask the lookup before each row, and leave out those that exist'),
      flag('no-reconcile', '', 'do not ask the lookup about verified rows afterwards'),
      flag('max-failures', 'N', 'pause after this many in a row (default: 10)'),
      flag('report', 'PATH', "where the report goes, less .csv and .html (default: FILE's name with .report)"),
      flag('journal', 'NAME', "another record of what was sent, for a new start (default: the workflow's name)"),
      flag('column', 'NAME=HEADER', 'the column of a parameter', true),
      flag('sheet', 'NAME', "the workbook's sheet"),
      flag('dates', 'dmy|mdy|ymd', "the order of the file's dates"),
      flag('decimal', 'point|comma', "the file's decimal mark"),
      flag('encoding', 'NAME', "a text file's encoding, such as gbk or windows-1250"),
      flag('hidden-rows', '', 'send the rows too that a filter or a person has hidden'),
      flag('queue', 'URL', 'have workers do the rows, through this Redis (default: SUREFOOT_QUEUE)'),
    ],
  },
  {
    name: 'batch doubts',
    help: "List a batch's rows that are in doubt",
    operands: ['NAME'],
    flags: [],
  },
  {
    name: 'batch decide',
    help: 'Say of rows in doubt that they are done, are to be sent again, or are to be left',
    operands: ['NAME', 'done|retry|skip', '[ROW…]'],
    flags: [flag('all', '', 'every row in doubt'), flag('not-found', '', 'those that the lookup did not find')],
  },
  {
    name: 'worker',
    help: "Do the rows of queued batches in this session's browser, until Ctrl+C",
    operands: [],
    flags: [
      flag('queue', 'URL', 'the Redis that has them (default: SUREFOOT_QUEUE)'),
      flag('parallel', 'N', 'rows at a time, each in a tab of its own (default: 1)'),
    ],
  },
] as const satisfies OwnCommand[];

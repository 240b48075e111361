import type { OwnCommand } from './command.ts';

export const RECORDING_COMMANDS = [
  {
    name: 'workflow record',
    help: 'Watch you do a task in the browser, and save it as a workflow',
    operands: ['NAME', '[URL]'],
    flags: [{ name: 'replace', operands: [], help: 'in place of a workflow of this name' }],
  },
] as const satisfies OwnCommand[];

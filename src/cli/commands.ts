// The command line's vocabulary: every tool's commands, and the few that are the command line's own.
import { BROWSER_FLAGS } from '../hosts/node/choice.ts';
import { NODE_TOOLS } from '../hosts/node/tools/index.ts';
import type { Command, Flag } from '../tools/tool.ts';
import { INSTALL } from './setup.ts';

export type Entry = Omit<Command, 'parameters'> &
  ({ tool: string; parameters: Command['parameters'] } | { tool?: undefined });

export const GLOBAL_FLAGS: Flag[] = [
  {
    name: 'session',
    operands: ['NAME'],
    help: 'a browser of its own for each name (default: "default", or SUREFOOT_SESSION)',
  },
  { name: 'timeout', operands: ['TIME'], help: 'answer within this time (default: 10s)' },
  { name: 'json', operands: [], help: 'answer in JSON' },
  { name: 'yes', operands: [], help: 'approve paying, deleting, sending and publishing in advance' },
  ...BROWSER_FLAGS,
  { name: 'help', operands: [], help: "show this, or a command's help" },
  { name: 'version', operands: [], help: 'show the version' },
];

export const COMMANDS: Entry[] = [
  ...NODE_TOOLS.flatMap((tool) => tool.commands.map((command) => ({ ...command, tool: tool.id }))),
  {
    name: 'call',
    help: 'Call a tool by its id, with its parameters as JSON',
    operands: ['TOOL_ID', '[JSON]'],
    readsStdin: true,
    flags: [],
  },
  INSTALL,
  { name: 'help', help: 'Show help for a command or a tool', operands: ['[NAME]'], flags: [] },
];

export function usageOf({ name, operands }: Pick<Entry, 'name' | 'operands'>): string {
  return [name, ...operands].join(' ');
}

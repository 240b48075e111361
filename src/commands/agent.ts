import type { Flag } from '../tools/tool.ts';
import type { OwnCommand } from './command.ts';
import { PACKS_FLAG } from './packs.ts';

const FLAGS: Flag[] = [
  { name: 'model', operands: ['PROVIDER/NAME'], help: "default: SUREFOOT_MODEL, or the config's model" },
  { name: 'base-url', operands: ['URL'], help: "the provider's address" },
  { name: 'tool-calls', operands: ['native|prompted'], help: 'prompted is for an endpoint that has no tool calls' },
  { name: 'vision', operands: [], help: 'a local model takes pictures' },
  { name: 'max-steps', operands: ['N'], help: 'replies of the model in one task (default: 60)' },
  { name: 'max-time', operands: ['TIME'], help: 'for one task (default: 15m)' },
  { name: 'max-tokens', operands: ['N'], help: 'in and out, over one task (default: 2000000)' },
  { name: 'context', operands: ['TOKENS'], help: 'the most that one prompt holds (default: 24000)' },
  { name: 'resume', operands: ['CHAT'], help: 'go on with a stored chat, by its id or `last`' },
  { name: 'no-screenshots', operands: [], help: 'keep no pictures for the trace' },
  PACKS_FLAG,
];

export const AGENT_COMMANDS = [
  {
    name: 'run',
    help: 'Have your own model do a task, and judge it by the evidence',
    operands: ['TASK'],
    readsStdin: true,
    flags: FLAGS,
  },
  {
    name: 'chat',
    help: 'Give your own model one task after another',
    operands: [],
    flags: FLAGS,
  },
  {
    name: 'chat list',
    help: 'List the stored chats; each run is one too',
    operands: [],
    flags: [],
  },
  {
    name: 'trace',
    help: 'Write a chat as one HTML page. By default the last, or the session if that has begun since',
    operands: ['[CHAT]'],
    flags: [{ name: 'output', operands: ['PATH'], help: 'a file or a folder; by default the current folder' }],
  },
] as const satisfies OwnCommand[];

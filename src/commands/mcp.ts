import type { Flag } from '../tools/tool.ts';
import type { OwnCommand } from './command.ts';
import { PACKS_FLAG } from './packs.ts';

export const MCP_CLIENT_NAMES = [
  'claude-desktop',
  'claude-code',
  'cursor',
  'vscode',
  'codex',
  'windsurf',
  'gemini',
] as const;

export type McpClientName = (typeof MCP_CLIENT_NAMES)[number];

const SERVER_FLAGS: Flag[] = [
  PACKS_FLAG,
  { name: 'no-elicitation', operands: [], help: 'give tickets to the model, for a client that shows no questions' },
];

export const MCP_COMMANDS = [
  {
    name: 'mcp',
    help: 'Serve the tools over MCP, on stdio',
    operands: [],
    flags: [
      { name: 'http', operands: ['PORT'], help: 'over Streamable HTTP on 127.0.0.1 instead, with a token' },
      ...SERVER_FLAGS,
    ],
  },
  {
    name: 'mcp install',
    help: `Add the server, with the flags given here, to ${MCP_CLIENT_NAMES.join(', ')}`,
    operands: ['CLIENT'],
    flags: [{ name: 'print', operands: [], help: 'only show the setting' }, ...SERVER_FLAGS],
  },
] as const satisfies OwnCommand[];

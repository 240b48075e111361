// The command line's vocabulary: every tool's commands, and the few that are the command line's own.
import { BROWSER_FLAGS } from '../hosts/node/choice.ts';
import { CHANNELS } from '../hosts/node/chrome/names.ts';
import { NODE_TOOLS } from '../hosts/node/tools/index.ts';
import { PLUGIN_COMMANDS } from '../plugins/commands.ts';
import { type Flag, PACKS } from '../tools/tool.ts';
import { AGENT_COMMANDS } from './agent.ts';
import { BATCH_COMMANDS } from './batches.ts';
import type { CommandEntry, OwnCommand } from './command.ts';
import { MCP_COMMANDS } from './mcp.ts';
import { RECORDING_COMMANDS } from './recording.ts';
import { SETTINGS_COMMANDS } from './settings.ts';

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
  { name: 'allow-site', operands: ['SITE'], help: 'go to no site but this one', repeats: true },
  { name: 'block-site', operands: ['SITE'], help: 'keep away from this site', repeats: true },
  {
    name: 'allow-folder',
    operands: ['DIR'],
    help: 'a model may read and write files here (default: the current folder)',
    repeats: true,
  },
  { name: 'strict', operands: [], help: 'every submit and every script needs approval' },
  { name: 'read-only', operands: [], help: 'let no write out of the session, until it is stopped' },
  {
    name: 'reads-by-post',
    operands: ['ADDRESS'],
    help: 'a POST or a socket at this address only reads',
    repeats: true,
  },
  { name: 'help', operands: [], help: "show this, or a command's help" },
  { name: 'version', operands: [], help: 'show the version' },
];

const OTHER_COMMANDS = [
  ...MCP_COMMANDS,
  {
    name: 'call',
    help: 'Call a tool by its id, with its parameters as JSON, or - for stdin',
    operands: ['TOOL_ID', '[JSON]'],
    readsStdin: true,
    flags: [],
  },
  {
    name: 'install',
    help: 'Install Chrome, if none is found',
    operands: [],
    flags: [
      { name: 'download', operands: [], help: 'get the latest Chrome for Testing, even if a browser is found' },
      { name: 'channel', operands: [CHANNELS.join('|')], help: 'download from this channel (default: stable)' },
      { name: 'check', operands: [], help: 'only say whether there is a newer one to download' },
    ],
  },
  { name: 'help', help: 'Show help for a command, a tool, or `aliases`', operands: ['[NAME]'], flags: [] },
] as const satisfies OwnCommand[];

/** The commands that need a handler in `cli/`. `call` needs none, since it becomes a tool's call. */
export type OwnName = Exclude<
  (
    | typeof RECORDING_COMMANDS
    | typeof BATCH_COMMANDS
    | typeof AGENT_COMMANDS
    | typeof SETTINGS_COMMANDS
    | typeof OTHER_COMMANDS
  )[number]['name'],
  'call'
>;

const TITLES: Record<(typeof PACKS)[number], string> = {
  core: 'Act and read',
  inspect: 'Inspect',
  debug: 'Debug and emulate',
  state: 'Cookies and storage',
  extensions: 'Extensions',
  workflows: 'Workflows',
  testing: 'Test an application',
  recording: 'Record a session',
  webmcp: "A page's own tools",
  machine: 'Sessions and set-up',
};

export const GROUPS: { title: string; commands: CommandEntry[] }[] = [
  ...PACKS.map((pack) => ({
    title: TITLES[pack],
    commands: [
      ...(pack === 'recording' ? RECORDING_COMMANDS : []),
      ...NODE_TOOLS.filter((tool) => tool.pack === pack).flatMap((tool) =>
        tool.commands.map((command) => ({ ...command, tool: tool.id })),
      ),
    ],
  })),
  { title: 'Plugins', commands: Object.entries(PLUGIN_COMMANDS).map(([tool, command]) => ({ ...command, tool })) },
  { title: 'Batches', commands: BATCH_COMMANDS },
  { title: 'Your own model', commands: AGENT_COMMANDS },
  { title: 'Settings', commands: SETTINGS_COMMANDS },
  { title: 'Other ways in', commands: OTHER_COMMANDS },
];

export const COMMANDS = GROUPS.flatMap((group) => group.commands);

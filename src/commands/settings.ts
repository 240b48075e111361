// The commands that change what is allowed or kept. That is why they are the user's alone, and no tools.
import type { OwnCommand } from './command.ts';

export const SETTINGS_COMMANDS = [
  {
    name: 'config',
    help: 'Show the settings: model, keys, allowed sites and folders, approval, MCP servers',
    operands: [],
    flags: [],
  },
  {
    name: 'config set',
    help: 'Change a setting, such as `allowedSites example.com`. With no VALUE, it is asked for unseen, or read from stdin',
    operands: ['KEY', '[VALUE…]'],
    flags: [],
  },
  {
    name: 'config unset',
    help: 'Put a setting back to its default',
    operands: ['KEY'],
    flags: [],
  },
  {
    name: 'secret',
    help: 'List the secrets, with their origins',
    operands: [],
    flags: [],
  },
  {
    name: 'secret set',
    help: 'Store a secret for `fill --secret NAME` on these origins. Its value is asked for unseen, or read from stdin',
    operands: ['NAME', 'ORIGIN…'],
    flags: [
      { name: 'any-field', operands: [], help: 'let it into any text field, not only into a password field' },
      { name: 'http-user', operands: ['USER'], help: "it is this user's password for HTTP authentication" },
      { name: 'totp', operands: [], help: 'it is the seed of one-time codes, and `fill` types the current code' },
    ],
  },
  {
    name: 'secret remove',
    help: 'Forget a secret',
    operands: ['NAME'],
    flags: [],
  },
  {
    name: 'approvals',
    help: 'List the remembered approvals',
    operands: [],
    flags: [],
  },
  {
    name: 'approvals revoke',
    help: 'Forget a remembered approval',
    operands: ['[ID]'],
    flags: [{ name: 'all', operands: [], help: 'every one' }],
  },
  {
    name: 'pair',
    help: 'Pair with the extension in your own Chrome, for --extension. Its code is asked for unseen, or read from stdin',
    operands: [],
    flags: [
      { name: 'user-data-dir', operands: ['DIR'], help: "that Chrome's, if it is not the usual one", repeats: true },
    ],
  },
  {
    name: 'pair remove',
    help: 'Forget the pairing',
    operands: [],
    flags: [],
  },
  {
    name: 'prune',
    help: "Remove old chats, downloads and logs from Surefoot's home. Workflows, journals and profiles stay",
    operands: [],
    flags: [
      { name: 'older-than', operands: ['DAYS'], help: 'last written more than this many days ago (default: 30)' },
      { name: 'dry-run', operands: [], help: 'only list what would go' },
    ],
  },
] as const satisfies OwnCommand[];

// The MCP clients that `mcp install` knows, and where each keeps the user's own servers.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { McpClientName } from '../../commands/mcp.ts';
import { namesIn } from '../../hosts/node/records.ts';
import { type Format, JSON_FORMAT, TOML_FORMAT } from './formats.ts';

export interface McpClient {
  title: string;
  file(env: NodeJS.ProcessEnv): string;
  format: Format;
  /** The key of its table of servers. */
  key: string;
  /** Whether a server's setting names its transport. */
  isTyped?: boolean;
}

const usual = { format: JSON_FORMAT, key: 'mcpServers' };

export const MCP_CLIENTS: Record<McpClientName, McpClient> = {
  'claude-desktop': { ...usual, title: 'Claude Desktop', file: claudeDesktopFile },
  'claude-code': {
    ...usual,
    title: 'Claude Code',
    file: (env) => join(env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'),
    isTyped: true,
  },
  cursor: { ...usual, title: 'Cursor', file: () => join(homedir(), '.cursor', 'mcp.json') },
  vscode: {
    ...usual,
    title: 'VS Code',
    file: (env) => join(applicationData(env), 'Code', 'User', 'mcp.json'),
    key: 'servers',
    isTyped: true,
  },
  codex: {
    title: 'Codex',
    file: (env) => join(env.CODEX_HOME || join(homedir(), '.codex'), 'config.toml'),
    format: TOML_FORMAT,
    key: 'mcp_servers',
  },
  windsurf: { ...usual, title: 'Windsurf', file: () => join(homedir(), '.codeium', 'windsurf', 'mcp_config.json') },
  gemini: { ...usual, title: 'Gemini CLI', file: () => join(homedir(), '.gemini', 'settings.json') },
};

function applicationData(env: NodeJS.ProcessEnv): string {
  if (process.platform === 'win32') return env.APPDATA || join(homedir(), 'AppData', 'Roaming');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  return env.XDG_CONFIG_HOME || join(homedir(), '.config');
}

/** Installed as a package of Windows's, it reads a copy of its own if there is one, and the usual file otherwise. */
function claudeDesktopFile(env: NodeJS.ProcessEnv): string {
  const fileIn = (folder: string) => join(folder, 'Claude', 'claude_desktop_config.json');
  const packages = join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Packages');
  const copies = (process.platform === 'win32' ? namesIn(packages) : [])
    .filter((name) => name.startsWith('Claude_'))
    .map((name) => fileIn(join(packages, name, 'LocalCache', 'Roaming')));
  const plain = fileIn(applicationData(env));
  return [...copies, plain].find(existsSync) ?? copies[0] ?? plain;
}

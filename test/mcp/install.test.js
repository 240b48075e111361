// `mcp install`, on the files of a made-up home.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, onTestFinished, test } from 'vitest';
import { fakeMachine } from '../install/machine.js';
import { ROOT, startProcess } from '../support/cli.js';

const CLI = join(ROOT, 'dist', 'cli.cjs');
const DATA = process.platform === 'darwin' ? 'Library/Application Support' : '.config';
const FILES = {
  'claude-desktop': `${DATA}/Claude/claude_desktop_config.json`,
  'claude-code': '.claude.json',
  cursor: '.cursor/mcp.json',
  vscode: `${DATA}/Code/User/mcp.json`,
  codex: '.codex/config.toml',
  windsurf: '.codeium/windsurf/mcp_config.json',
  gemini: '.gemini/settings.json',
};

function userOf(client, content) {
  const { root, write } = fakeMachine();
  const file = join(root, FILES[client]);
  if (content !== undefined) write(FILES[client], content, 0o640);
  const env = { HOME: root, SUREFOOT_HOME: 'state' };
  return {
    root,
    file,
    text: () => fs.readFileSync(file, 'utf8'),
    install: (...flags) =>
      startProcess([process.execPath, CLI, 'mcp', 'install', client, ...flags], { cwd: root, env }).reply,
  };
}

test.each(Object.keys(FILES))('%s gets a file that names Node and the command by their paths', async (client) => {
  const user = userOf(client);
  expect(await user.install()).toMatchObject({ exit: 0, text: expect.stringContaining(user.file) });
  const key = { codex: 'mcp_servers', vscode: 'servers' }[client] ?? 'mcpServers';
  const { command, args } = (client === 'codex' ? parseToml : JSON.parse)(user.text())[key].surefoot;
  expect([fs.realpathSync(command), args]).toEqual([process.execPath, [CLI, 'mcp']]);
});

test('the setting starts a server in / with no PATH, with the flags and the home that were given', async () => {
  const user = userOf('cursor');
  await user.install('--packs', 'debug', '--allow-folder', 'papers');
  const setting = JSON.parse(user.text()).mcpServers.surefoot;
  expect([setting.args.at(-1), setting.env.SUREFOOT_HOME]).toEqual(
    ['papers', 'state'].map((at) => join(user.root, at)),
  );
  const client = new Client({ name: 'test', version: '1.0.0' });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ ...setting, cwd: '/', env: { ...setting.env, PATH: '' } }));
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('page_console');
});

test('a script is named by its whole path, since a client starts the server in a folder of its own', async () => {
  const user = userOf('cursor');
  fs.writeFileSync(join(user.root, 'first.js'), '');
  await user.install('--init-script', 'first.js');
  expect(JSON.parse(user.text()).mcpServers.surefoot.args.at(-1)).toBe(join(user.root, 'first.js'));
});

test('comments, other servers, our own flags and variables, a link and the mode all stay', async () => {
  const user = userOf('gemini');
  const real = join(user.root, 'dotfile');
  const ours = '"surefoot": { "command": "surefoot", "args": ["mcp", "--strict"], /* mine */ "env": { "A": "b" } }';
  const others = '"notes": { "command": "notes" }, // Keep this.';
  fs.writeFileSync(real, `\ufeff{ "id": 12345678901234567890, "mcpServers": { ${others}\n${ours} } }`, { mode: 0o640 });
  fs.mkdirSync(dirname(user.file));
  fs.symlinkSync(real, user.file);
  await user.install();

  const text = fs.readFileSync(real, 'utf8');
  for (const kept of ['\ufeff{', '12345678901234567890', '// Keep this.', '/* mine */']) expect(text).toContain(kept);
  expect(parseJson(text.slice(1)).mcpServers).toMatchObject({
    notes: { command: 'notes' },
    surefoot: { args: [CLI, 'mcp', '--strict'], env: { A: 'b' } },
  });
  expect(fs.statSync(real).mode & 0o777).toBe(0o640);
  expect(JSON.parse((await user.install('--json')).stdout)).toMatchObject({ changed: false });
  expect(user.text()).toBe(text);
});

test('the same holds for TOML', async () => {
  const [before, after] = ['# Mine.\nmodel = "m"\n\n', '# My notes.\n[mcp_servers.notes]\ncommand = "notes" # Keep.\n'];
  const ours =
    '[mcp_servers.surefoot]\ncommand = "surefoot"\nargs = [\n  "mcp",\n  "--strict",\n]\ntool_timeout_sec = 90\n';
  const user = userOf('codex', `${before}${ours}[mcp_servers.surefoot.env]\nA = "b"\n${after}`);
  await user.install();
  expect(user.text()).toContain(before + after);
  expect(user.text()).toContain('tool_timeout_sec = 90\n');
  expect(parseToml(user.text()).mcp_servers.surefoot).toMatchObject({
    args: [CLI, 'mcp', '--strict'],
    env: { A: 'b' },
  });
});

test.each([
  ['cursor', '{\n"mcpServers": {', /line 2 is not JSON/],
  ['cursor', '[]', /not a table/],
  ['cursor', '{ "mcpServers": ["notes"] }', /mcpServers is not a table/],
  ['cursor', '{ "mcpServers": {}, "mcpServers": { "notes": {} } }', /cannot edit/],
  ['cursor', '{ "mcpServers": { "surefoot": { "url": "http://127.0.0.1:8931/mcp" } } }', /over HTTP/],
  ['cursor', Buffer.from('{ "name": "Zoë" }', 'latin1'), /not in UTF-8/],
  ['codex', 'model = ', /line 1 is not TOML/],
  ['codex', 'mcp_servers = { notes = { command = "notes" } }', /cannot edit/],
])('a file of %s with %s is left as it was', async (client, content, cause) => {
  const user = userOf(client, content);
  const { exit, stderr } = await user.install();
  expect([exit, stderr]).toEqual([1, expect.stringMatching(cause)]);
  expect(stderr).toContain('--print');
  expect(fs.readFileSync(user.file)).toEqual(Buffer.from(content));
});

test('--print shows the setting, and writes nothing', async () => {
  const user = userOf('vscode');
  const { stdout } = await user.install('--print');
  expect(JSON.parse(stdout).servers.surefoot).toMatchObject({ type: 'stdio', args: [CLI, 'mcp'] });
  expect(fs.readdirSync(user.root)).toEqual([]);
});

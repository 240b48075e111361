// What a model pays before its first call: the MCP tool list, pack by pack, and the skill.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { ROOT } from '../test/support/cli.js';

const PACKS = [
  'inspect',
  'debug',
  'state',
  'extensions',
  'workflows',
  'testing',
  'recording',
  'webmcp',
  'machine',
  'all',
];

export async function tokenCounts({ env }) {
  const row = (name, text) => ({ name, unit: 'tokens', samples: [countTokens(text)] });
  const rows = [row('MCP tool list', await toolList(env))];
  for (const pack of PACKS) rows.push(row(`MCP tool list, --packs ${pack}`, await toolList(env, '--packs', pack)));
  return [...rows, row('SKILL.md', readFileSync(join(ROOT, 'skills', 'surefoot', 'SKILL.md'), 'utf8'))];
}

async function toolList(env, ...flags) {
  const client = new Client({ name: 'bench', version: '1.0.0' });
  const args = [join(ROOT, 'dist', 'cli.cjs'), 'mcp', ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  const { tools } = await client.listTools().finally(() => client.close());
  return JSON.stringify(tools);
}

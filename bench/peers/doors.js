// The two ways in which a tool is called. Both give `{ ok, text }`.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { startProcess } from '../../test/support/cli.js';

const PATIENCE_MS = 300_000;

export function commandLine(program, { folder, env }) {
  return async (...argv) => {
    const { exit, text } = await startProcess([...program, ...argv], { cwd: folder, env, timeout: PATIENCE_MS }).reply;
    return { ok: exit === 0, text };
  };
}

export async function mcpServer([command, ...args], { folder, env, onReply }) {
  const client = new Client({ name: 'bench', version: '1' });
  const maxBufferSize = 2 ** 28;
  await client.connect(new StdioClientTransport({ command, args, env, cwd: folder, stderr: 'ignore', maxBufferSize }));
  return {
    async call(name, input = {}) {
      const { content, isError } = await client.callTool({ name, arguments: input }, { timeout: PATIENCE_MS });
      const reply = { ok: !isError, text: content.map(({ text = '' }) => text).join('\n') };
      onReply?.(reply);
      return reply;
    },
    close: () => client.close(),
  };
}

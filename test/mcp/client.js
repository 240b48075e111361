// The built server as a real process, behind the official client.
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { createCli, ROOT, replyOf, until } from '../support/cli.js';

/** Each transport, with the protocol before and since its 2026 revision. */
export const WAYS = ['stdio', 'http'].flatMap((transport) => ['legacy', 'modern'].map((era) => ({ transport, era })));

const PATIENT_S = 45;

/**
 * `flags` are the server's. With `elicit`, the client can ask its user, who answers as that function does. `roots` answers
 * the question for its roots.
 */
export async function connect({
  transport = 'stdio',
  era = 'legacy',
  flags = [],
  elicit,
  roots,
  cli = createCli(),
  cwd = cli.folder,
} = {}) {
  const client = new Client(
    { name: 'test', version: '1.0.0' },
    {
      capabilities: { ...(elicit && { elicitation: { form: {} } }), ...(roots && { roots: { listChanged: true } }) },
      versionNegotiation: { mode: era === 'legacy' ? 'legacy' : 'auto' },
    },
  );
  if (elicit) client.setRequestHandler('elicitation/create', ({ params }) => elicit(params));
  if (roots) client.setRequestHandler('roots/list', roots);
  const server = transport === 'http' ? await startHttp(cli, ...flags) : undefined;
  await client.connect(
    server
      ? new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } })
      : new StdioClientTransport({
          command: process.execPath,
          args: [join(ROOT, 'dist', 'cli.cjs'), 'mcp', ...flags],
          cwd,
          env: cli.env,
        }),
  );

  const mcp = {
    client,
    cli,

    async call(name, input = {}, options = {}) {
      const result = await client.callTool({ name, arguments: { timeout: PATIENT_S, ...input } }, options);
      const { text, verdict, ref } = replyOf({ stdout: result.content[0].text, stderr: '' });
      return { ...result, text, verdict, ref };
    },

    act: (...actions) => mcp.call('page_act', { actions }),

    open: (url) => mcp.act({ do: 'open', value: url }),

    truth: async (script) =>
      JSON.parse(/<untrusted>(.*)<\/untrusted>/s.exec((await mcp.call('page_eval', { script })).text)[1]),

    async close() {
      await client.close();
      await server?.close();
      await cli.close();
    },
  };
  return mcp;
}

/** As `connect`, until the current test ends. */
export async function connectForTest(options) {
  const mcp = await connect(options);
  onTestFinished(() => mcp.close());
  return mcp;
}

export async function startHttp(cli, ...flags) {
  const { child, output, reply } = cli.start('mcp', '--http', '0', ...flags);
  const [, url, authorization] = await until('the server listens', () =>
    /at (\S+)\nAuthorization: (.+)\n/.exec(output.stderr),
  );
  const close = () => {
    child.kill('SIGTERM');
    return reply;
  };
  return { url, pid: child.pid, headers: { authorization }, close };
}

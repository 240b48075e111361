// `surefoot mcp`. It is loaded on demand, so that no other command loads the SDK.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { SurefootError } from '../contracts/errors.ts';
import { unawaited } from '../contracts/unawaited.ts';
import type { CallerProcess, Link } from '../daemon/link.ts';
import { quote } from '../text/text.ts';
import type { Tool } from '../tools/tool.ts';
import { BatchLink } from './batches/link.ts';
import { announcingChanges, type Offer, serverFactory } from './server.ts';
import { ToolList } from './tool-list.ts';
import { WorkingFolder } from './working-folder.ts';

const MIN_TOKEN_CHARS = 16;

export interface McpOptions extends Pick<Offer, 'link' | 'defaults' | 'yes' | 'elicits'> {
  callerProcess: CallerProcess;
  http: string | undefined;
  tools(): Promise<Tool[]>;
  /** Calls back when another process may have changed the tools. */
  watch(onChange: () => void): void;
  /** If batches are offered: gives their tool a registry in this process. */
  registerBatches: ((tool: Tool) => Link) | undefined;
}

/** Returns when the client has left, or the process is told to end. */
export async function serveMcp(options: McpOptions): Promise<void> {
  const { callerProcess, http, registerBatches } = options;
  const batches = registerBatches && new BatchLink(options, registerBatches);
  const tools = new ToolList(async () => [...(await options.tools()), ...(batches ? [batches.tool] : [])]);
  options.watch(() => unawaited(tools.current()));
  // Over HTTP, the user has chosen the folder, and the clients share it.
  const allowed = options.defaults.restrictions?.allowedFolders ?? [];
  const folder = http === undefined ? new WorkingFolder(callerProcess, allowed) : undefined;
  const factory = serverFactory({ ...options, tools, batches, folder });
  const endings = ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal));
  // One stray failure must not cost the user the browser and its sign-ins.
  process.on('unhandledRejection', (error) => console.error(error));

  if (http === undefined) {
    serveStdio(announcingChanges(factory, tools));
    endings.push(once(process.stdin, 'end'), once(process.stdin, 'close'), once(process.stdout, 'error'));
  } else {
    const { serveHttp } = await import('./http.ts');
    const given = callerProcess.env.SUREFOOT_MCP_TOKEN;
    const token = given ? checkToken(given) : randomBytes(24).toString('base64url');
    console.error(`Serving MCP at ${await serveHttp(factory, tools, { port: portOf(http), token })}`);
    console.error(`Authorization: Bearer ${given ? '$SUREFOOT_MCP_TOKEN' : token}`);
  }
  await Promise.race(endings).finally(async () => {
    await batches?.close();
    await options.link.close();
  });
}

function portOf(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) < 65_536) return Number(text);
  throw new SurefootError('usage', `--http cannot use ${quote(text, 40)}`, {
    next: 'Give a port such as 8931, or 0 for any that is free. The server listens on 127.0.0.1 only.',
  });
}

function checkToken(token: string): string {
  if (token.length >= MIN_TOKEN_CHARS) return token;
  throw new SurefootError('usage', 'SUREFOOT_MCP_TOKEN is too short to guard a browser', {
    next: `Give it at least ${MIN_TOKEN_CHARS} characters, or unset it to have one made.`,
  });
}

// `surefoot mcp`. It is a bundle of its own, so that no other command loads the SDK.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../contracts/text.ts';
import { type Offer, serverFactory } from './server.ts';

const MIN_TOKEN_CHARS = 16;

export interface McpOptions extends Offer {
  http: string | undefined;
}

/** Returns when the client has left, or the process is told to end. */
export async function serveMcp({ http, ...offer }: McpOptions, env: NodeJS.ProcessEnv): Promise<void> {
  const factory = serverFactory(offer);
  const endings = ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal));
  // One stray failure must not cost the user the browser and its sign-ins.
  process.on('unhandledRejection', (error) => console.error(error));

  if (http === undefined) {
    serveStdio(factory);
    endings.push(once(process.stdin, 'end'), once(process.stdin, 'close'), once(process.stdout, 'error'));
  } else {
    const { serveHttp } = await import('./http.ts');
    const given = env.SUREFOOT_MCP_TOKEN;
    const token = given ? checkToken(given) : randomBytes(24).toString('base64url');
    console.error(`Serving MCP at ${await serveHttp(factory, { port: portOf(http), token })}`);
    console.error(`Authorization: Bearer ${given ? '$SUREFOOT_MCP_TOKEN' : token}`);
  }
  await Promise.race(endings).finally(() => offer.link.close());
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

// Streamable HTTP, on loopback only. Any page in any browser can send requests there, hence the three checks.

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { localhostHostValidation, localhostOriginValidation, toNodeHandler } from '@modelcontextprotocol/node';
import {
  createMcpHandler,
  isLegacyRequest,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { advise, flag } from '../contracts/advice.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { isSameToken } from '../system/tokens.ts';
import { announcingChanges } from './server.ts';
import type { ToolList } from './tool-list.ts';

const PATH = '/mcp';
const MAX_CONNECTIONS = 32;

/** Returns the server's address. */
export async function serveHttp(
  factory: () => Server,
  tools: ToolList,
  { port, token }: { port: number; token: string },
): Promise<string> {
  const current = createMcpHandler(factory, { legacy: 'reject' });
  tools.onChange(() => current.notify.toolsChanged());
  const older = sessionfulHandler(announcingChanges(factory, tools));
  const handle = toNodeHandler({
    fetch: async (request) => ((await isLegacyRequest(request)) ? older(request) : current.fetch(request)),
  });
  const checks = [localhostHostValidation(), localhostOriginValidation(), tokenCheck(token)];

  const server = createServer((request, response) => {
    if (!checks.every((check) => check(request, response))) return;
    if (request.url?.split('?')[0] === PATH) void handle(request, response);
    else response.writeHead(404).end(`The MCP endpoint is ${PATH}.\n`);
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    throw new SurefootError('failed', `cannot listen on port ${port}: ${messageOf(error)}`, {
      next: advise`Give ${flag('http')} another port, or 0 for any that is free.`,
    });
  }
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`;
}

function tokenCheck(token: string) {
  return ({ headers }: IncomingMessage, response: ServerResponse) => {
    const [, given = ''] = /^Bearer +(.*)$/i.exec(headers.authorization ?? '') ?? [];
    if (isSameToken(given, token)) return true;
    response.writeHead(401, { 'WWW-Authenticate': 'Bearer' }).end('Send the header "Authorization: Bearer TOKEN".\n');
    return false;
  };
}

/** Before the protocol's 2026 revision, cancellation and elicitation need a session that spans requests. */
function sessionfulHandler(factory: () => Server): (request: Request) => Promise<Response> {
  /** The one that was used last comes last. */
  const transports = new Map<string, WebStandardStreamableHTTPServerTransport>();
  return async (request) => {
    const id = request.headers.get('mcp-session-id');
    if (id) {
      const known = transports.get(id);
      if (!known) return new Response('No such session.\n', { status: 404 });
      transports.delete(id);
      transports.set(id, known);
      return known.handleRequest(request);
    }
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessionclosed: (closed) => void transports.delete(closed),
      async onsessioninitialized(opened) {
        transports.set(opened, transport);
        // Few clients close their session, so the least recently used are closed here.
        for (const [oldest, idle] of [...transports].slice(0, -MAX_CONNECTIONS)) {
          transports.delete(oldest);
          await idle.close();
        }
      },
    });
    await factory().connect(transport);
    return transport.handleRequest(request);
  };
}

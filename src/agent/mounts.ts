// Other MCP servers' tools, as tools of the registry: queued, bounded, approved, audited and redacted like ours.
import {
  type CallToolResult,
  Client,
  type Tool as Listed,
  ProtocolError,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { z } from 'zod';
import { version } from '../../package.json';
import { Deadline, outOfTime } from '../contracts/deadline.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { EXIT, LOOK_FIRST, outcomeOf } from '../contracts/verdicts.ts';
import { quote, shorten } from '../text/text.ts';
import { resultOfOutcome } from '../tools/reply.ts';
import { defineTool, type Result } from '../tools/tool.ts';
import type { ForeignTool } from './toolbox.ts';

const CONNECT_MS = 30_000;
const CALL_MS = 60_000;
const MAX_TOOLS = 100;
const MAX_DESCRIPTION_CHARS = 1000;
const MAX_RESULT_CHARS = 20_000;
/** The longest name that every provider takes. */
const MAX_ID_CHARS = 64;

export interface Mounted {
  tools: ForeignTool[];
  close(): Promise<unknown>;
}

const silence = () => new SurefootError('timeout', 'it did not answer in time');

/** One server. If it has ended, as a program does on the terminal's Ctrl+C, it is started again for the next call. */
class Server {
  readonly name: string;
  readonly #transport: () => Transport;
  #client: Client | undefined;

  constructor(name: string, transport: () => Transport) {
    this.name = name;
    this.#transport = transport;
  }

  async reach(deadline: Deadline): Promise<Client> {
    if (this.#client?.transport) return this.#client;
    const client = new Client({ name: 'surefoot', version });
    this.#client = client;
    try {
      await deadline.race(client.connect(this.#transport()), silence);
      return client;
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  close(): Promise<unknown> {
    const client = this.#client;
    this.#client = undefined;
    return Promise.allSettled([client?.close()]);
  }
}

export function httpTransport(
  { url, headers }: { url: string; headers?: Record<string, string> },
  fetcher?: typeof fetch,
): Transport {
  return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers }, fetch: fetcher });
}

/** `complain` is told of what has to be left out. */
export async function mount(
  transports: Record<string, () => Transport>,
  complain: (message: string) => void,
  signal: AbortSignal,
): Promise<Mounted> {
  const deadline = new Deadline(CONNECT_MS, signal);
  const servers = Object.entries(transports).map(([name, transport]) => new Server(name, transport));
  const list = async (server: Server) => {
    const name = `the MCP server ${quote(server.name, 40)}`;
    try {
      const { tools } = await deadline.race((await server.reach(deadline)).listTools(), silence);
      if (tools.length > MAX_TOOLS) complain(`${name} has ${tools.length} tools, and the first ${MAX_TOOLS} are taken`);
      return tools.slice(0, MAX_TOOLS).map((listed) => ({ server, listed }));
    } catch (error) {
      await server.close();
      complain(`${name} is left out: ${quote(messageOf(error), 300)}`);
      return [];
    }
  };
  const ids = new Set<string>();
  const tools = (await Promise.all(servers.map(list))).flat().map(({ server, listed }) => {
    const stem = `mcp_${server.name}_${listed.name}`.replace(/\W/g, '_').slice(0, MAX_ID_CHARS - 4);
    let id = stem;
    for (let count = 2; ids.has(id); count++) id = `${stem}_${count}`;
    ids.add(id);
    return adopt(server, listed, id);
  });
  return { tools, close: () => Promise.all(servers.map((server) => server.close())) };
}

function adopt(server: Server, listed: Listed, id: string): ForeignTool {
  const reads = listed.annotations?.readOnlyHint === true;
  const description = shorten(listed.description ?? listed.name, MAX_DESCRIPTION_CHARS);
  const subject = `the tool ${quote(listed.name, 80)} of ${quote(server.name, 40)}`;
  const tool = defineTool({
    id,
    description,
    // The server checks them against its own schema.
    parameters: z.record(z.string(), z.unknown()),
    pack: 'core',
    risk: reads ? 'read' : 'dangerous',
    permissions: [],
    timeoutMs: () => CALL_MS,
    commands: [],

    async execute(input, { deadline, permit }) {
      const details = [`with ${quote(JSON.stringify(input), 4000)}`];
      await permit({ action: id, ...(!reads && { danger: { subject, does: 'act outside the browser', details } }) });
      const cancel = new AbortController();
      let wasSent = false;
      try {
        const client = await server.reach(deadline);
        if (deadline.passed) throw outOfTime();
        wasSent = true;
        const options = { signal: cancel.signal, timeout: deadline.left + 1000 };
        return resultOf(
          await deadline.race(client.callTool({ name: listed.name, arguments: input }, options), silence),
        );
      } catch (error) {
        cancel.abort();
        const why = quote(messageOf(error), 300);
        // An error of the protocol's is the server's own answer.
        if (reads || error instanceof ProtocolError) throw new SurefootError('failed', `${subject} failed: ${why}`);
        return resultOfOutcome(
          wasSent
            ? outcomeOf('unknown', `called ${subject}`, {
                facts: [{ kind: 'error', code: 'lost', message: why }],
                next: LOOK_FIRST,
              })
            : outcomeOf('blocked', `${subject} cannot be reached`, {
                facts: [{ kind: 'error', code: 'lost', message: why }],
              }),
        );
      }
    },
  });
  return { tool, spec: { name: id, description, inputSchema: { properties: {}, ...listed.inputSchema } } };
}

function resultOf({ content, structuredContent, isError }: CallToolResult): Result {
  const texts = content.map((part) => (part.type === 'text' ? part.text : `(${part.type})`));
  const text = texts.join('\n') || JSON.stringify(structuredContent ?? null);
  const cut = text.length > MAX_RESULT_CHARS ? [`… cut at ${MAX_RESULT_CHARS} of ${text.length} characters`] : [];
  const picture = content.find((part) => part.type === 'image' && part.mimeType === 'image/png');
  return {
    exit: isError ? EXIT.failed : EXIT.ok,
    lines: [...(isError ? ['error: the tool failed'] : []), ...cut],
    body: shorten(text, MAX_RESULT_CHARS),
    data: {},
    ...(picture?.type === 'image' && { image: picture.data }),
  };
}

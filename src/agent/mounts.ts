// Other MCP servers' tools, as tools of the registry: queued, bounded, approved, audited and redacted like ours.
import { type CallToolResult, Client, type Tool as Listed, type Transport } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { version } from '../../package.json';
import { Deadline } from '../contracts/deadline.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { quote, shorten } from '../contracts/text.ts';
import { EXIT, LOOK_FIRST, outcomeOf } from '../contracts/verdicts.ts';
import type { ToolSpec } from '../tools/for-models.ts';
import { resultOfOutcome } from '../tools/reply.ts';
import { defineTool, type Result, type Tool } from '../tools/tool.ts';

const CONNECT_MS = 30_000;
const CALL_MS = 60_000;
const MAX_TOOLS = 100;
const MAX_DESCRIPTION_CHARS = 1000;
const MAX_RESULT_CHARS = 20_000;
/** The longest name that every provider takes. */
const MAX_ID_CHARS = 64;

export interface Mounted {
  tools: { tool: Tool; spec: ToolSpec }[];
  close(): Promise<void>;
}

export async function mount(server: string, transport: Transport): Promise<Mounted> {
  const client = new Client({ name: 'surefoot', version });
  const listing = client.connect(transport).then(() => client.listTools());
  try {
    const { tools } = await new Deadline(CONNECT_MS).race(
      listing,
      () => new SurefootError('timeout', 'it did not answer in time'),
    );
    const ids = new Set<string>();
    const idOf = ({ name }: Listed) => {
      const stem = `mcp_${server}_${name}`.replace(/\W/g, '_').slice(0, MAX_ID_CHARS - 4);
      const id = ids.has(stem) ? `${stem}_${ids.size}` : stem;
      ids.add(id);
      return id;
    };
    return {
      tools: tools.slice(0, MAX_TOOLS).map((listed) => adopt(client, server, listed, idOf(listed))),
      close: () => client.close(),
    };
  } catch (error) {
    await Promise.allSettled([client.close()]);
    throw new SurefootError(
      'failed',
      `cannot use the MCP server ${quote(server, 40)}: ${quote(messageOf(error), 300)}`,
      {
        next: 'Check its entry in `surefoot config`.',
      },
    );
  }
}

function adopt(client: Client, server: string, listed: Listed, id: string): Mounted['tools'][number] {
  const reads = listed.annotations?.readOnlyHint === true;
  const description = shorten(listed.description ?? listed.name, MAX_DESCRIPTION_CHARS);
  const subject = `the tool ${quote(listed.name, 80)} of ${quote(server, 40)}`;
  const tool = defineTool({
    id,
    titleKey: 'tool.mounted',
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
      try {
        const call = client.callTool(
          { name: listed.name, arguments: input },
          { signal: cancel.signal, timeout: deadline.left + 1000 },
        );
        return resultOf(
          await deadline.race(call, () => new SurefootError('timeout', 'it did not answer in time')),
          reads,
        );
      } catch (error) {
        cancel.abort();
        const why = quote(messageOf(error), 300);
        if (reads) throw new SurefootError('failed', `${subject} failed: ${why}`);
        return resultOfOutcome(outcomeOf('unknown', `called ${subject}`, { problems: [why], next: LOOK_FIRST }));
      }
    },
  });
  return { tool, spec: { name: id, description, inputSchema: { properties: {}, ...listed.inputSchema } } };
}

function resultOf({ content, structuredContent, isError }: CallToolResult, reads: boolean): Result {
  const texts = content.map((part) => (part.type === 'text' ? part.text : `(${part.type})`));
  const text = texts.join('\n') || JSON.stringify(structuredContent ?? null);
  const cut = text.length > MAX_RESULT_CHARS ? [`… cut at ${MAX_RESULT_CHARS} of ${text.length} characters`] : [];
  const picture = content.find((part) => part.type === 'image' && part.mimeType === 'image/png');
  return {
    exit: isError ? EXIT.failed : EXIT.ok,
    lines: [...(isError ? ['error: the tool failed'] : []), ...cut],
    body: shorten(text, MAX_RESULT_CHARS),
    data: { mayHaveWritten: !reads },
    ...(picture?.type === 'image' && { image: picture.data }),
  };
}

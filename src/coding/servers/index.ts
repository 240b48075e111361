import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { isWithin } from '../../system/paths.ts';
import { escapeRegExp, plural, quote } from '../../text/text.ts';
import { type Finding, resultOfFindings } from '../findings.ts';
import { type CodeLocation, placeIn, resultOfPlaces, symbolNameSchema } from '../places.ts';
import { REPORT_MS } from '../processes/run.ts';
import { type CodingContext, defineCodingTool, pathSchema, showPath } from '../tool.ts';
import { filesHolding, readSourceFile, type SourceFile, sourcesAt } from '../workspace/sources.ts';
import type { Connection } from './connection.ts';
import { SERVER_KINDS, type ServerKind, serverKindOf } from './kinds.ts';
import { declaredIn, findingsIn, protocolLines, referencesTo } from './questions.ts';
import { type Document, serverOf } from './server.ts';

const MAX_OPEN_FILES = 200;
const MAX_OPEN_CHARS = 5_000_000;

/** A server may run the workspace's code, as rust-analyzer runs build scripts. */
const startsAServer = { risk: 'read', timeoutMs: () => 60_000, runs: () => 'a language server' } as const;

/** Shortens the deadline a little, so that a timeout can still name the slow server as its cause. */
const sparing = (context: CodingContext) => ({ ...context, deadline: context.deadline.reserving(REPORT_MS) });

function servedAt(context: CodingContext, path: string): [SourceFile, ServerKind] {
  const source = readSourceFile(context, path);
  const kind = serverKindOf(source.path);
  if (kind) return [source, kind];
  throw new SurefootError('usage', `there is no language server for ${quote(path, 200)}, only for ts, js, py and rs`, {
    next: 'For Kotlin and Java, use coding_mvnBuild and coding_ktReferences.',
  });
}

/** Reads as many of the files as a server is given at once. */
async function someOf(paths: string[], context: CodingContext, gaps: string[]): Promise<SourceFile[]> {
  const sources: SourceFile[] = [];
  let chars = 0;
  for await (const source of sourcesAt(context, paths, (_, why) => gaps.push(why))) {
    chars += source.text.length;
    if (sources.length === MAX_OPEN_FILES || chars > MAX_OPEN_CHARS) {
      gaps.push(
        `only ${sources.length} of ${plural(paths.length, 'file')} were opened, up to ${showPath(source.path)}`,
      );
      break;
    }
    sources.push(source);
  }
  return sources;
}

const doubtsOf = ({ status }: Connection) =>
  status?.health === 'warning' ? [`the server says ${quote(status.message ?? '', 300)}`] : [];

const diagnostics = defineCodingTool({
  name: 'diagnostics',
  description:
    "A language server's errors and warnings for one ts, js, py or rs file, as it is now. For a whole module, use coding_build.",
  parameters: z.strictObject({ path: pathSchema }),
  ...startsAServer,
  async execute({ path }, given) {
    const context = sparing(given);
    const [source, kind] = servedAt(context, path);
    const found = await serverOf(context.workspace, kind).with([source], context, (connection, [document]) =>
      findingsIn(connection, document as Document, context.deadline),
    );
    const further = (await kind.checkFurther?.(source.path, context)) ?? [];
    const isRepeated = ({ line, column }: Finding) =>
      further.some((each) => each.line === line && each.column === column);
    const findings = [...found.filter((each) => !isRepeated(each)), ...further].sort((a, b) => a.line - b.line);
    return resultOfFindings(showPath(source.path), findings);
  },
});

const symbols = defineCodingTool({
  name: 'symbols',
  description:
    'Find declarations in ts, js, py and rs files, through language servers. For Kotlin, use coding_ktSymbols.',
  parameters: z.strictObject({
    pattern: symbolNameSchema.optional().describe('a part of the name, in any case'),
    path: pathSchema.optional().describe('only in this file or folder'),
  }),
  ...startsAServer,
  async execute({ pattern = '', path = '.' }, given) {
    const context = sparing(given);
    const paths = await filesHolding(context, `(?i)${escapeRegExp(pattern)}`, /./, path);
    const kinds = SERVER_KINDS.filter((kind) => paths.some((each) => serverKindOf(each) === kind));
    const found: CodeLocation[] = [];
    const gaps: string[] = [];
    const failures: SurefootError[] = [];
    const collect = async (connection: Connection, documents: Document[]) => {
      for (const document of documents) {
        for (const { position, ...facts } of await declaredIn(connection, document, context.deadline)) {
          const text = `${facts.kind} ${[facts.container, facts.name].filter(Boolean).join('.')}`;
          if (facts.name.toLowerCase().includes(pattern.toLowerCase()))
            found.push({
              ...placeIn(document.path, [text], 1, position.character + 1),
              line: position.line + 1,
              ...facts,
            });
        }
      }
    };
    for (const kind of kinds) {
      const sources = await someOf(
        paths.filter((each) => serverKindOf(each) === kind),
        context,
        gaps,
      );
      await serverOf(context.workspace, kind)
        .with(sources, context, collect)
        .catch((error) => (hasCode(error, 'failed') ? failures.push(error) : Promise.reject(error)));
    }
    if (failures[0] && found.length === 0) throw failures[0];
    return resultOfPlaces('symbol', `in ${showPath(path)}`, found, [
      ...failures.map(({ message }) => message),
      ...gaps,
    ]);
  },
});

const references = defineCodingTool({
  name: 'references',
  description:
    'Find the uses of a symbol of a ts, js, py or rs file across the workspace, through a language server. For Kotlin, use coding_ktReferences.',
  parameters: z.strictObject({
    path: pathSchema.describe('a file that declares or uses it'),
    symbol: symbolNameSchema.describe('a name, or Class.member'),
  }),
  ...startsAServer,
  async execute({ path, symbol }, given) {
    const context = sparing(given);
    const { workspace, deadline } = context;
    const [source, kind] = servedAt(context, path);
    const gaps: string[] = [];
    // A server searches only the projects in which it has a file open.
    const holding = await filesHolding(context, escapeRegExp(symbol.slice(symbol.lastIndexOf('.') + 1)), /./);
    const others = await someOf(
      holding.filter((each) => serverKindOf(each) === kind && each !== source.path),
      context,
      gaps,
    );
    const locations = await serverOf(workspace, kind).with([source, ...others], context, (connection, [document]) => {
      gaps.push(...doubtsOf(connection));
      return referencesTo(connection, document as Document, symbol, deadline);
    });

    const starts = locations
      .filter(({ uri }) => uri.startsWith('file:') && isWithin(workspace.root, fileURLToPath(uri)))
      .map(({ uri, range }) => ({ path: workspace.gate.show(fileURLToPath(uri)), ...range.start }))
      .sort((a, b) => a.line - b.line || a.character - b.character);
    const places = new Map<string, CodeLocation>();
    const paths = [...new Set(starts.map((start) => start.path))].sort();
    for await (const file of sourcesAt(context, paths, (_, why) => gaps.push(why))) {
      const lines = protocolLines(file.text);
      for (const { line, character } of starts.filter((start) => start.path === file.path))
        places.set(`${file.path} ${line} ${character}`, placeIn(file.path, lines, line + 1, character + 1));
    }
    return resultOfPlaces('reference', `to ${quote(symbol)}`, [...places.values()], [...new Set(gaps)]);
  },
});

const lspServers = defineCodingTool({
  name: 'lspServers',
  description: 'Say which language servers are on the PATH, and which are running. It starts none.',
  parameters: z.strictObject({}),
  risk: 'read',
  execute(_, context) {
    const servers = SERVER_KINDS.map((kind) => {
      const { connection } = serverOf(context.workspace, kind);
      const command = connection?.command ?? kind.commands(context)[0];
      const state = connection ? (connection.ended ? 'ended' : 'running') : command ? 'idle' : 'missing';
      const note = {
        running: undefined,
        idle: 'It is tried on first use.',
        ended: `${connection?.ended?.message}. The next call starts it again.`,
        missing: kind.install,
      }[state];
      return { languages: kind.languages, state, command, note };
    });
    const lines = servers.map(({ languages, state, command, note }) => {
      const program = command ? ` (${command.map((word) => basename(word)).join(' ')})` : '';
      return `${languages.join(', ')}: ${state}${program}${note ? `. ${note}` : ''}`;
    });
    return { exit: 0, lines, data: { servers } };
  },
});

export const SERVER_TOOLS = [diagnostics, symbols, references, lspServers];

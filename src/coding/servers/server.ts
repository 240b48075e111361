// A workspace's server for one language: started on demand, started again if it has died, and told of every edit.
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { entryAt } from '../../system/paths.ts';
import { quote } from '../../text/text.ts';
import type { CodingContext } from '../tool.ts';
import type { SourceFile } from '../workspace/sources.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { Connection } from './connection.ts';
import { type ServerKind, serverKindOf } from './kinds.ts';

/** A source that the server has open. */
export interface Document extends SourceFile {
  uri: string;
  version: number;
}

const CHANGE = { created: 1, changed: 2, deleted: 3 };

export const serverOf = (workspace: Workspace, kind: ServerKind) =>
  workspace.keep(`server of ${kind.name}`, () => new Server(kind));

class Server {
  /** The latest connection, even if it has ended. */
  connection: Connection | undefined;
  readonly #kind: ServerKind;
  /** The size and time of each file, as the server was last told of them. */
  #stamps = new Map<string, string>();
  #options = '';
  #version = 0;
  #busy = false;
  #closed = false;

  constructor(kind: ServerKind) {
    this.#kind = kind;
  }

  /** Documents are open only for one call, so the server never holds a text that the disk no longer has. */
  async with<T>(
    sources: SourceFile[],
    context: CodingContext,
    use: (connection: Connection, documents: Document[]) => Promise<T>,
  ): Promise<T> {
    if (!(await context.deadline.poll(async () => this.#take())))
      throw new SurefootError('timeout', `the ${this.#kind.name} language server is busy with another call`);
    try {
      const connection = await this.#ready(context);
      const documents = sources.map((source) => this.#open(connection, source, context.workspace));
      return await use(connection, documents).finally(() => {
        for (const { uri } of documents) connection.tell('textDocument/didClose', { textDocument: { uri } });
        connection.published.clear();
      });
    } finally {
      this.#busy = false;
    }
  }

  close(): void {
    this.#closed = true;
    this.connection?.close();
  }

  #take(): boolean {
    const wasFree = !this.#busy;
    this.#busy = true;
    return wasFree;
  }

  #open(connection: Connection, source: SourceFile, { root }: Workspace): Document {
    const uri = pathToFileURL(join(root, source.path)).href;
    // The next version number stays free for one change to the open document.
    this.#version += 2;
    const version = this.#version;
    const languageId = this.#kind.extensions[extname(source.path)];
    connection.published.set(decodeURIComponent(uri), undefined);
    connection.tell('textDocument/didOpen', { textDocument: { uri, languageId, version, text: source.text } });
    return { ...source, uri, version };
  }

  async #ready(context: CodingContext): Promise<Connection> {
    const { workspace, deadline } = context;
    const kind = this.#kind;
    // Scanning the disk also finds what a shell or the user's editor has changed.
    const files = (await workspace.list(deadline))
      .filter((path) => serverKindOf(path) === kind || kind.settings.test(path))
      .map((path) => join(workspace.root, path));
    const stamps = new Map(files.map((path) => [path, stampOf(path)]));
    const changes = changesBetween(this.#stamps, stamps);
    const options = kind.options?.(files) ?? {};
    let connection = this.connection;
    const isKept = connection && !connection.ended && JSON.stringify(options) === this.#options;
    this.#stamps = stamps;
    this.#options = JSON.stringify(options);

    if (connection && isKept) {
      const kept = connection;
      await deadline.race(kept.initialized, () => kept.notReady());
      if (changes.length > 0) kept.tell('workspace/didChangeWatchedFiles', { changes });
    } else connection = await this.#start(options, context);
    if (kind.tellsWhenReady) {
      const { health, message } = await connection.until(
        deadline,
        () => connection.status?.quiescent && connection.status,
      );
      if (health === 'error')
        throw new SurefootError(
          'failed',
          `the ${kind.name} language server cannot read the project: ${quote(message ?? '', 400)}`,
        );
    }
    return connection;
  }

  async #start(options: object, context: CodingContext): Promise<Connection> {
    const { name, commands, install } = this.#kind;
    const failures: string[] = [];
    this.connection?.close();
    for (const command of commands(context)) {
      if (this.#closed) break;
      const connection = new Connection(this.#kind, command, options, context);
      this.connection = connection;
      try {
        await context.deadline.race(connection.initialized, () => connection.notReady());
        return connection;
      } catch (error) {
        if (hasCode(error, 'timeout')) throw error;
        connection.close();
        failures.push(`${quote(command[0] ?? '')}: ${(error as Error).message}`);
      }
    }
    const lack = failures.length > 0 ? 'starts' : 'is on the PATH';
    throw new SurefootError('failed', `no ${name} language server ${lack}, so nothing was checked`, {
      details: failures,
      next: install,
    });
  }
}

function stampOf(path: string): string {
  const entry = entryAt(path);
  return `${entry?.size} ${entry?.ctimeMs}`;
}

function changesBetween(before: Map<string, string>, after: Map<string, string>) {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .map((path) => ({
      uri: pathToFileURL(path).href,
      type: !before.has(path) ? CHANGE.created : after.has(path) ? CHANGE.changed : CHANGE.deleted,
    }));
}

// One running language server, in the read-only sandbox.

import type { Readable, Writable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, ErrorCodes, type MessageConnection, ResponseError } from 'vscode-jsonrpc/node';
import type { Diagnostic } from 'vscode-languageserver-types';
import { advise, flag } from '../../contracts/advice.ts';
import type { Deadline } from '../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { quote, tidy } from '../../text/text.ts';
import { startSandboxed } from '../processes/run.ts';
import type { CodingContext } from '../tool.ts';
import type { ServerKind } from './kinds.ts';

const CAPABILITIES = {
  workspace: { didChangeWatchedFiles: { dynamicRegistration: true } },
  textDocument: {
    diagnostic: { dynamicRegistration: true },
    publishDiagnostics: { versionSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
  experimental: { serverStatusNotification: true },
};
/** The protocol's error codes for a request that was cancelled by a change, and may be retried. */
const OVERTAKEN = [-32800, -32801, -32802];
/** The JSON-RPC library reports a broken connection with these codes, as if the server had answered. */
const BROKEN_PIPE: number[] = [ErrorCodes.MessageWriteError, ErrorCodes.PendingResponseRejected];
const MAX_COMPLAINT_CHARS = 2000;

/** rust-analyzer's status notification. */
interface Status {
  health: 'ok' | 'warning' | 'error';
  quiescent: boolean;
  message?: string | null;
}

interface Published {
  version?: number;
  diagnostics: Diagnostic[];
}

export class Connection {
  readonly command: string[];
  readonly initialized: Promise<unknown>;
  readonly close: () => void;
  /** Why the server has ended, once it has. */
  ended: SurefootError | undefined;
  status: Status | undefined;
  /** The latest diagnostics that the server pushed, for each open document. */
  readonly published = new Map<string, Published | undefined>();
  readonly #name: string;
  readonly #rpc: MessageConnection;
  readonly #gone: Promise<void>;

  constructor(kind: ServerKind, command: string[], initializationOptions: unknown, context: CodingContext) {
    const { workspace } = context;
    const { child, end } = startSandboxed(
      command,
      context,
      { readOnly: true, env: kind.env?.(workspace) ?? {} },
      'pipe',
    );
    this.command = command;
    this.#name = `the ${kind.name} language server`;
    this.close = () => {
      if (!this.ended) end();
    };
    this.#rpc = createMessageConnection(child.stdout as Readable, child.stdin as Writable);

    let complaint = '';
    child.stderr?.setEncoding('utf8').on('data', (text) => {
      complaint = (complaint + text).slice(-MAX_COMPLAINT_CHARS);
    });
    this.#gone = new Promise((resolve) => {
      child.on('error', (error) => {
        complaint = error.message;
      });
      child.on('exit', this.close).on('close', () => {
        const cause = tidy(/^.*(error|panic).*$/im.exec(complaint)?.[0] ?? complaint);
        this.ended = new SurefootError('failed', `${this.#name} ended${cause && `: ${quote(cause, 300)}`}`, {
          next: 'Nothing was checked. The next call starts it again.',
        });
        this.#rpc.dispose();
        resolve();
      });
    });

    // The server's own requests, such as to register for file changes, need no action from us.
    this.#rpc.onRequest(() => null);
    this.#rpc.onNotification('experimental/serverStatus', (status: Status) => {
      this.status = status;
    });
    this.#rpc.onNotification('textDocument/publishDiagnostics', (news: Published & { uri: string }) => {
      const uri = decodeURIComponent(news.uri);
      if (this.published.has(uri)) this.published.set(uri, news);
    });
    this.#rpc.listen();

    const rootUri = pathToFileURL(workspace.root).href;
    const workspaceFolders = [{ uri: rootUri, name: 'workspace' }];
    // No processId: the sandbox hides our process, so the server would think that it had died.
    const hello = { processId: null, rootUri, workspaceFolders, capabilities: CAPABILITIES, initializationOptions };
    this.initialized = this.#send('initialize', hello).then(() => this.tell('initialized', {}));
    unawaited(this.initialized);
  }

  /** Sends a notification. If the server has died, the next request reports that. */
  tell(method: string, params: object): void {
    const send = async () => this.#rpc.sendNotification(method, params);
    unawaited(send());
  }

  /** Sends a request. The result is undefined if the server lacks the method. */
  ask<T>(method: string, params: object, deadline: Deadline): Promise<T | undefined> {
    return this.until(deadline, async () => {
      try {
        return { answer: (await deadline.race(this.#send(method, params), () => this.notReady())) as T };
      } catch (error) {
        if (!(error instanceof ResponseError)) throw error;
        if (OVERTAKEN.includes(error.code)) return undefined;
        if (error.code === ErrorCodes.MethodNotFound) return { answer: undefined };
        throw new SurefootError('failed', `${this.#name} failed: ${quote(messageOf(error), 300)}`);
      }
    }).then(({ answer }) => answer);
  }

  async until<T>(deadline: Deadline, look: () => Promise<T | undefined | false> | T | undefined | false): Promise<T> {
    const found = await deadline.poll(async () => (this.ended ? Promise.reject(this.ended) : look()));
    if (found === undefined) throw this.notReady();
    return found;
  }

  notReady(): SurefootError {
    return new SurefootError('timeout', `${this.#name} is not ready yet, so nothing was checked`, {
      next: advise`It goes on loading. Call again, or give it longer with ${flag('timeout')}.`,
    });
  }

  async #send(method: string, params: object): Promise<unknown> {
    try {
      return await this.#rpc.sendRequest(method, params);
    } catch (error) {
      if (error instanceof ResponseError && !BROKEN_PIPE.includes(error.code)) throw error;
      this.close();
      await this.#gone;
      throw this.ended;
    }
  }
}

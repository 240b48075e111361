// The folder at which a model's relative paths start. Over stdio the client chose the server's current folder, often
// without meaning anything by it, so it is asked for its roots.
import { fileURLToPath } from 'node:url';
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type Root,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { CallerProcess } from '../daemon/link.ts';
import { isPlaceForFiles, makeDefaultFolder } from './default-folder.ts';

const ANSWER_MS = 5000;

export class WorkingFolder {
  readonly #caller: CallerProcess;
  readonly #startedIn: string;
  readonly #allowed: string[];
  #chosen: Promise<void> | undefined;

  /** It sets the `cwd` of `caller`, which each call reads. `allowed` are the folders of `--allow-folder`. */
  constructor(caller: CallerProcess, allowed: string[]) {
    this.#caller = caller;
    this.#startedIn = caller.cwd;
    this.#allowed = allowed;
  }

  follow(server: Server): void {
    server.setNotificationHandler('notifications/roots/list_changed', () => {
      this.#chosen = undefined;
    });
  }

  /** Comes before each call. Since the protocol's 2026 revision, the question is a result, and the call comes again. */
  async choose(server: Server, context: ServerContext): Promise<InputRequiredResult | undefined> {
    const envelope: Record<string, ClientCapabilities | undefined> = context.mcpReq.envelope ?? {};
    const stated = envelope[CLIENT_CAPABILITIES_META_KEY];
    const { inputResponses } = context.mcpReq;
    if (!this.#chosen && stated?.roots && !inputResponses)
      return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
    const answer = inputResponse(inputResponses, 'roots');
    this.#chosen ??= this.#take(answer.kind === 'roots' ? answer.roots : stated ? [] : rootsOf(server));
    await this.#chosen;
    return undefined;
  }

  async #take(roots: Root[] | Promise<Root[]>): Promise<void> {
    const candidates = [...(await roots).flatMap(pathOf), this.#startedIn];
    this.#caller.cwd =
      candidates.find((folder) => isPlaceForFiles(folder, this.#caller.env)) ??
      this.#allowed[0] ??
      makeDefaultFolder() ??
      this.#startedIn;
  }
}

/** Some clients say that they have roots, and then fail the question or leave it open. */
async function rootsOf(server: Server): Promise<Root[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  const answer = await server.listRoots(undefined, { timeout: ANSWER_MS }).catch(() => undefined);
  return answer?.roots ?? [];
}

function pathOf(root: Root): string[] {
  try {
    return [fileURLToPath(root.uri)];
  } catch {
    // It is on another machine.
    return [];
  }
}

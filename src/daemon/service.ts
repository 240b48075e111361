import { outputOf } from '../cli/output.ts';
import { type Invocation, parse, wantsJson } from '../cli/parse.ts';
import { Deadline } from '../contracts/deadline.ts';
import { auditFile } from '../hosts/node/audit-file.ts';
import { filesAt } from '../hosts/node/files.ts';
import { Keeper } from '../hosts/node/keeper.ts';
import { TOOLS } from '../tools/index.ts';
import { Registry } from '../tools/registry.ts';
import { resultOfError } from '../tools/reply.ts';
import type { Output, Request } from './wire.ts';

/** The reply's way back, and the client's exit. */
const REPLY_MS = 50;

export interface Client {
  /** Aborted when the client has gone. */
  signal: AbortSignal;
  journal(): Promise<void>;
}

/** One session's commands, from a command line to its output. */
export class Service {
  readonly keeper: Keeper;
  stopped = false;
  readonly #registry: Registry;

  constructor(home: string, folder: string) {
    this.keeper = new Keeper(home, folder);
    this.#registry = new Registry(TOOLS, auditFile(folder));
  }

  /** Returns nothing for a command that is the client's own. */
  async run({ argv, cwd, startedAt, env }: Request, client: Client): Promise<Output | undefined> {
    let invocation: Invocation;
    try {
      invocation = parse(argv);
    } catch (error) {
      return outputOf(resultOfError(error), wantsJson(argv));
    }
    if (!('tool' in invocation)) return undefined;

    const { tool, input, options } = invocation;
    const deadline = new Deadline(options.timeoutMs - REPLY_MS - Math.max(0, Date.now() - startedAt), client.signal);
    const result = await this.#registry.call(tool, input, {
      deadline,
      files: filesAt(cwd),
      yes: options.yes,
      journal: client.journal,
      connect: () => this.keeper.connect(options, deadline, env),
      stop: () => {
        this.stopped = true;
        return this.keeper.stop(true);
      },
    });
    return outputOf(result, options.json);
  }
}

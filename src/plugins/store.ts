// The plugins that have been added: their index, their copies, and the threads of those that are in use.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Deadline } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import { checkDescription, descriptionSchema, type PluginDescription } from './description.ts';
import { flawLines } from './files.ts';
import { manifestSchema } from './manifest.ts';
import { type Order, orderOf } from './order.ts';
import { PluginWorker } from './worker.ts';

const addedSchema = z.object({
  manifest: manifestSchema,
  /** The SHA-256 of the approved files, which also names the folder of their copy. */
  hash: z.string().regex(/^[\da-f]{64}$/),
  /** The folder that the plugin was added from. */
  from: z.string(),
  /** Stored so that the plugin's tools can be listed without running it. */
  mounts: descriptionSchema,
});

export const indexSchema = z.object({ plugins: z.array(addedSchema).default([]) });

export type InstalledPlugin = z.infer<typeof addedSchema>;
type Index = z.infer<typeof indexSchema>;
type Copy = Pick<InstalledPlugin, 'manifest' | 'hash'>;

export interface PluginHost {
  /** The index file. The plugins' copies are in the same folder. */
  index: { path: string; read(): Index; update(change: (index: Index) => Index): void };
  /** The ids of Surefoot's own tools. */
  taken: string[];
}

export class Store {
  readonly #host: PluginHost;
  /** The running threads, by their plugin's hash. */
  readonly #workers = new Map<string, PluginWorker>();
  #seen: { stamp: string; state: Order<InstalledPlugin> & { all: InstalledPlugin[] } } | undefined;

  constructor(host: PluginHost) {
    this.#host = host;
  }

  /** Read afresh each time, since any session may have added or removed a plugin. */
  get state(): Order<InstalledPlugin> & { all: InstalledPlugin[] } {
    const file = statSync(this.#host.index.path, { throwIfNoEntry: false });
    const stamp = `${file?.ino} ${file?.mtimeMs} ${file?.size}`;
    if (this.#seen?.stamp === stamp) return this.#seen.state;
    const { plugins: all } = this.#host.index.read();
    this.#seen = { stamp, state: { all, ...this.orderOf(all) } };
    this.stopAllBut(all);
    return this.#seen.state;
  }

  orderOf<Plugin extends Pick<InstalledPlugin, 'manifest' | 'mounts'>>(plugins: Plugin[]): Order<Plugin> {
    return orderOf(plugins, this.#host.taken);
  }

  update(change: (plugins: InstalledPlugin[]) => InstalledPlugin[]): void {
    this.#host.index.update(({ plugins }) => ({ plugins: change(plugins) }));
  }

  folderOf({ hash }: Pick<InstalledPlugin, 'hash'>): string {
    return join(this.#host.index.path, '..', hash);
  }

  /** Returns a plugin's thread. If need be it is started, after those of its dependencies. */
  async workerOf(plugin: InstalledPlugin, deadline: Deadline): Promise<PluginWorker> {
    const { usable } = this.state;
    if (!usable.some(({ hash }) => hash === plugin.hash))
      throw new SurefootError('failed', `the plugin ${plugin.manifest.name} has been replaced or removed`, {
        next: 'Call its tool again.',
      });
    const running = () => (this.#workers.get(plugin.hash)?.ended ? undefined : this.#workers.get(plugin.hash));
    if (!running()) {
      for (const dependency of usable.filter(({ manifest }) => plugin.manifest.dependsOn.includes(manifest.name)))
        await (await this.workerOf(dependency, deadline)).do({ do: 'describe' }, deadline);
    }
    const worker = running() ?? this.#start(plugin);
    this.#workers.set(plugin.hash, worker);
    return worker;
  }

  /** Loads a plugin in a short-lived thread, and returns its tools, adapters and providers. */
  async describe(copy: Copy, deadline: Deadline): Promise<PluginDescription> {
    const worker = this.#start(copy);
    try {
      const { value, flaws } = checkDescription(String(await worker.do({ do: 'describe' }, deadline)));
      if (value) return value;
      throw new SurefootError('failed', `what the plugin ${copy.manifest.name} mounts is not well formed`, {
        details: flawLines(flaws),
        next: 'Mend it, and build it again.',
      });
    } finally {
      worker.stop('has been described');
    }
  }

  stopAllBut(kept: Copy[]): void {
    for (const [hash, worker] of this.#workers) {
      if (kept.some((each) => each.hash === hash)) continue;
      worker.stop('was replaced, removed or stopped with its session');
      this.#workers.delete(hash);
    }
  }

  #start(copy: Copy): PluginWorker {
    return new PluginWorker(copy.manifest.name, join(this.folderOf(copy), copy.manifest.entry));
  }
}

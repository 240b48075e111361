// Plugins. Nothing loads this until one has been added or is about to be.
import type { Additions } from '../agent/toolbox.ts';
import type { AdapterFinder } from '../driver/pipeline/added-adapter.ts';
import type { Tool } from '../tools/tool.ts';
import { findAdapter } from './adapters.ts';
import { managingTools } from './manage.ts';
import { contextTool } from './providers.ts';
import { type PluginHost, Store } from './store.ts';
import { pluginTools } from './tools.ts';

export { indexSchema } from './store.ts';

/** The plugins as one session has them. */
export class Plugins {
  readonly managing: Tool[];
  /** The tool through which the agent's loop runs context providers. No model is offered it. */
  readonly context: Tool;
  readonly #store: Store;
  readonly #tools = new WeakMap<object, Tool[]>();

  constructor(host: PluginHost) {
    this.#store = new Store(host);
    this.managing = managingTools(this.#store);
    this.context = contextTool(this.#store);
  }

  get additions(): Additions {
    const { usable } = this.#store.state;
    const tools = this.#tools.get(usable) ?? usable.flatMap((plugin) => pluginTools(plugin, this.#store));
    this.#tools.set(usable, tools);
    return { tools, hasProviders: usable.some(({ mounts }) => mounts.providers.length > 0) };
  }

  /** Why the plugin that has this tool is left out, if one is. */
  troubleWith(id: string): string | undefined {
    const { all, troubles } = this.#store.state;
    const name = all.find(({ mounts }) => mounts.tools.some((tool) => tool.id === id))?.manifest.name ?? '';
    return troubles.has(name) ? `the plugin ${name} is left out: ${troubles.get(name)}` : undefined;
  }

  readonly findAdapter: AdapterFinder = (...wanted) => findAdapter(this.#store, ...wanted);

  close(): void {
    this.#store.stopAllBut([]);
  }
}

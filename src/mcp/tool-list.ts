// The tools on offer, which change as plugins and workflows come and go.
import type { Tool } from '../tools/tool.ts';

export class ToolList {
  readonly #read: () => Promise<Tool[]>;
  readonly #listeners = new Set<() => void>();
  #last: Tool[] | undefined;

  constructor(read: () => Promise<Tool[]>) {
    this.#read = read;
  }

  /** If they are not those of the last time, the listeners are told. */
  async current(): Promise<Tool[]> {
    const tools = await this.#read();
    const before = this.#last ?? tools;
    this.#last = tools;
    if (tools.length !== before.length || tools.some((tool, at) => tool !== before[at]))
      for (const listener of this.#listeners) listener();
    return tools;
  }

  /** Returns the function that ends the listening. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}

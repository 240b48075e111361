// The tools that are loaded only when they are wanted, so that a browser command starts without them.
import type { CodingPack } from '../../../coding/coding.ts';
import type { Tool } from '../../../tools/tool.ts';
import { settingsIn } from '../settings.ts';
import { NODE_TOOLS } from './index.ts';

export class Catalogue {
  readonly #home: string;
  readonly #folder: string;
  #coding: CodingPack | undefined;

  /** `folder` is the session's. */
  constructor(home: string, folder = home) {
    this.#home = home;
    this.#folder = folder;
  }

  /** Whether its tools remember something that would be lost with the session. */
  get isInUse(): boolean {
    return this.#coding?.isInUse === true;
  }

  async all(): Promise<Tool[]> {
    return [...NODE_TOOLS, ...(await this.late())];
  }

  async late(): Promise<Tool[]> {
    const { CodingPack } = await import('../../../coding/coding.ts');
    const [home, folder] = [this.#home, this.#folder];
    this.#coding ??= new CodingPack({
      home,
      folder,
      settings: () => settingsIn(home).config.read().coding,
      toolIds: () => this.#ids(),
    });
    return this.#coding.tools;
  }

  async #ids(): Promise<{ own: string[]; mounted: string[] }> {
    const all = (await this.all()).map(({ id }) => id);
    const own = [...NODE_TOOLS, ...(this.#coding?.tools ?? [])].map(({ id }) => id);
    return { own, mounted: all.filter((id) => !own.includes(id)) };
  }

  async close(): Promise<void> {
    await this.#coding?.close();
  }
}

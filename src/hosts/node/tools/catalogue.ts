// The tools that are loaded only when they are wanted, so that a browser command starts without them.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Additions } from '../../../agent/toolbox.ts';
import type { CodingPack } from '../../../coding/coding.ts';
import { advise, command } from '../../../contracts/advice.ts';
import { SurefootError } from '../../../contracts/errors.ts';
import type { AdapterFinder } from '../../../driver/pipeline/added-adapter.ts';
import type { Plugins } from '../../../plugins/plugins.ts';
import type { Tool } from '../../../tools/tool.ts';
import { SAVED_PREFIX } from '../../../workflows/tools/saved.ts';
import { settingsIn } from '../settings.ts';
import { StoredFile } from '../stored.ts';
import { NODE_TOOLS } from './index.ts';
import { SavedTools } from './saved.ts';

export class Catalogue {
  readonly #home: string;
  readonly #folder: string;
  readonly #pluginIndex: string;
  readonly #saved: SavedTools;
  readonly #checkCommandLine: (argv: string[]) => string[];
  #coding: CodingPack | undefined;
  #plugins: Plugins | undefined;

  /** `folder` is the session's. A catalogue that only lists its tools needs neither that nor `checkCommandLine`. */
  constructor(home: string, folder = home, checkCommandLine = (argv: string[]) => argv) {
    this.#checkCommandLine = checkCommandLine;
    this.#home = home;
    this.#folder = folder;
    this.#saved = new SavedTools(home);
    this.#pluginIndex = join(home, 'plugins', 'index.json');
  }

  /** Whether its tools remember something that would be lost with the session. */
  get isInUse(): boolean {
    return this.#coding?.isInUse === true;
  }

  /** Surefoot's own tools. */
  async all(): Promise<Tool[]> {
    return [...NODE_TOOLS, ...(await this.#codingTools()), ...(await this.#loadPlugins()).managing];
  }

  /** What plugins add, as of now. */
  async additions(): Promise<Additions> {
    return existsSync(this.#pluginIndex) ? (await this.#loadPlugins()).additions : { tools: [], hasProviders: false };
  }

  /** Loads the group of tools that has this id. For an unknown id it loads all, so that the error can suggest one. */
  async load(id: string): Promise<Tool[]> {
    if (id.startsWith('coding_')) return this.#codingTools();
    const saved = id.startsWith(SAVED_PREFIX) ? await this.#saved.all() : [];
    if (saved.some((tool) => tool.id === id)) return saved;
    const plugins = await this.#loadPlugins();
    const tools = [...plugins.managing, ...plugins.additions.tools];
    if ([...tools, plugins.context].some((tool) => tool.id === id)) return [...tools, plugins.context];
    const trouble = plugins.troubleWith(id);
    if (trouble) throw new SurefootError('failed', trouble, { next: advise`Run ${command('plugin list')}.` });
    return [...(await this.#codingTools()), ...tools, ...saved];
  }

  readonly findAdapter: AdapterFinder = async (...wanted) =>
    existsSync(this.#pluginIndex) ? (await this.#loadPlugins()).findAdapter(...wanted) : undefined;

  async close(): Promise<void> {
    this.#plugins?.close();
    await this.#coding?.close();
  }

  async #codingTools(): Promise<Tool[]> {
    const { CodingPack } = await import('../../../coding/coding.ts');
    const [home, folder] = [this.#home, this.#folder];
    this.#coding ??= new CodingPack({
      home,
      folder,
      settings: () => settingsIn(home).config.read().coding,
      toolIds: () => this.#ids(),
      checkCommandLine: this.#checkCommandLine,
    });
    return this.#coding.tools;
  }

  async #ids(): Promise<{ own: string[]; mounted: string[] }> {
    const idsOf = (tools: Tool[]) => tools.map(({ id }) => id);
    return { own: idsOf(await this.all()), mounted: idsOf((await this.additions()).tools) };
  }

  async #loadPlugins(): Promise<Plugins> {
    const { Plugins, indexSchema } = await import('../../../plugins/plugins.ts');
    this.#plugins ??= new Plugins({
      index: new StoredFile(this.#pluginIndex, indexSchema, 'Mend the file, or remove it and add the plugins again.'),
      taken: NODE_TOOLS.map(({ id }) => id),
    });
    return this.#plugins;
  }
}

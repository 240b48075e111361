// The tools that add, list and remove plugins.

import { resolve } from 'node:path';
import { type Advice, advise, command } from '../contracts/advice.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { capped, plural, quote } from '../text/text.ts';
import { defineTool, type Tool } from '../tools/tool.ts';
import { addParameters, listParameters, PLUGIN_COMMANDS, removeParameters } from './commands.ts';
import { copyPlugin, discard, readPlugin } from './files.ts';
import type { InstalledPlugin, Store } from './store.ts';

const LOAD_MS = 10_000;
const MAX_LINES = 200;
const NOTHING: InstalledPlugin['mounts'] = { tools: [], adapters: [], providers: [] };

const titleOf = ({ manifest }: Pick<InstalledPlugin, 'manifest'>) => `${manifest.name} ${manifest.version}`;

function factsOf({ manifest: { name, version, description, dependsOn }, hash, from, mounts }: InstalledPlugin) {
  const tools = mounts.tools.map(({ id }) => id);
  const [adapters, providers] = [mounts.adapters, mounts.providers].map((all) => all.map((each) => each.name));
  return { name, version, description, dependsOn, hash, from, tools, adapters, providers };
}

const mountLines = ({ mounts: { tools, adapters, providers } }: InstalledPlugin) => [
  ...tools.map(({ id, risk, description }) => `  tool ${id} (${risk}): ${quote(description, 160)}`),
  ...adapters.map(({ name }) => `  adapter ${quote(name)}`),
  ...providers.map(({ name }) => `  provider ${quote(name)}`),
];

/** Returns the plugins with this one added. Throws if it could not be loaded, or would make another unusable. */
function including(plugin: InstalledPlugin, plugins: InstalledPlugin[], store: Store): InstalledPlugin[] {
  const { name } = plugin.manifest;
  const refuse = (why: string, next: Advice) => new SurefootError('failed', `cannot add ${name}: ${why}`, { next });
  const old = plugins.find(({ manifest }) => manifest.name === name);
  if (old && old.from !== plugin.from) {
    const next = advise`Give it another name, or run ${command(`plugin remove ${name}`)} first.`;
    throw refuse(`a plugin of that name was added from ${quote(old.from)}`, next);
  }
  const all = old ? plugins.with(plugins.indexOf(old), plugin) : [...plugins, plugin];
  const before = store.orderOf(plugins).troubles;
  const { troubles } = store.orderOf(all);
  const [harmed, why] = [...troubles].find(([other]) => !before.has(other)) ?? [];
  const trouble = troubles.get(name) ?? (harmed && `${harmed} would be left out, because ${why}`);
  if (trouble) throw refuse(trouble, advise`Nothing was changed. Run ${command('plugin list')} to see the others.`);
  return all;
}

const add = (store: Store) =>
  defineTool({
    id: 'plugin_add',
    description:
      'Add a built plugin, or replace it after a change, so that its tools can be called. The user must approve it. ' +
      'Not before it validates and builds.',
    parameters: addParameters,
    pack: 'coding',
    risk: 'dangerous',
    permissions: ['files'],
    timeoutMs: () => 30_000,
    commands: [PLUGIN_COMMANDS.plugin_add],

    async execute({ path }, { authority, env, files, deadline, permit }) {
      const workspace = authority.asker !== 'user' && env.SUREFOOT_WORKSPACE;
      const from = await files.folder(workspace ? resolve(await files.folder(workspace), path) : path);
      const read = await readPlugin(from, deadline);
      const { manifest, hash, newerSource } = read;
      if (newerSource) {
        const why = `its build, ${quote(manifest.entry)}, is older than ${quote(newerSource)}`;
        throw new SurefootError('failed', `cannot add ${manifest.name}: ${why}`, {
          next: 'Build it again. If the build is right as it is, touch that file.',
        });
      }
      // Checked first, so that nobody is asked to approve a plugin that cannot be added.
      including({ manifest, hash, from, mounts: NOTHING }, store.state.all, store);
      const details = [quote(manifest.description, 300), `${plural(read.files.size, 'file')} in ${quote(from)}`];
      await permit({
        action: 'add plugin',
        stake: 'install',
        byHand: 'Ask the user to read the plugin, and to run `surefoot plugin add .` in its folder.',
        danger: {
          subject: `the plugin ${titleOf(read)}`,
          does: 'run its code with all your rights',
          details: [...details, `sha256 ${hash}`],
        },
      });

      const old = store.state.all.find((each) => each.manifest.name === manifest.name);
      await copyPlugin(read, store.folderOf(read));
      try {
        const plugin = { manifest, hash, from, mounts: await store.describe(read, deadline.reserving(500)) };
        store.update((plugins) => including(plugin, plugins, store));
        return {
          exit: 0,
          lines: [`${old ? 'replaced' : 'added'} ${titleOf(plugin)}`, ...mountLines(plugin)],
          data: { plugin: factsOf(plugin), replaced: old !== undefined },
        };
      } finally {
        const unused = [read, old ?? read].filter((copy) => !store.state.all.some((each) => each.hash === copy.hash));
        for (const copy of unused) await discard(store.folderOf(copy));
      }
    },
  });

const list = (store: Store) =>
  defineTool({
    id: 'plugin_list',
    description: 'List the plugins that have been added, with what each mounts or what is wrong with it.',
    parameters: listParameters,
    pack: 'coding',
    risk: 'read',
    permissions: [],
    timeoutMs: () => 30_000,
    commands: [PLUGIN_COMMANDS.plugin_list],

    async execute(_, { deadline }) {
      const { all, usable, troubles } = store.state;
      const problems = new Map(troubles);
      for (const plugin of usable) {
        const { name, dependsOn } = plugin.manifest;
        const broken = dependsOn.find((needed) => problems.has(needed));
        if (broken) problems.set(name, `it depends on ${broken}, which does not load`);
        else await store.describe(plugin, deadline.reserving(500).within(LOAD_MS)).catch(noteIn(problems, name));
      }
      const plugins = [...new Set([...usable, ...all])];
      const lines = plugins.flatMap((plugin) => {
        const problem = problems.get(plugin.manifest.name);
        return [`${titleOf(plugin)}, from ${quote(plugin.from)}`, ...(problem ? [`! ${problem}`] : mountLines(plugin))];
      });
      return {
        exit: 0,
        lines: lines.length > 0 ? capped(lines, MAX_LINES) : ['no plugin has been added'],
        data: { plugins: plugins.map((each) => ({ ...factsOf(each), problem: problems.get(each.manifest.name) })) },
      };
    },
  });

const noteIn = (problems: Map<string, string>, name: string) => (error: unknown) =>
  problems.set(name, messageOf(error));

const remove = (store: Store) =>
  defineTool({
    id: 'plugin_remove',
    description: 'Remove a plugin that has been added. Not needed before adding it again.',
    parameters: removeParameters,
    pack: 'coding',
    risk: 'dangerous',
    permissions: [],
    commands: [PLUGIN_COMMANDS.plugin_remove],

    async execute({ name }, { permit }) {
      const { all, troubles: before } = store.state;
      const plugin = all.find(({ manifest }) => manifest.name === name);
      if (!plugin)
        throw new SurefootError('usage', `there is no plugin ${quote(name)}`, {
          next: advise`Run ${command('plugin list')}.`,
        });
      await permit({ action: 'remove plugin', danger: { subject: `the plugin ${name}`, does: 'be removed' } });
      store.update((plugins) => plugins.filter(({ manifest }) => manifest.name !== name));
      await discard(store.folderOf(plugin));
      const leftOut = [...store.state.troubles].filter(([other]) => !before.has(other));
      return {
        exit: 0,
        lines: [`removed ${titleOf(plugin)}`, ...leftOut.map(([other, why]) => `! ${other} is now left out: ${why}`)],
        data: { removed: name, leftOut: leftOut.map(([other]) => other) },
      };
    },
  });

export const managingTools = (store: Store): Tool[] => [add, list, remove].map((tool) => tool(store));

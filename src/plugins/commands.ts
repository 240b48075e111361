// How the tools that manage plugins are spelt. The command line knows this much without loading the rest.
import { z } from 'zod';
import { spell } from '../tools/spell.ts';

export const addParameters = z.strictObject({
  path: z.string().min(1).max(4096).describe('the folder with plugin.json'),
});
export const listParameters = z.strictObject({});
export const removeParameters = z.strictObject({ name: z.string().min(1).max(100) });

export const PLUGIN_COMMANDS = {
  plugin_add: spell(addParameters, 'plugin add DIR', 'Add a built plugin, or replace it. It needs approval', {
    path: 'DIR',
  }),
  plugin_list: spell(listParameters, 'plugin list', 'List the plugins, with what each mounts or what is wrong with it'),
  plugin_remove: spell(removeParameters, 'plugin remove NAME', 'Remove a plugin'),
};

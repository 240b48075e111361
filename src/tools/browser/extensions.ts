import { z } from 'zod';
import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Extension } from '../../contracts/ports.ts';
import { toolbarAction } from '../../driver/actions/extension.ts';
import { quote } from '../../text/text.ts';
import { resultOfOutcome } from '../reply.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';

const id = z.string().min(1).describe("the extension's id, or its name");
const list = z.strictObject({ do: z.literal('list') });
const load = z.strictObject({
  do: z.literal('load'),
  dir: z.string().min(1).describe('the folder of its manifest.json'),
});
const reload = z.strictObject({ do: z.literal('reload'), id });
const action = z.strictObject({ do: z.literal('action'), id });
const uninstall = z.strictObject({ do: z.literal('uninstall'), id });

const lineOf = ({ id, name, version, path, enabled }: Extension) =>
  `${id} ${quote(name, 80)} ${version}${enabled ? '' : ' disabled'} ${quote(path)}`;

export const browserExtensions = defineTool({
  id: 'browser_extensions',
  description:
    'Load, list, reload or remove an unpacked extension, or press its toolbar button. Not for one from the store.',
  parameters: z.discriminatedUnion('do', [list, load, reload, action, uninstall]),
  pack: 'extensions',
  risk: 'dangerous',
  permissions: ['browser', 'files'],
  commands: [
    spell(load, 'extension load DIR', 'Load an unpacked extension, and print its id'),
    spell(list, 'extension list', 'List the unpacked extensions'),
    spell(reload, 'extension reload ID', 'Load an extension again from its folder'),
    spell(action, 'extension action ID', "Press an extension's toolbar button; its popup becomes the current tab"),
    spell(uninstall, 'extension uninstall ID', 'Remove an unpacked extension'),
  ],

  async execute(request, context) {
    const folder = request.do === 'load' ? await context.files.folder(request.dir) : '';
    const { tabs, deadline } = await context.page();
    const port = tabs.browser.extensions;
    const loaded = () => tabs.inTime(port.list(), deadline);
    const install = async (path: string, verb: string) => {
      const danger = { subject: `the extension in ${quote(path)}`, does: 'run its code in the browser' };
      await context.permit({ action: `${request.do} extension`, danger, stake: 'bypass' });
      const id = await tabs.inTime(port.load(path), deadline);
      const extension = named(await loaded(), id);
      const lines = [`${verb} ${quote(extension.name, 80)} ${extension.version}`];
      return { exit: 0, lines, body: id, data: { ...extension } };
    };
    if (request.do === 'load') return install(folder, 'loaded');

    const extensions = await loaded();
    if (request.do === 'list') {
      const lines = extensions.length > 0 ? extensions.map(lineOf) : ['no unpacked extension is loaded'];
      return { exit: 0, lines, data: { extensions } };
    }
    const extension = named(extensions, request.id);
    if (request.do === 'reload') return install(extension.path, 'reloaded');
    if (request.do === 'action')
      return resultOfOutcome(await context.act({ name: 'extension action', plan: toolbarAction(extension) }));

    const subject = `uninstalling ${quote(extension.name, 80)}`;
    await context.permit({ action: 'uninstall extension', danger: { subject, does: 'delete its data' } });
    await tabs.inTime(port.uninstall(extension.id), deadline);
    return { exit: 0, lines: [`uninstalled ${quote(extension.name, 80)}`], data: { ...extension } };
  },
});

function named(extensions: Extension[], key: string): Extension {
  const matches = extensions.filter(({ id, name }) => id === key || name === key);
  if (matches[0] && matches.length === 1) return matches[0];
  throw new SurefootError(
    'refused',
    `${matches[0] ? 'several extensions are' : 'no unpacked extension is'} ${quote(key, 80)}`,
    {
      details: extensions.map(lineOf),
      next: extensions.length > 0 ? 'Use one of these ids.' : advise`Run ${command('extension load DIR')} first.`,
    },
  );
}

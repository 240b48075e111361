// From the user's settings to the parts of an agent.

import type { Parts } from '../../agent/assemble.ts';
import type { TaskTerms } from '../../agent/events.ts';
import { DEFAULT_LIMITS } from '../../agent/limits.ts';
import { createModel } from '../../agent/models/index.ts';
import { httpTransport } from '../../agent/mounts.ts';
import type { Send } from '../../agent/toolbox.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { FilesPort } from '../../contracts/ports.ts';
import { type Leave, PanelService } from '../../hosts/chrome/service.ts';
import { config, currentPolicy, preferences } from '../../hosts/chrome/settings.ts';
import { browserBookmarks } from '../../hosts/chrome/tools/bookmarks.ts';
import { CHROME_TOOLS } from '../../hosts/chrome/tools/index.ts';
import type { ToolCall } from '../../tools/call.ts';
import { resultOfError } from '../../tools/reply.ts';
import { sessionStop } from '../../tools/stop.ts';
import type { Result, Tool } from '../../tools/tool.ts';
import { person, service } from '../shell/work.ts';
import { remarksOn } from './briefing.ts';

const PACKS = ['core', 'browser-data'];

export function partsOf(
  terms: TaskTerms,
  files: FilesPort,
  { approver, complain }: Pick<Parts, 'approver' | 'complain'>,
): Parts {
  const leave = { restraint: terms.restraint, files };
  const policy = currentPolicy();
  const { model = '', providers, mcpServers } = config.get();
  const tools = CHROME_TOOLS.filter(({ id, pack }) => PACKS.includes(pack) && id !== sessionStop.id);
  const transports = Object.entries(mcpServers).flatMap(([name, server]) =>
    'url' in server ? [[name, () => httpTransport(server)] as const] : [],
  );
  return {
    model: createModel({ model }, { env: {}, providers }),
    limits: DEFAULT_LIMITS,
    policy,
    approver,
    pictures: preferences.get().pictures,
    skills: [],
    remarks: remarksOn(terms),
    own: { tools, send: through(service, leave, addsBookmark) },
    transports: Object.fromEntries(transports),
    register: (mounted) => through(new PanelService(person, [...CHROME_TOOLS, ...mounted]), leave, actsAmong(mounted)),
    complain,
  };
}

const addsBookmark = ({ tool, input }: ToolCall) => tool === browserBookmarks.id && Object(input).do === 'add';
const actsAmong = (mounted: Tool[]) => (call: ToolCall) =>
  mounted.some(({ id, risk }) => id === call.tool && risk !== 'read');

/** The gate sees only what pages send, so a restrained task is refused the calls that `writeElsewhere`. */
const through =
  (target: PanelService, leave: Leave, writeElsewhere: (call: ToolCall) => boolean): Send =>
  async (call, signal) =>
    leave.restraint && writeElsewhere(call) ? withheld(leave.restraint) : target.call(call, signal, leave);

function withheld(restraint: string): Result {
  const error = new SurefootError('usage', `this would change something, and was not run: ${restraint} is on`, {
    cause: 'restrained',
    next: 'Do not try another way.',
  });
  return resultOfError(error);
}

// From the user's settings to the parts of an agent.

import type { Parts } from '../../agent/assemble.ts';
import { DEFAULT_LIMITS } from '../../agent/limits.ts';
import { createModel } from '../../agent/models/index.ts';
import { httpTransport } from '../../agent/mounts.ts';
import type { Send } from '../../agent/toolbox.ts';
import { PanelService } from '../../hosts/chrome/service.ts';
import { config, currentPolicy, preferences } from '../../hosts/chrome/settings.ts';
import { CHROME_TOOLS } from '../../hosts/chrome/tools/index.ts';
import type { Approver } from '../../tools/approval.ts';
import { sessionStop } from '../../tools/stop.ts';
import { person, service } from '../shell/work.ts';

const PACKS = ['core', 'browser-data'];

export function partsOf(approver: Approver, complain: Parts['complain']): Parts {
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
    own: { tools, send: through(service) },
    transports: Object.fromEntries(transports),
    register: (mounted) => through(new PanelService(person, [...CHROME_TOOLS, ...mounted])),
    complain,
  };
}

const through =
  (target: PanelService): Send =>
  (call, signal) =>
    target.call(call, signal);

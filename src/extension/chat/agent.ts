// From the user's settings to an agent.
import { type Agent, DEFAULT_LIMITS } from '../../agent/loop.ts';
import { createModel } from '../../agent/models/index.ts';
import { httpTransport, mount } from '../../agent/mounts.ts';
import { type Send, Toolbox } from '../../agent/toolbox.ts';
import { Service } from '../../hosts/chrome/service.ts';
import { config, currentPolicy, preferences } from '../../hosts/chrome/settings.ts';
import { CHROME_TOOLS } from '../../hosts/chrome/tools/index.ts';
import { sessionStop } from '../../tools/stop.ts';
import { person, service } from '../shell/work.ts';

const PACKS = ['core', 'browser-data'];

/** `complain` is told of an MCP server that has to be left out. */
export async function assemble(complain: (message: string) => void, signal: AbortSignal) {
  const { secrets, allowedSites } = currentPolicy();
  const { model: name = '', providers, mcpServers } = config.get();
  const model = createModel({ model: name }, { env: {}, providers });
  const tools = CHROME_TOOLS.filter(
    ({ id, pack }) => PACKS.includes(pack) && id !== sessionStop.id && (model.sees || id !== 'page_screenshot'),
  );
  const transports = Object.entries(mcpServers).flatMap(([name, server]) =>
    'url' in server ? [[name, () => httpTransport(server)] as const] : [],
  );
  const mounted = await mount(Object.fromEntries(transports), complain, signal);
  const foreign = new Service(person, [...CHROME_TOOLS, ...mounted.tools.map(({ tool }) => tool)]);

  const agent: Omit<Agent, 'approver' | 'onEvent'> = {
    model,
    limits: DEFAULT_LIMITS,
    toolbox: new Toolbox({ tools, send: through(service) }, { tools: mounted.tools, send: through(foreign) }),
    briefing: { skills: [], secrets: secrets.origins, allowedSites: allowedSites.at(-1) ?? [] },
    pictures: preferences.get().pictures,
  };
  return { agent, secrets, close: mounted.close };
}

const through =
  (target: Service): Send =>
  (call, signal) =>
    target.call(call, signal);

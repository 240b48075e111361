// The real loop with no browser: its tools answer from a description of the world, which a test changes as it likes.
import { DEFAULT_LIMITS } from '../../src/agent/limits.ts';
import { runTask } from '../../src/agent/loop.ts';
import { Toolbox } from '../../src/agent/toolbox.ts';
import { TOOLS } from '../../src/tools/index.ts';

const tools = TOOLS.filter(({ pack }) => pack === 'core');

export const rows = (count, word = 'parcel') => Array.from({ length: count }, (_, n) => `The ${word} ${n} has left`);

/** `world()` gives `{ page, result, tabs, plugin, news, image }`, all optional. `events` is the chat, and grows. */
export function runIn(world, model, { task = 'Count the parcels', events = [], context, onEvent = () => undefined }) {
  let calls = events.length;
  const send = async ({ tool }) => {
    const { page = [], result = [], tabs = 1, plugin, news, image } = world();
    const open = Array.from({ length: tabs }, (_, id) => ({
      id,
      title: 'Depot',
      url: 'http://depot.test/',
      current: !id,
    }));
    const told = news && { news: { undoing: [], notes: [news], facts: [] } };
    if (tool === 'browser_tabs') return { exit: 0, lines: [], data: { tabs: open } };
    if (tool === 'plugin_context') return { exit: 0, lines: [], data: { provided: plugin ? [plugin] : [], ...told } };
    if (tool === 'page_read') return { exit: 0, lines: page, data: {} };
    // No two results are the same, or the loop would end the run as going round in circles.
    return { exit: 0, lines: [`result ${calls++}`, ...result], data: {}, image };
  };
  const agent = {
    model,
    toolbox: new Toolbox({ tools, send, additions: async () => ({ tools: [], hasProviders: true }) }),
    approver: async () => 'nobody',
    briefing: { skills: [], secrets: {}, allowedSites: [] },
    limits: { ...DEFAULT_LIMITS, ...(context && { context }) },
    pictures: false,
    onEvent,
  };
  return runTask(agent, task, events, new AbortController().signal);
}

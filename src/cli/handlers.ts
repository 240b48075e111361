// What each of the command line's own commands runs. They are declared in `commands/`.
import { version } from '../../package.json';
import type { OwnName } from '../commands/index.ts';
import { decideDoubts, listDoubts } from './batches/doubts.ts';
import { runFile } from './batches/run.ts';
import { work } from './batches/worker.ts';
import type { Handler } from './handler.ts';
import { help } from './help.ts';
import { install } from './install.ts';
import { mcp } from './mcp.ts';
import { PAIRING_HANDLERS } from './pair.ts';
import { prune } from './prune.ts';
import { record } from './record.ts';
import { SETTINGS_HANDLERS } from './settings.ts';

/** Loaded on demand, so that no other command loads the models' libraries. */
const agent = () => import('./agent/agent.ts');

export const HANDLERS: Record<OwnName | 'version', Handler> = {
  batch: runFile,
  'batch doubts': listDoubts,
  'batch decide': decideDoubts,
  worker: work,
  'workflow record': record,
  run: async (context) => (await agent()).run(context),
  chat: async (context) => (await agent()).chat(context),
  'chat list': async (context) => (await agent()).listChats(context),
  trace: async (context) => (await import('./trace.ts')).trace(context),
  ...SETTINGS_HANDLERS,
  ...PAIRING_HANDLERS,
  prune,
  mcp,
  'mcp install': async (context) => (await import('./mcp-clients/install.ts')).installInClient(context),
  install,
  help,
  version: async () => ({ exit: 0, lines: [version], data: { version } }),
};

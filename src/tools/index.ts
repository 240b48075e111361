import { pageAct } from './browser/act.ts';
import { pageEval } from './browser/eval.ts';
import { browserExtensions } from './browser/extensions.ts';
import { pageRead } from './browser/read.ts';
import { browserTabs } from './browser/tabs.ts';
import { pageWait } from './browser/wait.ts';
import { ticketConfirm } from './confirm.ts';
import { DEBUG_TOOLS } from './debug/index.ts';
import { READING_TOOLS } from './reading/index.ts';
import { STATE_TOOLS } from './state/index.ts';
import { sessionStop } from './stop.ts';

export const TOOLS = [
  pageAct,
  pageRead,
  pageWait,
  pageEval,
  ...READING_TOOLS,
  browserTabs,
  ...DEBUG_TOOLS,
  ...STATE_TOOLS,
  browserExtensions,
  ticketConfirm,
  sessionStop,
];

import { pageAct } from './browser/act.ts';
import { pageEval } from './browser/eval.ts';
import { pageRead } from './browser/read.ts';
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
  ...DEBUG_TOOLS,
  ...STATE_TOOLS,
  ticketConfirm,
  sessionStop,
];

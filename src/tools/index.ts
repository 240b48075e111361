import { pageAct } from './browser/act.ts';
import { pageEval } from './browser/eval.ts';
import { pageRead } from './browser/read.ts';
import { pageScreenshot } from './browser/screenshot.ts';
import { pageWait } from './browser/wait.ts';
import { ticketConfirm } from './confirm.ts';
import { sessionStop } from './stop.ts';

export const TOOLS = [pageAct, pageRead, pageWait, pageScreenshot, pageEval, ticketConfirm, sessionStop];

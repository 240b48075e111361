import type { Tool } from '../tool.ts';
import { pageConsole } from './console.ts';
import { pageEmulate } from './emulate.ts';
import { pageIntercept } from './intercept.ts';
import { pageNetwork } from './network.ts';

export const DEBUG_TOOLS: Tool[] = [pageConsole, pageNetwork, pageIntercept, pageEmulate];

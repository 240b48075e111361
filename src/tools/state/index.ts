import type { Tool } from '../tool.ts';
import { browserClear } from './clear.ts';
import { browserCookies } from './cookies.ts';
import { pageStorage } from './dom-storage.ts';
import { browserState } from './state.ts';

export const STATE_TOOLS: Tool[] = [browserCookies, pageStorage, browserClear, browserState];

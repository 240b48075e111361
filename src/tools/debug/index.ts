import type { Tool } from '../tool.ts';

export const DEBUG_TOOLS: Tool[] = [];

import type { Tool } from '../tool.ts';

export const STATE_TOOLS: Tool[] = [];

import { TOOLS } from '../../../tools/index.ts';
import type { Tool } from '../../../tools/tool.ts';

/** Every tool that the extension has. */
export const CHROME_TOOLS: Tool[] = [...TOOLS.filter(({ pack }) => pack !== 'extensions')];

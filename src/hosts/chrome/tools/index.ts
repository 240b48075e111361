import { TOOLS } from '../../../tools/index.ts';
import type { Tool } from '../../../tools/tool.ts';
import { browserBookmarks } from './bookmarks.ts';
import { browserDownloads } from './downloads.ts';
import { browserHistory } from './history.ts';

/** Every tool that the extension has. */
export const CHROME_TOOLS: Tool[] = [
  ...TOOLS.filter(({ pack }) => pack !== 'extensions'),
  browserHistory,
  browserBookmarks,
  browserDownloads,
];

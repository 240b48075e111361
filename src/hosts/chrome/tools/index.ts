import { TOOLS } from '../../../tools/index.ts';
import type { Tool } from '../../../tools/tool.ts';
import { workflowFinish, workflowRecord } from '../../../workflows/tools/record.ts';
import { workflowRun } from '../../../workflows/tools/run.ts';
import { workflowSave } from '../../../workflows/tools/save.ts';
import { workflowHost } from '../workflows.ts';
import { browserBookmarks } from './bookmarks.ts';
import { browserDownloads } from './downloads.ts';
import { browserHistory } from './history.ts';

/** Every tool that the extension has. */
export const CHROME_TOOLS: Tool[] = [
  ...TOOLS.filter(({ pack }) => pack !== 'extensions'),
  ...[workflowSave, workflowRun, workflowRecord].map((tool) => tool(workflowHost)),
  workflowFinish,
  browserHistory,
  browserBookmarks,
  browserDownloads,
];

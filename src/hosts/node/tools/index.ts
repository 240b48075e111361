import { TOOLS } from '../../../tools/index.ts';
import { auditStart, pageAudit } from '../../../tools/testing/audit.ts';
import { pageCompare } from '../../../tools/testing/compare.ts';
import type { Tool } from '../../../tools/tool.ts';
import { webmcpCall } from '../../../tools/webmcp/call.ts';
import { webmcpList } from '../../../tools/webmcp/list.ts';
import { sessionTrace } from '../../../traces/trace-tool.ts';
import { sessionVideo } from '../../../traces/video/tool.ts';
import { workflowFaults } from '../../../workflows/tools/faults.ts';
import { workflowFiles } from '../../../workflows/tools/files.ts';
import { workflowFinish, workflowRecord } from '../../../workflows/tools/record.ts';
import { workflowRun } from '../../../workflows/tools/run.ts';
import { workflowSave } from '../../../workflows/tools/save.ts';
import { axeSource } from '../axe.ts';
import { workflowHost } from '../workflows.ts';
import { machineDoctor } from './doctor.ts';
import { machineProfiles } from './profiles.ts';
import { sessionList } from './sessions.ts';
import { skillInstall } from './skill.ts';
import { sessionView } from './view.ts';

/** Every tool that Node has: those that run anywhere, and those that look at this machine. */
export const NODE_TOOLS: Tool[] = [
  ...TOOLS,
  ...[workflowSave, workflowRun, workflowFiles, workflowFaults, workflowRecord].map((tool) => tool(workflowHost)),
  sessionTrace,
  sessionVideo,
  pageAudit(axeSource),
  auditStart,
  pageCompare,
  webmcpList,
  webmcpCall,
  workflowFinish,
  sessionList,
  sessionView,
  machineProfiles,
  machineDoctor,
  skillInstall,
];

export function isMachineTool(id: string): boolean {
  return NODE_TOOLS.some((tool) => tool.id === id && tool.permissions.includes('machine'));
}

import { ARTIFACT_TOOLS } from './artifacts/index.ts';
import { FILE_TOOLS } from './files/index.ts';
import { KOTLIN_TOOLS } from './kotlin/index.ts';
import { runCode } from './processes/run-code.ts';
import { shell } from './processes/shell.ts';
import { REPOSITORY_TOOLS } from './repository/index.ts';
import { SERVER_TOOLS } from './servers/index.ts';
import { estimateTokensTool, tokenStats } from './tokens.ts';
import type { CodingTool } from './tool.ts';
import { trapCheck } from './traps/trap-check.ts';

export const CODING_TOOLS: CodingTool[] = [
  ...FILE_TOOLS,
  shell,
  runCode,
  ...ARTIFACT_TOOLS,
  ...REPOSITORY_TOOLS,
  ...KOTLIN_TOOLS,
  ...SERVER_TOOLS,
  trapCheck,
  tokenStats,
  estimateTokensTool,
];

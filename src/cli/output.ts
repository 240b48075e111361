import type { Output } from '../daemon/wire.ts';
import type { Result } from '../tools/tool.ts';

/** A verdict is an answer, whatever its exit code. Only an error in plain text goes to stderr. */
export function outputOf({ exit, lines, data }: Result, json: boolean): Output {
  if (json) return { stdout: `${JSON.stringify({ exit, ...data })}\n`, stderr: '', exit };
  const text = `${lines.join('\n')}\n`;
  return 'error' in data ? { stdout: '', stderr: text, exit } : { stdout: text, stderr: '', exit };
}

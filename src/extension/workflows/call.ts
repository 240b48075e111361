import { errorIn } from '../../tools/reply.ts';
import type { Result } from '../../tools/tool.ts';
import { service } from '../shell/work.ts';

/** Calls a tool as the user, and throws if it answers with an error. */
export async function callTool(tool: string, input: unknown): Promise<Result['data']> {
  const result = await service.call({ tool, input, authority: { asker: 'user' } });
  const error = errorIn(result);
  if (error) throw error;
  return result.data;
}

import type { ServerContext } from '@modelcontextprotocol/server';
import { unawaited } from '../contracts/unawaited.ts';
import type { Result } from '../tools/tool.ts';

const EVERY_MS = 1000;
const MAX_LINES_KEPT = 100;

/**
 * Sends progress notifications, with the call's streamed lines, to a client that asked for them. A model sees only the
 * result, so the last of those lines are added to it. Lines given to `tell` are only sent as progress.
 */
export async function reportProgress(
  { mcpReq }: ServerContext,
  work: (emit: (line: string) => void, tell: (message: string) => void) => Promise<Result>,
): Promise<Result> {
  const progressToken = mcpReq._meta?.progressToken;
  const started = Date.now();
  let progress = 0;
  const tell = (message: string) => {
    if (progressToken === undefined) return;
    unawaited(
      mcpReq.notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress, message } }),
    );
  };
  const timer = setInterval(() => tell(`working for ${Math.round((Date.now() - started) / 1000)} s`), EVERY_MS);
  const kept: string[] = [];
  let dropped = 0;
  try {
    const result = await work((line) => {
      tell(line);
      if (kept.push(line) > MAX_LINES_KEPT) dropped += kept.splice(0, 1).length;
    }, tell);
    return {
      ...result,
      lines: [...(dropped > 0 ? [`… ${dropped} earlier lines are left out`] : []), ...kept, ...result.lines],
    };
  } finally {
    clearInterval(timer);
  }
}

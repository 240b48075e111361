// Nobody is there to answer a dialog that one row leaves behind, and it would stop every row after it.
import { prepare } from '../tools/browser/action.ts';
import type { ToolContext } from '../tools/tool.ts';

/**
 * Wraps the context, so that the row's first `open` dismisses a dialog that was left open, and agrees to leave the
 * page.
 */
export function pastDialogs(context: ToolContext): ToolContext {
  let isFirst = true;
  const dialog = async () => (await context.session()).currentTab?.dialog;
  return {
    ...context,
    async act(action) {
      if (!isFirst) return context.act(action);
      isFirst = false;
      const answer = (value: string) =>
        context.act({ ...prepare({ do: 'dialog', value }, context.secrets), timeoutMs: action.timeoutMs });
      if (await dialog()) await answer('dismiss');
      const opened = await context.act(action);
      if ((await dialog())?.type !== 'beforeunload') return opened;
      return { ...(await answer('accept')), action: opened.action };
    },
  };
}

import { useCallback, useLayoutEffect, useRef } from 'react';

const NEAR_PX = 40;

/**
 * Keeps the end of the log in view as it is added to, or as the composer takes room from it, unless the reader has
 * scrolled up. A new task goes there again.
 */
export function useFollowedEnd(tasks: number) {
  const log = useRef<HTMLDivElement>(null);
  const before = useRef({ tasks: 0, content: 0, view: 0 });
  const follow = useCallback(() => {
    const scroller = log.current?.parentElement;
    if (!scroller) return;
    const { content, view } = before.current;
    const wasAtEnd = scroller.scrollTop + Math.max(view, scroller.clientHeight) > content - NEAR_PX;
    if (wasAtEnd || tasks !== before.current.tasks) scroller.scrollTop = scroller.scrollHeight;
    before.current = { tasks, content: scroller.scrollHeight, view: scroller.clientHeight };
  }, [tasks]);
  useLayoutEffect(follow);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    if (log.current?.parentElement) observer.observe(log.current.parentElement);
    return () => observer.disconnect();
  }, [follow]);
  return log;
}

// What a document says about itself: its environment, and whether it is still loading.
import type { Environment } from '../contracts/engine.ts';

export function environment(): Environment {
  return {
    width: innerWidth,
    height: innerHeight,
    screen: { width: screen.width, height: screen.height },
    scale: devicePixelRatio,
    touch: navigator.maxTouchPoints > 0,
    colorScheme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
    offline: !navigator.onLine,
    userAgent: navigator.userAgent,
  };
}

/** Whether more of this document is to come. */
export function isLoading(): boolean {
  if (document.readyState !== 'loading') return false;
  if (window === top) return true;
  // A frame that a script writes and never closes, as adverts do, loads for ever. Only one that was fetched counts.
  const [fetched] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return fetched !== undefined && /^https?:/.test(fetched.name) && fetched.domInteractive === 0;
}

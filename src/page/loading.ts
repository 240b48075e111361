/** Whether more of this document is to come. */
export function isLoading(): boolean {
  if (document.readyState !== 'loading') return false;
  if (window === top) return true;
  // A frame that a script writes and never closes, as adverts do, loads for ever. Only one that was fetched counts.
  const [fetched] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return fetched !== undefined && /^https?:/.test(fetched.name) && fetched.domInteractive === 0;
}

import { useSyncExternalStore } from 'react';
import type { Watched } from '../hosts/chrome/cell.ts';

/** Runs and batches outlive the screen that shows them, so their state is in cells, outside React. */
export function useCell<T>({ get, subscribe }: Watched<T>): T {
  return useSyncExternalStore(subscribe, get);
}

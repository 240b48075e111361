// The panel does one thing in the browser at a time, and lets go of the tabs when that ends.
import { SurefootError } from '../../contracts/errors.ts';
import { Cell } from '../../hosts/chrome/cell.ts';
import { type OptionalPermission, PanelService, type Person } from '../../hosts/chrome/service.ts';
import { askUser } from './ask.ts';

export type Work = 'task' | 'workflow' | 'batch';

/** What is going on, and how to stop it. */
export const working = new Cell<{ work: Work; stop(): void } | undefined>(undefined);

/** A permission that a tool is waiting for. Chrome grants one only in answer to a press. */
export const wanted = new Cell<{ permission: OptionalPermission; answer(granted: boolean): void } | undefined>(
  undefined,
);

/** The user has pressed Cancel on Chrome's debugging bar, and nothing has run since. */
export const wasCancelled = new Cell(false);

export const person: Person = {
  ask: (permission, signal) =>
    askUser<boolean>((answer) => wanted.set({ permission, answer }), false, signal).finally(() =>
      wanted.set(undefined),
    ),
  onCancelled() {
    wasCancelled.set(true);
    working.get()?.stop();
  },
};

export const service = new PanelService(person);

export async function withBrowser<T>(work: Work, use: (signal: AbortSignal) => Promise<T>): Promise<T> {
  if (working.get())
    throw new SurefootError('refused', 'something else is running', {
      cause: 'busy',
      next: 'Wait for it, or stop it.',
    });
  wasCancelled.set(false);
  const stopping = new AbortController();
  working.set({ work, stop: () => stopping.abort() });
  try {
    return await use(stopping.signal);
  } finally {
    await service.release();
    working.set(undefined);
  }
}

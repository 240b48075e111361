import { Ledger } from '../ledger.ts';
import type { ContextProvider } from './provider.ts';

/** What keeps the run from being verified, while the model can still do something about it. */
export const doubts: ContextProvider = {
  place: 'end',
  share: 0.02,
  untrusted: true,
  provide({ events }) {
    const open = Ledger.of(events).openDoubts;
    return open.length > 0 ? ['Not proven so far:', ...open] : [];
  },
};

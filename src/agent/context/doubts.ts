import { Ledger } from '../ledger.ts';
import type { ContextProvider } from './provider.ts';

/** What keeps the run from being verified, while the model can still do something about it. */
export const doubts: ContextProvider = {
  place: 'end',
  share: 0.02,
  untrusted: true,
  provide({ events }) {
    // The last reply says what was blocked, and a form that is being filled is unproven by nature.
    const open = Ledger.of(events).doubts.filter(
      (doubt) => !/^(blocked:|unproven: (filled|selected|checked))/.test(doubt),
    );
    return open.length > 0 ? ['Not proven so far:', ...open] : [];
  },
};

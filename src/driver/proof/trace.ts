// A summary of an action's write. A workflow keeps the one from its sample run, and compares each row's with it.
import type { Proof } from '../../contracts/verdicts.ts';
import { isDistinctiveText } from '../requests/entries.ts';
import type { WriteProof } from './prover.ts';
import type { Submission } from './submission.ts';
import type { RecordView } from './views.ts';
import type { WriteCase } from './write-case.ts';

export interface WriteTrace {
  method: string;
  url: string;
  /** A message on a socket has none, and nor has a request that got no answer. */
  status?: number | undefined;
  /** The tab's address afterwards. */
  ledTo: string;
  proof: Proof;
  /** The write's answer did not say whether it was stored. */
  wasInDoubt: boolean;
  /** It changed a record that was there, so that doing it again makes no second one. */
  edits: boolean;
  /** Each field held its value already, so that no view can show a change. */
  changesNothing: boolean;
  /** The page that showed it stored, and the typed values that stood in a row there. */
  seenAt?: string | undefined;
  listed: string[];
  /** How that page showed it: by these texts in a row or elsewhere, or in its fields. */
  seenAs?: { in: 'row' | 'text' | 'fields'; texts?: string[] } | undefined;
}

/** A sign-in has none, and nor has a write that an intercept rule answered. */
export function traceOf({ page, recording, claims }: WriteCase, proven: WriteProof): WriteTrace | undefined {
  const { submission, proof, wasInDoubt, view } = proven;
  const [write] = submission.writes;
  if (!write || submission.signsIn || write.exchange.rule?.did === 'mocked') return undefined;
  const { method, url, status } = write.exchange;
  const typed = submission.entries.filter(isDistinctiveText).map(({ value }) => value);
  return {
    method,
    url,
    status,
    ledTo: page.tabs.isEmpty ? recording.url : page.tab.navigation.url,
    proof,
    wasInDoubt,
    edits: submission.isEdit || method === 'PATCH',
    changesNothing: submission.entries.length > 0 && submission.changed.length === 0,
    seenAt: view?.url,
    listed: typed.filter((value) => view?.showing.of(value).inRow),
    seenAs: view && seenAs(view, submission, [...typed, ...submission.fallbackKeys(claims)]),
  };
}

/** Nothing, if what proved the write is that something has gone. */
function seenAs({ showing, isFresh }: RecordView, { changed }: Submission, texts: string[]): WriteTrace['seenAs'] {
  const inRow = texts.filter((text) => showing.of(text).inRow);
  if (inRow.length > 0) return { in: 'row', texts: inRow };
  const inFields = changed.filter(({ field, old }) => showing.held(field).some((held) => held && held !== old));
  if (isFresh && inFields.length > 0) return { in: 'fields' };
  const shown = texts.filter((text) => showing.of(text).content + showing.of(text).furniture > 0);
  return shown.length > 0 ? { in: 'text', texts: shown } : undefined;
}

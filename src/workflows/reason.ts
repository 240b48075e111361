// Why a row has its status, as data that can be told in any language. A batch's journal stores it, so a kind or a field
// may be added but never changed.
import type { About, Cause, ErrorCode } from '../contracts/errors.ts';
import { factsOfKind, hasFact } from '../contracts/facts.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { isUncertain } from '../driver/verdict/outcomes.ts';
import { isWriting } from './written.ts';

/** Why no further row should be tried for now. */
export type PauseCause = 'signed-out' | 'challenged' | 'lookup-wrote';

export type Reason =
  /** How far a row that went through is proven. With `unseen`, no server was seen to take a write of it. */
  | { kind: 'stored' | 'accepted' | 'unseen' | 'only-read' }
  | { kind: PauseCause }
  /** `said` is the site's own message. */
  | { kind: 'refused' | 'server-error'; said?: string | undefined }
  | { kind: 'invalid'; field: string; said?: string | undefined }
  | { kind: 'altered'; field: string; typed: string; held: string }
  | { kind: 'no-answer' | 'old-state' | 'error-page' | 'withheld' | 'dialog' }
  | { kind: 'obstacle'; step?: number; code: ErrorCode; cause?: Cause | undefined; about?: About | undefined }
  | { kind: 'unmet'; step: number; said?: string | undefined }
  | { kind: 'unlike-sample' | 'not-seen-stored' }
  // The rest are a batch's own findings.
  | { kind: 'cut-off' | 'undone' | 'is-sample' | 'lookup-missed' | 'found-though-failed' | 'lookup-unsure' }
  | { kind: 'may-be-edit'; line: number };

/** A row is proven as far as its last write is. */
export function proofOfRow(outcomes: Outcome[]): Reason {
  const last = outcomes.findLast(({ wrote, proof }) => wrote || proof === 'stored');
  if (last?.proof === 'stored' || last?.proof === 'accepted') return { kind: last.proof };
  const hasRead = outcomes.some(({ action }) => action === 'read' || action === 'download');
  const mayBeSave = outcomes.some(({ effect }) => effect === 'write' || effect === 'page');
  return { kind: hasRead && !mayBeSave ? 'only-read' : 'unseen' };
}

/** A fact names a field by its role, and then by its name in quotes if it has one. */
const nameIn = (label: string) => /"(.*)"/s.exec(label)?.[1] ?? '';

/** What went wrong, if the row ended at this `step`. What became of a write comes before what the page showed. */
export function troubleOfRow(outcomes: Outcome[], step: number): Reason {
  const last = outcomes.at(-1) as Outcome;
  const { facts } = last;
  const [altered] = factsOfKind(facts, 'altered');
  if (altered) return { kind: 'altered', field: altered.field, typed: altered.typed, held: altered.held };

  const { pageSaid } = factsOfKind(facts, 'proof')[0] ?? {};
  const said = pageSaid?.tone === 'complaint' ? pageSaid.text : undefined;
  const open = outcomes.filter(({ proof }) => proof !== 'stored');
  const writes = open.flatMap((each) => factsOfKind(each.facts, 'request').filter(({ write }) => write));
  const uncertain = writes.findLast(isUncertain);
  if (uncertain) return uncertain.fate === 'lost' ? { kind: 'no-answer' } : { kind: 'server-error', said };
  if (open.some(isWriting)) return { kind: 'no-answer' };
  if (factsOfKind(facts, 'withheld').some(({ write, why }) => write && why === 'read-only'))
    return { kind: 'withheld' };
  const [refusal] = factsOfKind(facts, 'refusal');
  if (refusal || writes.some(({ status = 0 }) => status >= 400))
    return { kind: 'refused', said: refusal?.words ?? said };
  if (hasFact(facts, 'old-state')) return { kind: 'old-state' };

  const [invalid] = factsOfKind(facts, 'invalid', 'marked-invalid');
  if (invalid)
    return { kind: 'invalid', field: nameIn(invalid.field), ...('message' in invalid && { said: invalid.message }) };
  const page = outcomes.flatMap((each) => factsOfKind(each.facts, 'page')).at(-1);
  if ((page?.status ?? 0) >= 400) return { kind: 'error-page' };
  const [failure] = factsOfKind(facts, 'obstacle', 'error');
  if (!failure) return { kind: 'unmet', step, said };
  return { kind: 'obstacle', step, code: failure.code, cause: failure.cause, about: failure.about };
}

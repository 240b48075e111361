// What an action's write should have stored, and how to ask a page about it.
import type { Display, DisplayQuery, Presence, Slot } from '../../contracts/display.ts';
import type { NodeId } from '../../contracts/lines.ts';
import { type Entry, isDistinctiveText } from '../requests/entries.ts';
import type { Goal } from '../settle/goal.ts';
import type { Frame, Page } from '../tab/page.ts';

/** Where a page shows the claimed values, merged over its frames. */
export interface Showing extends Omit<Display, 'values' | 'fields' | 'nextPage'> {
  of(value: string): Presence;
  /** What the fields of this name hold. */
  held(field: string): string[];
  nextPage: { frame: Frame; node: NodeId } | undefined;
}

interface Asking {
  frames?: Frame[];
  slots?: Slot[];
  before?: boolean;
  /** More values to look for. */
  more?: string[];
}

export class Claims {
  readonly entries: Entry[];
  /** The texts that the caller expects to show, and to be gone. */
  readonly texts: string[];
  readonly gone: string[];
  /** The page as the action found it. */
  before: Showing | undefined;

  constructor(entries: Entry[], goals: Goal[]) {
    const valuesOf = (wanted: string) =>
      goals.flatMap(({ expectation: { kind, value } }) => (kind === wanted && value ? value : []));
    this.entries = entries;
    this.texts = valuesOf('text');
    this.gone = valuesOf('noText');
  }

  /** With `before`, it asks about the baseline, and returns undefined if that document is gone. */
  async ask(page: Page, { frames, slots = [], before, more = [] }: Asking = {}): Promise<Showing | undefined> {
    const typed = this.entries.filter(isDistinctiveText).map(({ value }) => value);
    const query: DisplayQuery = {
      values: [...new Set([...typed, ...this.texts, ...this.gone, ...more])],
      typed,
      fields: [...new Set(this.entries.map(({ field }) => field))],
      slots,
      before,
    };
    const answers = await page.ask(frames ?? (await page.look()), ({ engine }) => engine.display(query));
    const parts = answers.flatMap(([frame, display]) => (display ? { frame, ...display } : []));
    return answers[0]?.[1] && merge(query, parts);
  }
}

export function merge(query: DisplayQuery, parts: (Display & { frame?: Frame })[]): Showing {
  const any = (key: 'hasPeers' | 'paged' | 'hasFields' | 'hasInvalidField' | 'asksForPassword') =>
    parts.some((part) => part[key]);
  const pager = parts.find(({ nextPage }) => nextPage);
  return {
    of(value) {
      const all = parts.flatMap(({ values }) => values[query.values.indexOf(value)] ?? []);
      const sum = (key: 'content' | 'furniture' | 'messages' | 'complaints') =>
        all.reduce((total, each) => total + each[key], 0);
      return {
        content: sum('content'),
        furniture: sum('furniture'),
        messages: sum('messages'),
        complaints: sum('complaints'),
        slots: all.flatMap(({ slots }) => slots),
        inRow: all.some(({ inRow }) => inRow),
        cameAndWent: all.some(({ cameAndWent }) => cameAndWent),
      };
    },
    held: (field) => parts.flatMap(({ fields }) => fields[query.fields.indexOf(field)] ?? []),
    messages: parts.flatMap(({ messages }) => messages),
    columns: parts.flatMap(({ columns }) => columns),
    sample: parts.flatMap(({ sample }) => sample),
    nextPage: pager?.nextPage && pager.frame ? { frame: pager.frame, node: pager.nextPage } : undefined,
    hasPeers: any('hasPeers'),
    paged: any('paged'),
    hasFields: any('hasFields'),
    hasInvalidField: any('hasInvalidField'),
    asksForPassword: any('asksForPassword'),
  };
}

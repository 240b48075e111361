// An action, as the proof of its write needs to know it.
import type { ElementFacts } from '../../contracts/engine.ts';
import type { Entry } from '../requests/entries.ts';
import type { Recording } from '../settle/recording.ts';
import type { Page } from '../tab/page.ts';
import type { Claims } from './claims.ts';

/** What the caller asks of the proof. */
export interface Demands {
  /** Only `stored` will do. */
  stored?: boolean | undefined;
  lookAt?: string | undefined;
  /** Look as hard as for `stored`, though less will do. */
  thorough?: boolean | undefined;
  /** Where a record like this one has shown before. */
  likelyAt?: string | undefined;
  /** No write is to leave. */
  dryRun?: boolean | undefined;
  /** It is part of a batch, whose journal decides what is sent again. */
  mayRepeat?: boolean | undefined;
}

export interface WriteCase {
  /** The control that was used, and what the action itself put into it. */
  element: ElementFacts | undefined;
  entry: Entry | undefined;
  page: Page;
  recording: Recording;
  claims: Claims;
  demands: Demands;
  /** Whether the verdict will claim anything. If not, the page's word costs nothing. */
  hasClaim: boolean;
}

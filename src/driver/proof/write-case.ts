// What the prover needs to know about an action.
import type { ElementFacts } from '../../contracts/engine.ts';
import type { Entry } from '../requests/entries.ts';
import type { Recording } from '../settle/recording.ts';
import type { Page } from '../tab/page.ts';
import type { Claims } from './claims.ts';

/** The caller's options for an action's write and its proof. */
export interface Demands {
  /** Only `stored` will do. */
  stored?: boolean | undefined;
  lookAt?: string | undefined;
  /** Search as thoroughly as for `stored`, but accept a weaker proof. */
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
  /** Whether the verdict can be `verified`. If not, there is no claim for a second look to check. */
  hasClaim: boolean;
}

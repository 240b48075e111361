/** What a page, or the guardrails around it, can put in an action's way. */
export type PageCause =
  /** Nothing on the page matches the target. */
  | 'no-match'
  | 'ambiguous'
  /** The element has left the page, or is no longer what it was. */
  | 'stale'
  | 'hidden'
  | 'disabled'
  | 'covered'
  /** The pointer cannot get to the element as the page is scrolled. */
  | 'out-of-view'
  /** A toast covers it, which is worth waiting for even on a page that seems idle. */
  | 'under-toast'
  /** The field offers no such choice, or takes no such value. */
  | 'no-choice'
  | 'field-refuses'
  /** The input never reached the page, probably because one of Chrome's own prompts is open. */
  | 'browser-prompt'
  | 'challenge'
  /** Leaving the page would drop what was typed. */
  | 'unsaved'
  | 'not-opened'
  | 'page-stuck'
  | 'tab-closed'
  /** The address is one of the browser's own pages, or of Surefoot's. */
  | 'browsers-page'
  | 'own-page'
  | 'site-not-allowed'
  | 'read-only'
  /** The page has changed since the person was asked. */
  | 'approval-outdated';

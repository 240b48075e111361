import { unawaited } from '../../contracts/unawaited.ts';
import type { Links } from './links.ts';

/** Chrome brings a page's popup to the front. This knows which tab the user had there. */
export class Fronts {
  /** By window, the tab in front and the one before it. */
  readonly #tabIds = new Map<number, number[]>();

  constructor(links: Links) {
    const note = ({ windowId, tabId }: { windowId: number; tabId: number }) =>
      void this.#tabIds.set(windowId, [tabId, ...(this.#tabIds.get(windowId) ?? []).slice(0, 1)]);
    const noteAll = (tabs: chrome.tabs.Tab[]) => {
      for (const { windowId, id } of tabs) note({ windowId, tabId: id as number });
    };
    unawaited(chrome.tabs.query({ active: true }).then(noteAll));
    links.listen(chrome.tabs.onActivated, note);
  }

  /** Puts back the tab that this popup has covered, unless that is `except`. */
  async uncover(popupId: number, except?: number): Promise<void> {
    const { active, windowId } = await chrome.tabs.get(popupId);
    const covered = this.#tabIds.get(windowId)?.find((id) => id !== popupId);
    if (active && covered !== undefined && covered !== except) unawaited(chrome.tabs.update(covered, { active: true }));
  }
}

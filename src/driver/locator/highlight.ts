// Shows a person which element is in use. Chrome draws it over the page, so the page cannot detect it.
import type { CdpSession } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Found } from './locator.ts';

const AMBER = { r: 255, g: 170, b: 0 };
const LOOK = {
  contentColor: { ...AMBER, a: 0.3 },
  paddingColor: { ...AMBER, a: 0.3 },
  borderColor: { ...AMBER, a: 1 },
};

export class Highlight {
  #shown: Promise<CdpSession> | undefined;
  #hidden: Promise<unknown> = Promise.resolve();

  /** Nothing waits for it, and it does not matter if it fails. */
  show({ frame: { world }, node }: Found): void {
    unawaited(this.hide());
    const { session } = world;
    this.#shown = world.describe(node).then(({ backendNodeId }) => {
      unawaited(session.send('DOM.enable', {}));
      unawaited(session.send('Overlay.enable'));
      unawaited(session.send('Overlay.highlightNode', { backendNodeId, highlightConfig: LOOK }));
      return session;
    });
    unawaited(this.#shown);
  }

  hide(): Promise<unknown> {
    const hiding = this.#shown?.then((session) => session.send('Overlay.hideHighlight'));
    this.#shown = undefined;
    if (hiding) this.#hidden = Promise.allSettled([hiding]);
    return this.#hidden;
  }
}

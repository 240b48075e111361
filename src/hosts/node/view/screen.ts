// The pictures of one tab as they change, and a person's input to it.
import { unawaited } from '../../../contracts/unawaited.ts';
import type { PersonsInput } from '../../../contracts/view.ts';
import type { Tab } from '../../../driver/tab/tab.ts';

export class Screen {
  readonly tab: Tab;
  /** For a viewer who comes while nothing changes. */
  latest: string | undefined;
  readonly #stopListening: () => void;
  #size = { width: 0, height: 0 };

  /** The next picture is taken only when `show` has passed this one on. */
  constructor(tab: Tab, show: (jpeg: string) => Promise<unknown>) {
    const { session } = tab;
    this.tab = tab;
    tab.isCast = true;
    this.#stopListening = session.on('Page.screencastFrame', ({ data, metadata, sessionId }) => {
      this.latest = data;
      this.#size = { width: metadata.deviceWidth, height: metadata.deviceHeight };
      unawaited(show(data).then(() => session.send('Page.screencastFrameAck', { sessionId })));
    });
    unawaited(session.send('Page.startScreencast', { format: 'jpeg', quality: 80 }));
  }

  stop(): void {
    this.#stopListening();
    this.tab.isCast = false;
    unawaited(this.tab.session.send('Page.stopScreencast'));
  }

  send(input: PersonsInput): Promise<unknown> {
    const { session } = this.tab;
    switch (input.kind) {
      case 'mouse': {
        const { kind, ...event } = input;
        return session.send('Input.dispatchMouseEvent', { ...event, ...this.#pointOf(input) });
      }
      case 'wheel': {
        const { deltaX, deltaY } = input;
        return session.send('Input.dispatchMouseEvent', {
          type: 'mouseWheel',
          deltaX,
          deltaY,
          ...this.#pointOf(input),
        });
      }
      case 'key': {
        const { kind, keyCode, ...event } = input;
        return session.send('Input.dispatchKeyEvent', { ...event, windowsVirtualKeyCode: keyCode });
      }
      case 'text':
        return session.send('Input.insertText', { text: input.text });
      case 'dialog':
        return session.send('Page.handleJavaScriptDialog', { accept: input.accept, promptText: input.text });
    }
  }

  #pointOf({ x, y }: { x: number; y: number }): { x: number; y: number } {
    return { x: x * this.#size.width, y: y * this.#size.height };
  }
}

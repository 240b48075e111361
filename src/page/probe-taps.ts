// What only the page's own world can see, passed on to the engine. Like the DOM, it is the page's word.
import { ASK_INTERNALS, COPIED, INTERNALS_ARE } from './probe-channel.ts';

const ARIA =
  'role ariaLabel ariaChecked ariaPressed ariaSelected ariaExpanded ariaDisabled ariaValueNow ariaValueText'.split(' ');

export function installTaps(): void {
  const [{ apply }, { stringify }, PageEvent, dispatch] = [Reflect, JSON, CustomEvent, dispatchEvent.bind(window)];
  const tell = (type: string, detail: string) => dispatch(new PageEvent(type, { detail }));

  function tap<Owner extends object, Result>(
    owner: Owner,
    name: keyof Owner,
    listen: (result: Result, self: EventTarget, args: unknown[]) => void,
  ): void {
    const intercept = (original: () => Result, self: EventTarget, args: unknown[]) => {
      const result: Result = apply(original, self, args);
      listen(result, self, args);
      return result;
    };
    Object.assign(owner, { [name]: new Proxy(owner[name] as never, { apply: intercept }) });
  }

  tap(HTMLElement.prototype, 'attachInternals', (internals: ElementInternals, element) => {
    element.addEventListener(ASK_INTERNALS, () => tell(INTERNALS_ARE, stringify(internals, ARIA)));
  });

  // Only a secure context has a clipboard.
  if (!navigator.clipboard) return;
  const tellCopied = (written: Promise<void>, text: () => unknown) =>
    void written.then(text).then(
      (copied) => tell(COPIED, String(copied)),
      () => undefined,
    );
  tap(Clipboard.prototype, 'writeText', (written: Promise<void>, _, [text]) => tellCopied(written, () => text));
  tap(Clipboard.prototype, 'write', (written: Promise<void>, _, [items]) =>
    tellCopied(written, async () => (await (items as ClipboardItem[])[0]?.getType('text/plain'))?.text()),
  );
}

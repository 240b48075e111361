// Runs in a page's own world, and in its workers, while no write may leave. It blocks what CDP cannot pause: a message
// on a socket, and what a page sends as its tab closes.
import { messageOnlyReads, SEAL_BINDING, type SealTerms, type WithheldMessage } from '../contracts/seal.ts';
import { type Channel, type Data, guardChannels, SEAL_KEY, type Sealing } from './channels.ts';

/** Without terms, the seal is lifted. `isRunning` says that the site's scripts have started already. */
declare const SEAL: { terms: SealTerms | undefined; isRunning: boolean };

interface State extends Sealing {
  terms: SealTerms | undefined;
  /** A page may need a message in order to draw anything, so those before the first input go out. */
  isLoading: boolean;
}

const MAX_CHARS = 100_000;

const textOf = (data: Data) =>
  data instanceof ArrayBuffer || ArrayBuffer.isView(data) ? new TextDecoder().decode(data) : String(data);

function withholds({ terms, isLoading }: State, channel: Channel, data: Data): boolean {
  if (!terms || isLoading) return false;
  const message: WithheldMessage = {
    url: 'url' in channel ? channel.url : `webrtc:${channel.label}`,
    text: textOf(data),
  };
  if (messageOnlyReads(message, terms)) return false;
  Reflect.get(globalThis, SEAL_BINDING)?.(JSON.stringify({ ...message, text: message.text.slice(0, MAX_CHARS) }));
  return true;
}

/**
 * A new tab's first request may leave before the gate covers it. So forms post in their own tab, where it is refused.
 */
function keepFormsHere(state: State): void {
  const keepHere = (form: HTMLFormElement, submitter: HTMLElement | null) => {
    const attribute = (name: string) =>
      submitter?.attributes.getNamedItem(`form${name}`) ?? form.attributes.getNamedItem(name);
    const target = attribute('target');
    if (!state.terms || attribute('method')?.value.toLowerCase() !== 'post' || target?.value !== '_blank') return;
    target.value = '_self';
    setTimeout(() => Object.assign(target, { value: '_blank' }));
  };
  addEventListener('submit', ({ target, submitter }) => keepHere(target as HTMLFormElement, submitter), {
    capture: true,
  });
  HTMLFormElement.prototype.submit = new Proxy(HTMLFormElement.prototype.submit, {
    apply(submit, form: HTMLFormElement) {
      keepHere(form, null);
      return Reflect.apply(submit, form, []);
    },
  });
}

function install(): State {
  const state: State = {
    terms: undefined,
    isLoading: true,
    withholds: (channel, data) => withholds(state, channel, data),
  };
  // The probe has done so too, except in a worker and in a page that loaded before Surefoot came.
  guardChannels();
  if ('document' in globalThis) keepFormsHere(state);
  const onInput = () => {
    state.isLoading = false;
  };
  for (const type of ['pointerdown', 'keydown', 'input']) addEventListener(type, onInput, { capture: true });
  for (const type of ['pagehide', 'unload', 'visibilitychange'])
    addEventListener(type, (event) => state.terms && event.stopImmediatePropagation(), { capture: true });
  Reflect.defineProperty(globalThis, SEAL_KEY, { value: state });
  return state;
}

const known: State | undefined = Reflect.get(globalThis, SEAL_KEY);
const state = known ?? install();
state.terms = SEAL.terms;
if (known || SEAL.isRunning || (globalThis.document?.readyState ?? 'loading') !== 'loading') state.isLoading = false;

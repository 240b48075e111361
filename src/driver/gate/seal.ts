// Injects `page/seal.ts` into every document and worker while no write may leave, and reports the messages it blocks.
import sealSource from 'page-script:seal';
import type { CdpSession } from '../../contracts/ports.ts';
import { SEAL_BINDING, type SealTerms, type WithheldMessage } from '../../contracts/seal.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { jsonIn } from '../requests/request.ts';
import type { Tab, TabInstrument } from '../tab/tab.ts';

interface Target {
  isWorker: boolean;
  /** The script for documents to come. */
  script?: Promise<{ identifier: string }> | undefined;
}

export class Seal implements TabInstrument {
  readonly #targets = new Map<CdpSession, Target>();
  readonly #onWithheld: (message: WithheldMessage, tab: Tab) => void;
  #terms: SealTerms | undefined;

  constructor(onWithheld: (message: WithheldMessage, tab: Tab) => void) {
    this.#onWithheld = onWithheld;
  }

  get terms(): SealTerms | undefined {
    return this.#terms;
  }

  install(session: CdpSession, tab: Tab): Promise<unknown>[] {
    return this.#follow(session, tab, { isWorker: false });
  }

  installInWorker(session: CdpSession, tab: Tab): Promise<unknown>[] {
    return this.#follow(session, tab, { isWorker: true });
  }

  uninstall(session: CdpSession): void {
    const target = this.#targets.get(session);
    this.#targets.delete(session);
    if (target && this.#terms) unawaited(apply(session, target, undefined, true));
  }

  /**
   * A page that has just loaded may send anything for a moment. Setting the same terms again ends that grace period.
   */
  async set(terms: SealTerms | undefined): Promise<void> {
    if (!terms && !this.#terms) return;
    this.#terms = terms;
    await Promise.allSettled([...this.#targets].map(([session, target]) => apply(session, target, terms, true)));
  }

  #follow(session: CdpSession, tab: Tab, target: Target): Promise<unknown>[] {
    this.#targets.set(session, target);
    session.onEnd(() => this.#targets.delete(session));
    tab.on(session, 'Runtime.bindingCalled', ({ name, payload }) => {
      // The page can call it too.
      const { url, text } = (name === SEAL_BINDING && (jsonIn(payload) as Partial<WithheldMessage>)) || {};
      if (typeof url === 'string' && typeof text === 'string') this.#onWithheld({ url, text }, tab);
    });
    return this.#terms ? [apply(session, target, this.#terms, false)] : [];
  }
}

// trap-ok deadline: the callers of `Seal.set` and `install` bound their wait.
function apply(
  session: CdpSession,
  target: Target,
  terms: SealTerms | undefined,
  isRunning: boolean,
): Promise<unknown> {
  const source = `{const SEAL = ${JSON.stringify({ terms, isRunning: isRunning && target.isWorker })}; ${sealSource}}`;
  const binding = session.send('Runtime.addBinding', { name: SEAL_BINDING });
  if (target.isWorker) return Promise.all([binding, session.send('Runtime.evaluate', { expression: source })]);

  const script = session.send('Page.addScriptToEvaluateOnNewDocument', { source, runImmediately: true });
  const outdated = terms ? [target.script] : [target.script, script];
  target.script = terms && script;
  const remove = async (old: Target['script']) =>
    old && session.send('Page.removeScriptToEvaluateOnNewDocument', await old);
  return Promise.all([binding, script, ...outdated.map(remove)]);
}

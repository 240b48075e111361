// Hears what a person does in a tab: the watcher's reports from each frame, and the browser's own controls.
import watcherSource from 'page-script:add-ons/watcher';
import { REPORT_BINDING, type Report } from '../../contracts/interactions.ts';
import type { CdpEvent, CdpPayload, CdpSession } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { WORLD_NAME } from '../tab/renderer.ts';
import type { Dialog, Tab, TabInstrument } from '../tab/tab.ts';
import type { World } from '../tab/world.ts';
import type { Deed } from './interaction.ts';

export interface Hearer {
  report(report: Report, tab: Tab, world: World): void;
  /** With `isTraversal`, it went through the tab's history, which a page's own button may do too. */
  navigation(address: string, tab: Tab, isTraversal: boolean): void;
  dialog(deed: Deed, tab: Tab): void;
  fileChooser(): void;
  loaded(): void;
  closed(tab: Tab): void;
}

export class Listener implements TabInstrument {
  readonly #hearer: Hearer;
  readonly #undoings = new WeakMap<CdpSession, (() => void)[]>();

  constructor(hearer: Hearer) {
    this.#hearer = hearer;
  }

  install(session: CdpSession, tab: Tab): Promise<unknown>[] {
    const hearer = this.#hearer;
    const undoings: (() => void)[] = [];
    const on: On = (event, listener) => void undoings.push(session.on(event, listener));
    this.#undoings.set(session, undoings);
    tab.hasPerson = true;

    on('Runtime.bindingCalled', ({ name, payload, executionContextId }) => {
      const worlds = tab.renderers.find((renderer) => renderer.session === session)?.all;
      const world = worlds?.find(({ contextId }) => contextId === executionContextId);
      if (name === REPORT_BINDING && world) hearer.report(JSON.parse(payload), tab, world);
    });
    on('Page.fileChooserOpened', () => hearer.fileChooser());
    on('Page.loadEventFired', () => hearer.loaded());
    if (session === tab.session) this.#followBrowser(tab, on);

    const script = { source: watcherSource, worldName: WORLD_NAME, runImmediately: true };
    return [
      session.send('Runtime.addBinding', { name: REPORT_BINDING, executionContextName: WORLD_NAME }),
      session.send('Page.addScriptToEvaluateOnNewDocument', script).then(({ identifier }) => {
        undoings.push(() => unawaited(session.send('Page.removeScriptToEvaluateOnNewDocument', { identifier })));
      }),
    ];
  }

  uninstall(session: CdpSession, tab: Tab): void {
    for (const undo of this.#undoings.get(session) ?? []) undo();
    const worlds = tab.renderers.find((renderer) => renderer.session === session)?.all ?? [];
    for (const world of worlds) unawaited(world.call('stopWatching'));
    unawaited(session.send('Runtime.removeBinding', { name: REPORT_BINDING }));
    tab.hasPerson = false;
  }

  #followBrowser(tab: Tab, on: On): void {
    const hearer = this.#hearer;
    let requested: string | undefined;
    let dialog: Dialog | undefined;
    tab.session.onEnd(() => hearer.closed(tab));

    // A page asks for its navigations. One that starts unasked is the person's, but for a popup's first.
    let isPopupsFirst = tab.navigation.documents === 0 && !tab.renderers[0]?.all.length;
    on('Page.frameRequestedNavigation', ({ frameId, url }) => {
      if (frameId === tab.id) requested = url;
    });
    on('Page.frameStartedNavigating', ({ frameId, url, navigationType }) => {
      if (frameId !== tab.id) return;
      if (requested === undefined && !isPopupsFirst) hearer.navigation(url, tab, /history/i.test(navigationType));
      requested = undefined;
    });
    on('Page.frameNavigated', () => {
      isPopupsFirst = false;
    });
    on('Page.navigatedWithinDocument', () => {
      requested = undefined;
    });

    on('Page.javascriptDialogOpening', (opened) => {
      dialog = opened;
    });
    on('Page.javascriptDialogClosed', ({ result: accepted, userInput }) => {
      if (!dialog || dialog.type === 'alert') return;
      const answer = dialog.type === 'prompt' && accepted ? userInput : undefined;
      hearer.dialog({ kind: 'dialog', accepted, message: dialog.message, answer }, tab);
    });
  }
}

type On = <E extends CdpEvent>(event: E, listener: (payload: CdpPayload<E>) => void) => void;

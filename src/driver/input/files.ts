// Gives files to a page as the browser's file chooser would.
import filePickerSource from 'page-script:file-picker';
import type { NodeId } from '../../contracts/lines.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Frame, Page } from '../tab/page.ts';
import type { Gate } from './gate.ts';

const CHOOSER_MS = 1200;

export interface Chooser {
  takesSeveral: boolean;
  choose(files: string[]): Promise<void>;
}

export class FileChooser {
  readonly #page: Page;
  readonly #gate: Gate;

  constructor(page: Page, gate: Gate) {
    this.#page = page;
    this.#gate = gate;
  }

  async fill(frame: Frame, input: NodeId, files: string[]): Promise<void> {
    const { backendNodeId } = await this.#page.tab.wait(() => frame.world.describe(input), this.#page.deadline);
    await this.#give(frame, backendNodeId, files);
  }

  /** The chooser that `trigger` opens, if it opens one. The browser does not show it. */
  async openedBy(frame: Frame, trigger: () => Promise<void>): Promise<Chooser | undefined> {
    const { tab, deadline } = this.#page;
    const { session } = frame.world;
    let opened: { backendNodeId?: number; mode: string } | undefined;
    const stopListening = session.on('Page.fileChooserOpened', (event) => {
      opened = event;
    });
    tab.expectsFileChooser = true;
    try {
      await tab.wait(() => session.send('Page.setInterceptFileChooserDialog', { enabled: true }), deadline);
      await tab.wait(() => frame.world.runInPage(filePickerSource), deadline);
      await trigger();
      const { backendNodeId, mode } = (await deadline.within(CHOOSER_MS).poll(async () => opened, 10)) ?? {};
      if (!backendNodeId) return undefined;
      return { takesSeveral: mode !== 'selectSingle', choose: (files) => this.#give(frame, backendNodeId, files) };
    } finally {
      stopListening();
      tab.expectsFileChooser = false;
      unawaited(session.send('Page.setInterceptFileChooserDialog', { enabled: false }));
    }
  }

  async #give({ world }: Frame, backendNodeId: number, files: string[]): Promise<void> {
    const { tab, deadline } = this.#page;
    await this.#gate.open();
    await tab.wait(() => world.session.send('DOM.setFileInputFiles', { files, backendNodeId }), deadline);
  }
}

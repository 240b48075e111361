// Workflows and batches, as a user works them in the panel.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './page.js';

export const csvOf = (rows, delimiter = ',') =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(delimiter)}\n`).join('');

/** `rig` is that of `usePanel`. */
export function flowsIn(rig) {
  const flows = {
    toTab: (name, page = rig.panel) => page.must('click', `role=tab[name="${name}"]`),
    text: (page = rig.panel) => page.truth('document.body.innerText'),

    /** A file that is refused has the verdict `unmet`, so the test says what follows. */
    async pick(name, content) {
      const path = join(rig.extension.folder, name);
      writeFileSync(path, content);
      await rig.panel.run('upload', 'input[type=file]', path);
    },

    paste: (text) =>
      rig.panel.truth(`{
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', ${JSON.stringify(text)});
        document.activeElement.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      }`),

    async choose(label, option) {
      await rig.panel.must('click', `xpath=//div[span="${label}"]/button`);
      await rig.panel.must('click', `role=option[name="${option}"]`);
    },

    /** Ends on the workflow's screen. */
    async import(name, workflow) {
      await flows.toTab('Chat');
      await flows.toTab('Workflows');
      await flows.pick(`${name}.json`, JSON.stringify({ version: 1, ...workflow }));
      await rig.panel.sees('Import a workflow');
      await rig.panel.press('Import', '--expect-text', 'Run once');
    },

    async approve(button, page = rig.panel) {
      await page.press(button, '--expect-text', 'Run this batch?');
      await page.press('Approve');
    },

    /** Presses the button, and returns the text of the file that it downloads. */
    async downloaded(button, name, page = rig.panel) {
      const downloadPath = join(rig.extension.folder, 'downloads');
      const path = join(downloadPath, name);
      rmSync(path, { force: true });
      await rig.extension.root.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
      await page.press(button);
      return until(async () => existsSync(path) && readFileSync(path, 'utf8'), name);
    },

    /** The panel's page in a tab, which is to the extension what the panel of another window is. */
    async secondPanel() {
      const url = `${rig.extension.origin}/sidepanel.html?second`;
      await rig.extension.visit(url);
      const page = await rig.extension.tabAt(url);
      await page.must('wait', 'main');
      return page;
    },
  };
  return flows;
}

/** Has every write to one store of the page's databases fail from now on, as on a full disk. */
export const fillDisk = (page, store) =>
  page.truth(`for (const method of ['add', 'put']) {
    const write = IDBObjectStore.prototype[method];
    IDBObjectStore.prototype[method] = function (...given) {
      if (this.name === '${store}') throw new DOMException('', 'QuotaExceededError');
      return write.apply(this, given);
    };
  }; 0`);

// Workflows and batches, as a user works them in the panel.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './page.js';

export const csvOf = (rows, delimiter = ',') =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(delimiter)}\n`).join('');

/**
 * A form with a box and a list, and its workflow, which reads the number that a member gets. The server refuses the
 * name 重复, and fails on 故障.
 */
export function memberPage(site) {
  const url = site.page(`<meta charset="utf-8">
    <label>Name <input></label> <label><input type="checkbox"> Active</label>
    <label>Tags <select multiple><option>红<option>蓝<option>绿</select></label> <button>Add</button> <p></p><b></b>
    <script>
      const the = (selector) => document.querySelector(selector);
      const ANSWERS = { 重复: 'status=422&body={"error":"这个名字已有人使用"}', 故障: 'status=500' };
      the('button').onclick = async () => {
        const name = the('input').value;
        const tags = [...the('select').selectedOptions].map(({ text }) => text);
        const body = JSON.stringify([name, the('[type=checkbox]').checked, tags]);
        const { ok } = await fetch('/lab/save?' + (ANSWERS[name] ?? ''), { method: 'POST', body });
        if (!ok) return;
        the('p').textContent = 'Done: ' + name;
        the('b').textContent = '#' + name.codePointAt(0);
      };
    </script>`);
  return {
    parameters: { 姓名: {}, 在职: { type: 'boolean' }, 标签: { type: 'list' } },
    steps: [
      { do: 'open', value: url },
      { do: 'fill', on: 'label=Name', value: '{{姓名}}' },
      { do: 'check', on: 'label=Active', checked: '{{在职}}' },
      { do: 'select', on: 'select', value: '{{标签}}' },
      { do: 'click', on: 'button', expect: { text: 'Done: {{姓名}}' } },
      { do: 'read', on: 'b', value: '编号' },
    ],
  };
}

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

    /** The addresses of the browser's tabs. */
    tabs: () => rig.panel.truth('chrome.tabs.query({}).then((tabs) => tabs.map(({ url }) => url))'),

    /** What the panel's screen says in Chinese. It is back in English afterwards. */
    async inChinese(read = () => rig.panel.truth('document.querySelector(".screen").innerText')) {
      const speak = async (language) => {
        await rig.panel.store('preferences', { language });
        await until(async () => (await rig.panel.truth('document.documentElement.lang')) === language, language);
      };
      await speak('zh-CN');
      const said = await read();
      await speak('en');
      return said;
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

// The samples were made by the first release: `stored-v1.json` is all that it had stored, and `export-v1.json` its export of
// that, without keys. They hold three chats, two workflows, and a batch that was cut off at the third of its four rows.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { postsTo } from '../batch/support.js';
import { flowsIn } from './flows.js';
import { until } from './page.js';
import { configFor, usePanel } from './support.js';

const rig = usePanel({ onboarded: false });
const flows = flowsIn(rig);

/** With this test's site and model in the place of those that it was made with. */
function sample(name) {
  const text = readFileSync(new URL(`samples/${name}.json`, import.meta.url), 'utf8');
  return JSON.parse(
    text
      .replaceAll('http://127.0.0.1:33173/v1', rig.model.baseUrl)
      .replaceAll('http://127.0.0.1:44405', rig.site.origin),
  );
}

/** Runs in the browser. It lays the databases out as that release did. */
async function storeAsReleased({ storage, databases }) {
  const layouts = {
    audit: { entries: [{ autoIncrement: true }] },
    batches: { batches: [{ keyPath: 'name' }], files: [{}], journal: [{ autoIncrement: true }, 'batch'] },
    chats: { chats: [{ keyPath: 'id' }], events: [{ autoIncrement: true }, 'chat', 'shelf'] },
    workflows: { workflows: [{}] },
  };
  const done = (request) => new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
  for (const [name, layout] of Object.entries(layouts)) {
    await done(indexedDB.deleteDatabase(name));
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
      for (const [storeName, [options, ...indexes]] of Object.entries(layout)) {
        const store = opening.result.createObjectStore(storeName, options);
        for (const index of indexes) store.createIndex(index, index);
        for (const { key, value } of databases[name].stores[storeName]) {
          const bytes = value.base64 && Uint8Array.from(atob(value.base64), (each) => each.charCodeAt(0));
          store.add(bytes ?? value, options.keyPath ? undefined : key);
        }
      }
    };
    await done(opening);
    opening.result.close();
  }
  await chrome.storage.local.set(storage);
}

const exported = async (options) =>
  JSON.parse(await flows.downloaded('Export everything', 'surefoot-export.json', options));
const valuesOf = ({ databases }, name, store) => databases[name]?.stores[store].map(({ value }) => value) ?? [];
const storageOf = (page) => page.truth('chrome.storage.local.get()');

let files = 0;
async function offer(options, content) {
  const path = join(rig.extension.folder, `offered-${++files}.json`);
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  await options.run('upload', 'input[type=file]', path);
}

/** Sends what is left of the sample's batch. */
async function resume() {
  await rig.extension.visit(`${rig.site.origin}/`);
  await flows.toTab('Batches');
  await rig.panel.must('click', 'text=add ·', '--expect-text', '2 of 4');
  expect(await flows.text()).toContain('c3@batch.test');
  await flows.approve('Resume');
  await rig.panel.must('wait', '--text', '3 of 4', '--timeout', '120s');
  expect(postsTo(rig.site)).toEqual({ 'c4@batch.test': 1 });
}

test('what the first release stored opens whole, goes on, and is not added to by its own export', async () => {
  const stored = sample('stored-v1');
  await rig.panel.close();
  // No code of today's runs in this page of the extension's.
  const plain = `${rig.extension.origin}/manifest.json`;
  await rig.extension.visit(plain);
  const page = await rig.extension.tabAt(plain);
  await page.sees('manifest_version');
  await page.truth(`(${storeAsReleased})(${JSON.stringify(stored)})`);
  rig.panel = await rig.extension.openPanel();
  const { panel } = rig;

  const options = await rig.extension.openOptions();
  for (const text of ['key stored', 'Pay now', 'https://shop.example.test', 'X-Token', 'of 29'])
    await options.sees(text);
  expect(await options.truth('document.querySelectorAll("[role=alert]").length')).toBe(0);
  await offer(options, sample('export-v1'));
  await options.press('Import', '--expect-text', 'were all here already');
  const { databases } = await exported(options);
  for (const name of Object.keys(stored.databases)) expect(databases[name]).toEqual(stored.databases[name]);

  const chats = {
    'Add Grace': /Name.*Email.*Save.*500.*Grace is saved/s,
    'Pay the bill': /Pay now.*You said no.*Pay it after all.*The bill is paid/s,
    'Add Ada': /Name.*Email.*Save.*I added Ada.*Save as workflow/s,
  };
  for (const [task, shown] of Object.entries(chats)) {
    await panel.press('Past chats');
    await panel.must('click', `text=${task}`, '--expect-text', 'Retry');
    await panel.truth('for (const each of document.querySelectorAll("[role=log] [aria-expanded=false]")) each.click()');
    await until(async () => shown.test(await flows.text()), `all of the chat "${task}"`);
  }
  await panel.press('Retry', '--expect-text', 'saved something');
  await panel.press('Cancel');
  await panel.press('Trace');
  await until(() => panel.truth('document.querySelector("img.picture")?.naturalWidth > 100'), 'its picture');
  await flows.toTab('Workflows');
  await panel.must('click', 'text="learnt"', '--expect-text', 'Fill “Email” with email');
  await resume();

  await flows.toTab('Chat');
  await rig.finish('Whom did you add?');
  expect(JSON.stringify(rig.model.requests[0].messages)).toContain('quill@example.test');
}, 240_000);

test('an import refuses a bad file, replaces nothing, widens nothing unasked, and keeps every row that was sent', async () => {
  const own = {
    ...configFor(rig.model),
    allowedSites: ['127.0.0.1'],
    strict: true,
  };
  own.providers['openai-compatible'].apiKey = 'own-key';
  await rig.panel.store('config', own);
  const options = await rig.extension.openOptions();
  const changed = (change, name = 'export-v1') => {
    const file = sample(name);
    change(file, file.databases.batches.stores);
    return file;
  };

  const before = await storageOf(options);
  const bad = [
    [JSON.stringify(sample('export-v1')).slice(0, 5000), 'is not an export'],
    [changed((file) => file.version++), 'a later version'],
    [changed((_, { journal }) => delete journal[4].value.entry.row), 'is damaged'],
    [{ version: 1, steps: [] }, 'is not an export'],
    [changed(({ storage }) => Object.assign(storage.config, { blockedSites: 'all' })), 'is damaged'],
  ];
  for (const [content, words] of bad) {
    await offer(options, content);
    await options.sees(words);
  }
  expect(await storageOf(options)).toEqual(before);
  expect(JSON.stringify((await exported(options)).databases)).not.toContain('"key":');

  // In this copy of the batch, the first row failed later than the sample has it saved, and the third was never tried.
  const time = '2099-01-01T00:00:00.000Z';
  const other = changed((_, stores) => {
    const [intent, result, ...second] = stores.journal.slice(0, 4);
    Object.assign(intent.value.entry, { time });
    Object.assign(result.value.entry, { time, status: 'failed' });
    stores.journal = [...second, intent, result];
  });
  await offer(options, other);
  await options.sees('exported without keys');
  await options.press('Import', '--expect-text', 'Imported 3 chats, 2 workflows and 1 batch.');

  const loose = changed(({ storage, databases }) => {
    const { config } = storage;
    storage.columns = { version: 1, chosen: [{ workflow: 'learnt', columns: { email: 'Mail' } }] };
    config.providers['openai-compatible'].baseUrl = `${rig.site.origin}/lab/elsewhere`;
    Object.assign(config, { allowedSites: ['localhost'], readsByPost: ['/api/*'] });
    const { value } = databases.workflows.stores.workflows.find(({ key }) => key === 'learnt');
    value.text = value.text.replaceAll('/customers', '/clients');
  }, 'stored-v1');
  await offer(options, loose);
  await options.sees('Let requests to /api/* out');
  await options.press('Import', '--expect-text', 'is called “learnt-imported”');
  const kept = { ...own, blockedSites: ['bank.example.test'], readsByPost: [], mcpServers: {} };
  const unasked = await storageOf(options);
  expect(unasked.config).toEqual(expect.objectContaining(kept));
  expect(Object.keys(unasked)).not.toEqual(expect.arrayContaining([expect.stringMatching(/secrets|approvals/)]));

  await offer(options, loose);
  await options.must('click', 'text=Also allow the following');
  await options.press('Import', '--expect-text', 'were all here already');
  const { config, secrets, approvals, columns } = await storageOf(options);
  expect(config).toMatchObject({ ...own, readsByPost: ['/api/*'], mcpServers: loose.storage.config.mcpServers });
  expect([secrets, approvals]).toEqual([loose.storage.secrets, loose.storage.approvals]);
  expect(columns.chosen).toEqual([{ workflow: 'learnt-imported', columns: { email: 'Mail' } }]);

  const now = await exported(options);
  expect(valuesOf(now, 'batches', 'journal')).toHaveLength(7);
  expect(valuesOf(now, 'chats', 'events')).toEqual(valuesOf(loose, 'chats', 'events'));
  expect(valuesOf(now, 'chats', 'chats')).toEqual(valuesOf(loose, 'chats', 'chats'));
  expect(valuesOf(now, 'audit', 'entries')).toEqual(valuesOf(loose, 'audit', 'entries'));
  expect(now.databases.workflows.stores.workflows.map(({ key }) => key)).toEqual(['add', 'learnt', 'learnt-imported']);
  await rig.panel.store('config', configFor(rig.model));
  await resume();

  // All that today's extension stores comes back too.
  await options.session.send('Page.bringToFront');
  await until(() => options.truth('navigator.locks.query().then(({ held }) => held.length === 0)'), 'the batch to end');
  const whole = await exported(options);
  await options.press('Erase everything…');
  await options.press('Erase', '--expect-text', 'Everything was erased');
  await offer(options, whole);
  await options.press('Import', '--expect-text', 'Imported 3 chats, 3 workflows and 1 batch.');
  const back = await exported(options);
  for (const [name, { stores }] of Object.entries(whole.databases))
    for (const store of Object.keys(stores))
      expect(valuesOf(back, name, store)).toMatchObject(valuesOf(whole, name, store));
}, 240_000);

// `import source from 'page-script:NAME'` gives src/page/NAME.ts, bundled, as a string to inject.
// `page-script:viewer` and `page-script:studio` give the scripts of the live view and of a video, which run in pages of our own.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const PREFIX = /^\0?page-script:/;

/** What the engine asks of any element, a form included. See src/page/aliases.ts. */
const ALIASED_MEMBERS = `
  getAttribute hasAttribute matches closest contains querySelector querySelectorAll getBoundingClientRect checkVisibility
  children childNodes firstChild nextSibling parentNode parentElement nextElementSibling previousElementSibling shadowRoot assignedSlot
  localName classList textContent isConnected isContentEditable getRootNode scrollIntoView`
  .trim()
  .split(/\s+/);

const LANGUAGES_FILE = /lexicon[\\/]languages[\\/]index\.ts$/;
const LANGUAGES_SLOT = '__LANGUAGES__';

/** The files that went into the scripts so far, which no outer bundler sees. */
export const pageScriptInputs = [];

async function bundle(entry, options = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    ...options,
  });
  pageScriptInputs.push(...Object.keys(metafile.inputs));
  return outputFiles[0].text;
}

/** Every frame parses its script, so the lexicon is left out of the bundle, and only what it uses is put back. */
const withoutLanguages = {
  name: 'without-languages',
  setup(bundler) {
    bundler.onLoad({ filter: LANGUAGES_FILE }, () => ({ contents: `export const LANGUAGES = ${LANGUAGES_SLOT};` }));
  },
};

/** The lexicon, cut down to the meanings that a script names in a string. */
async function languagesFor(script) {
  const entry = fileURLToPath(new URL('../src/lexicon/languages/index.ts', import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false, format: 'esm' });
  const { LANGUAGES } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const isUsed = ([meaning]) => meaning === 'tag' || script.includes(`"${meaning}"`);
  return LANGUAGES.map((language) => Object.fromEntries(Object.entries(language).filter(isUsed)));
}

async function ownPageModule(name) {
  const entry = fileURLToPath(new URL(`../src/${name}/${name}.ts`, import.meta.url));
  return `export default ${JSON.stringify(await bundle(entry))};`;
}

async function moduleFor(id) {
  const name = id.replace(PREFIX, '');
  if (name === 'viewer' || name === 'studio') return ownPageModule(name);
  const entry = fileURLToPath(new URL(`../src/page/${name}.ts`, import.meta.url));
  const text = await bundle(entry, {
    target: 'chrome125',
    mangleProps: new RegExp(`^(${ALIASED_MEMBERS.join('|')})$`),
    mangleCache: Object.fromEntries(ALIASED_MEMBERS.map((name) => [name, `$${name}`])),
    define: { ALIASED_MEMBERS: JSON.stringify(ALIASED_MEMBERS) },
    plugins: [withoutLanguages],
  });
  const languages = JSON.stringify(text.includes(LANGUAGES_SLOT) && (await languagesFor(text)));
  return `export default ${JSON.stringify(text.replace(LANGUAGES_SLOT, () => languages))};`;
}

export const pageScriptsForEsbuild = {
  name: 'page-scripts',
  setup(bundler) {
    bundler.onResolve({ filter: /^page-script:/ }, ({ path }) => ({ path, namespace: 'page-script' }));
    bundler.onLoad({ filter: /./, namespace: 'page-script' }, async ({ path }) => ({
      contents: await moduleFor(path),
    }));
  },
};

export const pageScriptsForVite = {
  name: 'page-scripts',
  resolveId: (id) => (PREFIX.test(id) ? `\0${id}` : undefined),
  load: (id) => (PREFIX.test(id) ? moduleFor(id) : undefined),
};

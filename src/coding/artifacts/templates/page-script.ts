import type { Draft } from '../draft.ts';
import { type Names, namesOf } from '../names.ts';

export const PURPOSES = ['extract', 'inject', 'interact'] as const;

const BODIES: Record<(typeof PURPOSES)[number], (names: Names) => { does: string; body: string }> = {
  extract: () => ({
    does: 'reads from the page, and changes nothing',
    body: `const SELECTOR = 'h1, h2, h3';
  const MAX_ITEMS = 100;

  const found = [...document.querySelectorAll(SELECTOR)];
  const items = found.slice(0, MAX_ITEMS).map((element) => ({
    tag: element.localName,
    text: element.textContent.replace(/\\s+/g, ' ').trim(),
  }));
  return { url: location.href, title: document.title, total: found.length, items };`,
  }),

  inject: ({ kebab, title }) => ({
    does: 'adds a note to the page, once however often it runs',
    body: `const ID = 'injected-${kebab}';

  const added = !document.getElementById(ID);
  if (added) {
    const note = document.createElement('div');
    note.id = ID;
    note.textContent = '${title}';
    note.style.cssText = 'position: fixed; right: 0; bottom: 0; padding: 8px; background: gold; pointer-events: none';
    document.documentElement.append(note);
  }
  return { added, present: document.getElementById(ID) !== null };`,
  }),

  interact: () => ({
    does: 'opens each closed section of the page, and reads back how many opened',
    body: `const SELECTOR = 'details:not([open]) > summary';

  const targets = [...document.querySelectorAll(SELECTOR)];
  for (const target of targets) target.click();
  return { clicked: targets.length, opened: targets.filter((target) => target.parentElement.open).length };`,
  }),
};

export function pageScript(name: string, purpose: (typeof PURPOSES)[number]): Draft {
  const names = namesOf(name);
  const { does, body } = BODIES[purpose](names);
  const path = `scripts/${names.kebab}.js`;
  const content = `// ${names.title}: ${does}.
(() => {
  'use strict';

  ${body}
})();
`;
  return { files: [{ path, content }], next: `Run it with page_eval, with ${path} as its script.` };
}

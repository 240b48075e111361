// Captures a screen in both languages and themes, and fails if axe-core or the narrowest panel finds fault with it.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { until } from '../extension/page.js';

const FOLDER = fileURLToPath(new URL('../../shots/', import.meta.url));
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
/** English comes last, so that the test can go on by the names of things. */
const LOOKS = ['zh-CN', 'en'].flatMap((language) => ['dark', 'light'].map((theme) => ({ language, theme })));

// What React Aria has read out stays in its announcer for seconds, and may name a button that has gone.
const SERIOUS = `axe.run({ exclude: '[data-live-announcer]' }, { resultTypes: ['violations'] }).then(({ violations }) => violations
  .filter(({ impact }) => impact === 'serious' || impact === 'critical')
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ': ' + html.slice(0, 200))))`;
const SPILLING = `[...document.querySelectorAll('html, header, .screen-head, .screen-body, .screen-foot, .modal')]
  .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.className || each.localName)`;

export async function shoot(page, name, { width = 320, height = 640 } = {}) {
  mkdirSync(FOLDER, { recursive: true });
  await page.session.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: false });
  if (!(await page.truth('"axe" in window'))) await page.truth(`${AXE}; 0`);
  for (const { language, theme } of LOOKS) {
    await page.store('preferences', { language, theme });
    const look = 'document.documentElement.lang + " " + document.documentElement.dataset.theme';
    await until(async () => (await page.truth(look)) === `${language} ${theme}`, `${language} and ${theme}`);
    const { data } = await page.session.send('Page.captureScreenshot');
    const file = `${name}.${language}.${theme}.png`;
    writeFileSync(FOLDER + file, data, 'base64');
    expect.soft(await page.truth(SERIOUS), `what axe-core finds in ${file}`).toEqual([]);
    expect.soft(await page.truth(SPILLING), `what is too wide in ${file}`).toEqual([]);
  }
}

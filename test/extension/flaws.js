// What axe-core, or the narrowest panel, finds wrong with a screen.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from 'vitest';
import { until } from './page.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

// What React Aria has read out stays in its announcer for seconds, and may name a button that has gone.
const SERIOUS = `axe.run({ exclude: '[data-live-announcer]' }, { resultTypes: ['violations'] }).then(({ violations }) => violations
  .filter(({ impact }) => impact === 'serious' || impact === 'critical')
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ': ' + html.slice(0, 200))))`;
const SPILLING = `[...document.querySelectorAll('html, header, .screen-head, .screen-body, .screen-foot, .modal')]
  .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.className || each.localName)`;

export async function showAs(page, { language, theme, width = 320, height = 640 }) {
  await page.session.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: false });
  await page.store('preferences', { language, theme });
  const look = 'document.documentElement.lang + " " + document.documentElement.dataset.theme';
  await until(async () => (await page.truth(look)) === `${language} ${theme}`, `${language} and ${theme}`);
}

export async function expectFlawless(page, name) {
  if (!(await page.truth('"axe" in window'))) await page.truth(`${AXE}; 0`);
  expect.soft(await page.truth(SERIOUS), `what axe-core finds in ${name}`).toEqual([]);
  expect.soft(await page.truth(SPILLING), `what is too wide in ${name}`).toEqual([]);
}

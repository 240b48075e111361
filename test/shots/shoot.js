// Captures a screen in both languages and themes, and fails if axe-core or the narrowest panel finds fault with it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expectFlawless, showAs } from '../extension/flaws.js';

const FOLDER = fileURLToPath(new URL('../../shots/', import.meta.url));
/** English comes last, so that the test can go on by the names of things. */
const LOOKS = ['zh-CN', 'en'].flatMap((language) => ['dark', 'light'].map((theme) => ({ language, theme })));

export async function shoot(page, name, size = {}) {
  mkdirSync(FOLDER, { recursive: true });
  for (const look of LOOKS) {
    await showAs(page, { ...look, ...size });
    const { data } = await page.session.send('Page.captureScreenshot');
    const file = `${name}.${look.language}.${look.theme}.png`;
    writeFileSync(FOLDER + file, data, 'base64');
    await expectFlawless(page, file);
  }
}

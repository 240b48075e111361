import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { SessionService } from '../../src/daemon/service.ts';
import { useBrowser } from '../support/browser.js';
import { chromePath } from '../support/cli.js';

const browser = useBrowser();

test("the first lane does not take another's tab, when that one has started first", async () => {
  const service = new SessionService(browser.home, mkdtempSync(join(browser.folder, 'lanes-')), { lasting: false });
  onTestFinished(() => service.stop(true));
  const env = { ...process.env, CHROME_PATH: chromePath() };
  const inLane = async (lane, tool, input) => {
    const call = { tool, input, lane, authority: { asker: 'user' }, timeoutMs: 45_000, browser: {} };
    return (await service.call({ call, cwd: browser.folder, startedAt: Date.now(), env }, {})).lines.join('\n');
  };

  for (const lane of [1, 0])
    await inLane(lane, 'page_act', { actions: [{ do: 'open', value: browser.site.page(`<h1>Lane ${lane}</h1>`) }] });
  for (const lane of [0, 1]) expect(await inLane(lane, 'page_read', {})).toContain(`heading "Lane ${lane}"`);
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PATIENT } from '../support/cli.js';
import { useGuardedBrowser } from './support.js';

const browser = useGuardedBrowser();
const run = (...argv) => browser.run(...argv, ...PATIENT);
const ticketOf = ({ text }) => /confirm (t\w+)/.exec(text)?.[1];
const writes = () => browser.writesTo('/lab/form').length;

const FORM = '<form method="post" action="/lab/form"><input id="q" name="q"><button id="go">Go</button></form>';
const SCRIPT = "fetch('/lab/form', { method: 'POST' }).then(() => 1)";
const AGENT = { asker: 'agent' };

describe('strict mode', () => {
  test.each([
    [['click', '#go']],
    [['press', 'Enter', '--on', '#q']],
    [['press', 'Space', '--on', '#go']],
    [['fill', '#q', 'x', '--submit']],
    [['type', '#q', 'x\n']],
    [['eval', SCRIPT]],
  ])('holds %j back until it is confirmed', async (command) => {
    browser.configure({ strict: true });
    await browser.open(FORM);
    const held = await run(...command);
    expect([held.exit, writes()]).toEqual([3, 0]);
    expect([(await run('confirm', ticketOf(held))).exit, writes()]).toEqual([0, 1]);
  });

  test('by its flag lasts for one command, and lets a field be filled', async () => {
    await browser.open(FORM);
    expect([(await run('fill', '#q', 'x', '--strict')).exit, (await run('click', '#go', '--strict')).exit]).toEqual([
      0, 3,
    ]);
    expect([(await run('click', '#go')).exit, writes()]).toEqual([0, 1]);
  });

  test('never remembers the approval of a script, nor stretches it to another', async () => {
    browser.configure({ strict: true });
    await browser.open(FORM);
    expect((await run('confirm', ticketOf(await run('eval', '1')), '--remember')).text).toContain('not remembered');
    writeFileSync(join(browser.folder, 'a.js'), '1');
    const held = await run('eval', 'a.js');
    writeFileSync(join(browser.folder, 'a.js'), SCRIPT);
    expect([held.exit, (await run('confirm', ticketOf(held))).exit, writes()]).toEqual([3, 1, 0]);
  });
});

describe("Surefoot's own agent", () => {
  test('cannot confirm its ticket, which stays good for the user', async () => {
    await browser.open(FORM.replace('>Go<', '>Pay<'));
    const { ticket } = (await browser.act({ do: 'click', on: '#go' }, AGENT)).data;
    expect([(await browser.call('ticket_confirm', { ticket }, { ...AGENT, yes: true })).exit, writes()]).toEqual([
      3, 0,
    ]);
    expect([(await run('confirm', ticket)).exit, writes()]).toEqual([0, 1]);
  });

  test.each([
    ['page_eval', () => ({ script: SCRIPT })],
    ['page_intercept', () => ({ do: 'mock', url: '/lab/never', body: '<script>1</script>' })],
    ['page_intercept', () => ({ do: 'redirect', url: '/lab/never', to: browser.site.origin })],
    ['page_network', () => ({ showSecrets: true })],
    ['browser_extensions', () => ({ do: 'load', dir: '.' })],
  ])('needs a person each time for what gets round the guardrails: %s, %#', async (tool, input) => {
    await browser.open(FORM);
    const { ticket } = (await browser.call(tool, input(), { ...AGENT, yes: true })).data;
    expect([typeof ticket, writes()]).toEqual(['string', 0]);
    await browser.call('ticket_confirm', { ticket }, { ...AGENT, human: true, always: true });
    expect((await browser.call(tool, input(), { ...AGENT, yes: true })).exit).toBe(3);
  });
});

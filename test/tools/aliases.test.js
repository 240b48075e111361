import { describe, expect, test } from 'vitest';
import { ALIASES } from '../../src/commands/aliases.ts';
import { parse } from '../../src/commands/parse.ts';
import { useBrowser } from '../support/browser.js';
import { PATIENT } from '../support/cli.js';

/** Theirs, and ours. */
const SPELLINGS = [
  ['--port 9222 snapshot', '--cdp 9222 snapshot'],
  ['start', 'tab'],
  ['navigate example.test --new-tab', 'open example.test --new-tab'],
  ['evaluate-js task.js', 'eval task.js'],
  ['evaluate-js -', 'eval -'],
  ['pick-element Which?', 'pick Which?'],
  ['mouse click #a --force', 'click #a --force'],
  ['mouse dblclick #a', 'dblclick #a'],
  ['mouse hover #a', 'hover #a'],
  ['mouse right-click #a', 'click #a --right'],
  ['mouse drag #a --to #b', 'drag #a #b'],
  ['key Enter', 'press Enter'],
  ['key a --selector #a', 'press a --on #a'],
  ['fill #a Ada --clear', 'fill #a Ada'],
  ['check #a --uncheck', 'uncheck #a'],
  ['select #a Red --by-label', 'select #a Red'],
  ['screenshot --selector #a', 'screenshot #a'],
  ['pdf --format letter', 'pdf --paper letter'],
  ['scroll --top', 'scroll top'],
  ['scroll --bottom', 'scroll bottom'],
  ['scroll --x 0 --y 800', 'scroll 0,800'],
  ['scroll --x 50', 'scroll 50,'],
  ['scroll --y 0', 'scroll 0'],
  ['tab --activate 2', 'tab activate 2'],
  ['tab --close 3', 'tab close 3'],
  ['tab --refresh 1', 'tab refresh 1'],
  ['dom-storage --local', 'dom-storage --local-storage'],
  ['dom-storage --session', 'dom-storage --session-storage'],
  ['--session work dom-storage --session --json', 'dom-storage --session-storage --session work --json'],
  ['update-cft --channel beta --check', 'install --download --channel beta --check'],
  ['update-cft --force', 'install --download'],
];

const parsed = (line) => parse(line.split(' '), 'from stdin');

test.each(SPELLINGS)('%s means %s', (theirs, ours) => {
  expect(parsed(theirs)).toEqual(parsed(ours));
});

test.each(ALIASES)('$command $flag is among those', ({ command, flag }) => {
  const needed = [command !== '*' && command, flag && `--${flag}`].filter(Boolean);
  expect(SPELLINGS.some(([theirs]) => needed.every((word) => theirs.split(' ').includes(word)))).toBe(true);
});

test('dom-storage --session NAME still names a session', () => {
  expect(parsed('dom-storage --session work').options.session).toBe('work');
});

test.each([
  'mouse',
  'mouse wiggle #a',
  'mouse click #a --to #b',
  'scroll --top --bottom',
  'tab --close 1 --refresh 2',
  'click #a --clear',
  'snapshot --session',
])('%s is wrong usage', (line) => {
  expect(() => parsed(line)).toThrow(expect.objectContaining({ code: 'usage' }));
});

describe('in the page', () => {
  const browser = useBrowser();
  const run = (...argv) => browser.run(...argv, ...PATIENT);
  const COLOURS = '<option value="r">Red<option value="g">Green<option value="b" disabled>Blue';

  test.each([
    ['click', 'click'],
    ['dblclick', 'dblclick'],
    ['hover', 'mouseover'],
    ['right-click', 'contextmenu'],
  ])("mouse %s --force reaches a hidden element once, and says that it was no person's", async (action, event) => {
    await browser.open(`<button hidden on${event}="seen.push(event.isTrusted)">Go</button><script>seen = []</script>`);
    expect((await run('mouse', action, 'button', '--force')).text).toContain("not a person's");
    expect(await browser.truth('seen')).toEqual([false]);
  });

  test('--force still asks before deleting', async () => {
    await browser.open(`<button hidden onclick="fetch('/lab/delete', { method: 'POST' })">Delete</button>`);
    const { exit, text } = await run('mouse', 'click', 'button', '--force');
    expect([exit, browser.writesTo('/lab/delete').length]).toEqual([3, 0]);
    await run('confirm', text.trim().split(' ').at(-1));
    expect(browser.writesTo('/lab/delete')).toHaveLength(1);
  });

  test('check --force sets a hidden checkbox, and --uncheck clears it', async () => {
    await browser.open('<input id="box" type="checkbox" hidden>');
    for (const flags of [[], ['--uncheck']]) {
      expect((await run('check', '#box', '--force', ...flags)).text).toMatch(/^verified.*not a person's/s);
      expect(await browser.truth('box.checked')).toBe(flags.length === 0);
    }
  });

  test.each([
    ['', ['g']],
    ['', ['Green', '--by-label']],
    ['', ['1', '--by-index']],
    ['hidden', ['g', '--force']],
    ['hidden', ['1', '--by-index', '--force']],
  ])('<select %s> takes %j', async (attribute, argv) => {
    await browser.open(`<select id="colour" ${attribute} onchange="document.title = value">${COLOURS}</select>`);
    expect((await run('select', '#colour', ...argv)).verdict).toBe('verified');
    expect(await browser.truth('document.title')).toBe('g');
  });

  test.each(['2', '3', '-1', 'Green'])('select --by-index %s chooses nothing', async (index) => {
    await browser.open(`<select id="colour">${COLOURS}</select>`);
    expect((await browser.run('select', '#colour', index, '--by-index', '--timeout', '1s')).exit).not.toBe(0);
    expect(await browser.truth('colour.value')).toBe('r');
  });

  test('key --selector presses the key in that field, and Enter there asks as its form would', async () => {
    await browser.open(
      '<input autofocus><form action="/lab/pay" method="post"><input id="sum" value="1"><button>Pay</button></form>',
    );
    await run('key', '5', '--selector', '#sum');
    expect(await browser.truth('sum.value')).toBe('15');
    await browser.truth('document.querySelector("input").focus()');
    expect((await run('key', 'Enter', '--selector', '#sum')).exit).toBe(3);
    expect(browser.writesTo('/lab/pay')).toEqual([]);
  });

  test('scroll --x and --y each leave the other axis as it is', async () => {
    await browser.open('<div style="width: 5000px; height: 5000px">Wide</div>');
    for (const [flags, position] of [
      ['--x 100 --y 800', [100, 800]],
      ['--x 300', [300, 800]],
      ['--y 200', [300, 200]],
    ]) {
      await run('scroll', ...flags.split(' '));
      expect(await browser.truth('[scrollX, scrollY]')).toEqual(position);
    }
  });
});

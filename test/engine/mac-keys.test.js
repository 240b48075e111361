// Chords that differ on a Mac. The page is told that it is on one, and Chrome carries out a named command on any system.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

async function openOn(platform) {
  await browser.host.withPage((page, identity) => page.send('Emulation.setUserAgentOverride', identity), {
    userAgent: 'Test',
    platform,
  });
  await browser.open(`<textarea id=note>one two three</textarea><button>Row</button>
    <script>
      held = [];
      const keep = (event) => held.push(event.metaKey ? 'Meta' : event.ctrlKey ? 'Control' : 'none');
      onclick = keep;
      addEventListener('keydown', (event) => event.key === 'a' && keep(event));
    </script>`);
}

const selection = () => browser.truth('note.value.slice(note.selectionStart, note.selectionEnd)');

test.each([
  ['MacIntel', 'Meta'],
  ['Win32', 'Control'],
])('on %s, ControlOrMeta is %s in a chord and in --with', async (platform, key) => {
  await openOn(platform);
  await browser.run('press', 'ControlOrMeta+A', '--on', '#note');
  expect(await selection()).toBe('one two three');
  await browser.run('click', 'button', '--with', 'ControlOrMeta');
  expect(await browser.truth('held')).toEqual([key, key]);
});

test("a Mac's editing chords edit, each once", async () => {
  await openOn('MacIntel');
  const states = [];
  const chords = {
    'Alt+Backspace': 'one two |',
    'Alt+Shift+ArrowLeft': 'one [two ]',
    'Meta+X': 'one |',
    'Control+A': '|one ',
    'Meta+V': 'two |one ',
    'Meta+Z': '|one ',
    'Shift+Meta+Z': 'two |one ',
    'Meta+Shift+ArrowRight': 'two [one ]',
    'Meta+ArrowDown': 'two one |',
    'Meta+Backspace': '|',
  };
  for (const chord of Object.keys(chords)) {
    await browser.run('press', chord, '--on', '#note');
    const [text, from, to] = await browser.truth('[note.value, note.selectionStart, note.selectionEnd]');
    states.push(text.slice(0, from) + (from === to ? '|' : `[${text.slice(from, to)}]`) + text.slice(to));
  }
  expect(states).toEqual(Object.values(chords));
});

// What a widget's adapter must leave alone, and what the application must get from it.
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

describe('closing a list leaves the form around it', () => {
  const port = (closing) => `<input id=port aria-label=Port onclick="offers.hidden = false" ${closing}>
    <div id=offers hidden onmousedown="port.value = event.target.textContent"><div>Oban</div><div>Uig</div></div>`;
  const onBlur = port('onblur="offers.hidden = true"');
  const onEscape = port(`onkeydown="if (event.key === 'Escape') offers.hidden = true"`);
  const listening = (type, capture) => (html) =>
    `<div id=sheet>${html}</div>
    <script>addEventListener('${type}', ({ key }) => key === 'Escape' && sheet.remove(), ${capture})</script>`;
  const dialog = (html) => `<dialog id=sheet onclose="remove()">${html}</dialog><script>sheet.showModal()</script>`;

  test.each([
    ['hears Escape before anything else', listening('keydown', true)(onBlur), true],
    ['hears the Escape that the list needs', listening('keydown', false)(onEscape), true],
    ['hears the release of that Escape', listening('keyup', false)(onEscape), true],
    ['is a dialog, even if the list stays open', dialog(onEscape), false],
  ])('that %s', async (_, html, closed) => {
    await browser.open(html);
    const reply = await browser.run('select', '#port', 'Tarbert');
    expect(reply).toMatchObject({ verdict: 'unmet', text: expect.stringContaining('"Oban", "Uig"') });
    expect(await browser.truth(`window.sheet && [port.value, offers.hidden]`)).toEqual(['', closed]);
    expect(reply.text.includes('would not close')).toBe(!closed);
  });

  test('when the list was open beforehand', async () => {
    const field = `<button id=port role=combobox aria-expanded=true autofocus
      onclick="ariaExpanded = String(!(offers.hidden ^= 1))">Choose</button>
      <div id=offers onclick="port.textContent = event.target.textContent; port.click()"><div>Oban</div><div>Uig</div></div>`;
    await browser.open(listening('keydown', true)(field));
    expect((await browser.run('select', '#port', 'Uig')).verdict).toBe('verified');
    expect(await browser.truth('port.textContent')).toBe('Uig');
  });

  test("when Tab leads from a cell's editor to a field that was always there", async () => {
    const table = `<form><table><tr><td id=fee onclick="innerHTML = '<input onblur=fee.textContent=value>'; firstChild.focus()">5</td>
      <td><input aria-label=Note></td></tr></table></form>`;
    await browser.open(listening('keydown', true)(table));
    expect((await browser.run('fill', '#fee', '8')).verdict).toBe('verified');
    expect(await browser.truth('fee.textContent')).toBe('8');
  });
});

describe('an editor that indents what is typed', () => {
  const YAML = 'tides:\n  high: 6\nwind: 4';
  const indenting = (takesPaste) => `<script>
    const take = (event, text) => { event.preventDefault(); draw((window.source = text)); };
    field.onbeforeinput = (event) => take(event, (event.data ?? '').replaceAll('\\n', '\\n  '));
    if (${takesPaste}) field.onpaste = (event) => take(event, event.clipboardData.getData('text/plain'));
  </script>`;
  describe.each([
    [
      'a textarea',
      `<textarea id=field></textarea><script>draw = (text) => {
      field.setRangeText(text, field.selectionStart, field.selectionEnd, 'end');
      source = field.value;
    }</script>`,
    ],
    [
      'an editable block',
      '<pre id=field contenteditable>old</pre><script>draw = (text) => (field.textContent = text)</script>',
    ],
    [
      'drawn lines',
      `<div style="height: 90px"><textarea id=field style="opacity: 0; width: 1px"></textarea><div id=lines>old</div></div>
      <script>draw = (text) => (lines.innerHTML = text.replaceAll(' ', '&nbsp;').replaceAll('\\n', '<br>'))</script>`,
    ],
  ])('in %s', (_, html) => {
    test('gets the exact text', async () => {
      await browser.open(html + indenting(true));
      expect((await browser.run('fill', '#field', YAML)).verdict).toBe('verified');
      expect(await browser.truth('source')).toBe(YAML);
    });

    test('is caught if it takes no paste', async () => {
      await browser.open(html + indenting(false));
      const reply = await browser.run('fill', '#field', YAML);
      expect(reply).toMatchObject({ verdict: 'unmet', text: expect.stringContaining('\\n  wind') });
    });
  });
});

describe('a value is taken by a page that waits for a release', () => {
  const keep = 'kept.push(value)';
  test.each([
    ['of a key', `<input type=range onkeyup="if (event.isTrusted) ${keep}"`, '83'],
    ['of the pointer', `<input type=range onpointerup="if (event.isTrusted) ${keep}"`, '0'],
    ['on a slider with no steps', `<input type=range step=any onkeyup="${keep}"`, '12.34'],
    ['or for one change', `<input type=range max=1 step=0.1 onchange="${keep}"`, '0.7'],
    ['in a date', `<input type=date onkeyup="${keep}"`, '2031-05-06'],
    ['in a dropdown', `<select onkeyup="${keep}"`, 'Uig', '<option>Oban<option>Uig</select>'],
  ])('%s', async (_, tag, value, rest = '') => {
    await browser.open(`<script>kept = []</script>${tag} id=field>${rest}`);
    expect((await browser.run('fill', '#field', value)).verdict).toBe('verified');
    expect(await browser.truth('kept')).toEqual([value]);
  });

  test('of either, and is saved once', async () => {
    await browser.open(`<input type=range id=field><script>
      field.onkeyup = field.onmouseup = () => fetch('/lab/level', { method: 'POST', body: field.value });
    </script>`);
    await browser.run('fill', '#field', '20');
    expect(browser.writesTo('/lab/level').map(({ body }) => body)).toEqual(['20']);
  });
});

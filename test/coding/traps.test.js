import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { createWorkspace, useWorkspace } from './support.js';

const workspace = useWorkspace();

/** Each line that must be caught ends in a comment with `!` and its trap. No other line may be. */
async function expectMarked(path, code) {
  workspace.lay({ [path]: code, 'package.json': '{ "name": "surefoot" }' });
  const marked = code
    .split('\n')
    .flatMap((line, at) => (/\/\/ !(\w+)$/.test(line) ? `${at + 1} ${line.split('!').at(-1)}` : []));
  const { data, exit, text } = await workspace.call('trapCheck', { path });
  expect(
    data.findings?.map(({ line, message }) => `${line} ${message.split(':')[0]}`),
    text,
  ).toEqual(marked);
  expect(exit === 0).toBe(marked.length === 0);
}

const SCRIPTS = {
  'scroll state is read after a wheel event': `
    await page.send('Input.dispatchMouseEvent', { type: 'mouseWheel', deltaY: 300 });
    return page.evaluate('window.scrollY'); // !wheel`,
  'it is read by a callback': `
    await page.mouse.wheel(0, 300);
    return page.evaluate(() => document.body.scrollTop); // !wheel`,
  'a wait comes too late': `
    await page.mouse.wheel(0, 300);
    const y = await page.evaluate(() => scrollY); // !wheel
    await sleep(100);`,
  'the position is polled': `
    await page.mouse.wheel(0, 300);
    await deadline.poll(async () => (await page.evaluate('scrollY')) > 0);
    return page.evaluate('scrollY');`,
  'it is polled by a loop': `
    await page.mouse.wheel(0, 300);
    while ((await page.evaluate('scrollY')) === 0) await sleep(10);`,
  'the two are in different branches': `
    if (down) await page.mouse.wheel(0, 300);
    else return page.evaluate('scrollY');`,
  'the position is set, not read': `
    await page.mouse.wheel(0, 300);
    await page.evaluate('document.body.scrollTop = 0');`,
  'text is typed after focus': `
    await page.send('DOM.focus', { nodeId });
    await page.send('Input.insertText', { text }); // !caret`,
  'it is typed after a click': `
    await field.click();
    await page.keyboard.type(text); // !caret`,
  'the caret is placed': `
    await field.click();
    await page.keyboard.press('End');
    await page.keyboard.type(text);
    await page.evaluate('field.focus(); field.setSelectionRange(9, 9)');
    await page.send('Input.insertText', { text });`,
  'characters are inserted one by one': `
    for (const each of text) await page.send('Input.insertText', { text: each }); // !pacing
    for (let i = 0; i < text.length; i++) await keyboard.insertText(text[i]); // !pacing
    [...name].forEach((char) => keyboard.insertText(char)); // !pacing`,
  'they are paced': `
    for (const char of text) {
      await keyboard.insertText(char);
      await sleep(30);
    }`,
  'they are read back': `
    for (const char of text) await keyboard.insertText(char);
    return page.evaluate('field.value');`,
  'whole lines are inserted': `for (const line of text.split('\\n')) await keyboard.insertText(line);`,
  'comments only speak of it': `
    // page.mouse.wheel(0, 1); field.focus();
    await page.keyboard.type(await page.evaluate('scrollY'));`,
  'a raw call is awaited': `
    await page.tab.session.send('Page.enable'); // !deadline
    await Promise.all(ids.map((id) => session.send('DOM.describeNode', { id }).catch(explain))); // !deadline
    const answer = session.send(method); // !deadline
    await answer;
    const ask = () => session.send('Page.reload'); // !deadline
    await ask();
    await Promise.race([session.send('A.b'), other]); // !deadline
    return session.send('Page.disable'); // !deadline`,
  'it is bounded, or not waited for': `
    await page.send('Page.enable');
    await tab.wait(() => session.send('Page.enable'), deadline);
    await deadline.race(session.send('Page.enable'), outOfTime);
    unawaited(session.send('Page.enable'));
    const answer = session.send('Page.enable').then(read);
    if (await deadline.within(50).allows(answer)) await answer;
    const ask = async () => (await session.send('Page.getFrameTree')).frameTree;
    await tab.wait(ask, deadline);
    await deadline.race(ask(), outOfTime);
    await socket.send('hello');`,
  'an exception covers one statement': `
    // trap-ok deadline: the caller races it.
    await Promise.all([
      session.send('Page.enable'),
    ]);
    await session.send('Page.enable'); // trap-ok deadline: so is this.
    await session.send('Page.enable'); // !deadline`,
};

const KOTLIN = {
  'scroll state is read after a wheel event': `
    input.dispatchMouseEvent(DispatchMouseEventType.MOUSE_WHEEL, x, y)
    val y = evaluate("window.scrollY") // !wheel`,
  'it is waited for': `
    mouse.wheel(0.0, 300.0)
    waitUntil { evaluate("window.scrollY") != before }
    val y = evaluate("window.scrollY")`,
  'text is typed after focus': `
    page.focus(selector)
    keyboard?.type(text) // !caret`,
  'the caret is placed': `
    page.focus(selector)
    evaluate("""field.setSelectionRange(9, 9)""")
    keyboard.type(text)`,
  'they are in different branches': `
    when (action) {
      "click" -> driver.click(selector)
      else -> driver.type(selector, text)
    }`,
  'characters are inserted one by one': `
    text.forEach { input.insertText("$it") } // !pacing
    for (c in name) {
      input.insertText(c.toString()) // !pacing
    }`,
  'they are paced': `
    text.forEach { char ->
      input.insertText("$char")
      delay(30)
    }`,
  'there is an exception': `
    page.focus(selector)
    // trap-ok caret: the field is new, and so empty.
    keyboard.type(text)`,
};

describe('in TypeScript', () => {
  test.each(Object.entries(SCRIPTS))('%s', (_, body) =>
    expectMarked('a.ts', `export async function act(page: Page) {\n${body}\n}`),
  );

  test('a private method is judged by its callers', () =>
    expectMarked(
      'a.ts',
      `export class Tab {
        async #bounded() { await this.session.send('A.b'); }
        async #loose() { await this.session.send('A.b'); } // !deadline
        calls() { return [this.session.send('A.b')]; }
        async run(deadline) { await deadline.allows(this.#bounded()); await this.#loose(); }
        scroll() { return this.mouse.wheel(0, 1); }
        position() { return this.evaluate('scrollY'); }
      }`,
    ));
});

describe('in Kotlin', () => {
  test.each(Object.entries(KOTLIN))('%s', (_, body) => expectMarked('A.kt', `suspend fun act() {\n${body}\n}`));
});

test('only code for Surefoot must keep deadlines', async () => {
  const code = "await session.send('Page.enable');";
  workspace.lay({ 'other.js': code, 'plugin.js': `import 'x';\nimport { a } from 'surefoot';\n${code}` });
  const { data } = await workspace.call('trapCheck', { path: '.' });
  expect(data.findings).toMatchObject([{ path: 'plugin.js', line: 3, column: 7 }]);
});

test('an exception with no reason excuses nothing, and one with no use is pointed out', async () => {
  workspace.lay({ 'a.js': 'field.focus();\n// trap-ok caret\nkeys.type(text);\n// trap-ok wheel: old\nrest();' });
  const { data } = await workspace.call('trapCheck', { path: 'a.js' });
  expect(data.findings.map(({ line, severity }) => `${line} ${severity}`)).toEqual([
    '3 error',
    '2 warning',
    '4 warning',
  ]);
});

test('what cannot be checked never looks clean', async () => {
  workspace.lay({
    'broken.ts': 'field.focus();\nconst = ;',
    'binary.js': Buffer.from([0, 1, 2]),
    'huge.js': 'field.focus();\n'.repeat(100_000),
    'deep.js': `${'['.repeat(50_000)}${']'.repeat(50_000)}`,
    'notes.md': 'text',
  });
  for (const path of ['broken.ts', 'binary.js', 'huge.js', 'deep.js', 'notes.md', 'missing.ts', '../outside'])
    expect((await workspace.call('trapCheck', { path })).exit, path).not.toBe(0);
  expect((await workspace.call('trapCheck', { path: '.' })).data.findings).toMatchObject([
    { path: 'broken.ts', line: 2, severity: 'error' },
    { path: 'huge.js', severity: 'warning' },
  ]);
});

test("Surefoot's own source has none", async () => {
  const own = createWorkspace({ root: fileURLToPath(new URL('../..', import.meta.url)) });
  const { lines } = await own.call('trapCheck', { path: 'src' }).finally(own.close);
  expect(lines).toEqual(['traps in src: 0 errors, 0 warnings']);
});

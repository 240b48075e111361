// The viewport-only baseline. It lists the controls in the viewport, acts at their coordinates, and says "done" once the
// input is sent.
const CONTROL = /^(link|button|checkbox|radio|switch|textbox|searchbox|spinbutton|slider|combobox|option)$/;

async function controlsInViewport(cdp) {
  const { nodes } = await cdp.send('Accessibility.getFullAXTree');
  const { clientWidth, clientHeight } = (await cdp.send('Page.getLayoutMetrics')).cssLayoutViewport;
  const controls = nodes.filter(({ ignored, role }) => !ignored && CONTROL.test(role?.value));
  const placed = await Promise.allSettled(
    controls.map(async (node) => {
      const { quads } = await cdp.send('DOM.getContentQuads', { backendNodeId: node.backendDOMNodeId });
      const [left, top, , , right, bottom] = quads[0];
      return { ...node, x: Math.round((left + right) / 2), y: Math.round((top + bottom) / 2) };
    }),
  );
  return placed
    .flatMap(({ value }) => value ?? [])
    .filter(({ x, y }) => x >= 0 && x < clientWidth && y >= 0 && y < clientHeight);
}

function lineOf({ role, name, value, properties, x, y }) {
  const states = properties.filter((state) => String(state.value.value) === 'true').map((state) => state.name);
  return `${role.value} "${name?.value ?? ''}" ref=${x}_${y} value="${value?.value ?? ''}" ${states.join(' ')}`;
}

export const baseline = {
  package: 'playwright-core',
  async start(_place, port) {
    const { chromium } = await import('playwright-core');
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
    const [page] = browser.contexts()[0].pages();
    const cdp = await page.context().newCDPSession(page);
    const { mouse, keyboard } = page;
    const clickAt = (ref) => mouse.click(...ref.split('_').map(Number));
    const done = (input) =>
      input.then(
        () => ({ ok: true, text: 'done' }),
        ({ message }) => ({ ok: false, text: message }),
      );
    const clickAndType = async (ref, text, { before, after }) => {
      await clickAt(ref);
      if (before) await keyboard.press(before);
      await keyboard.type(text);
      if (after) await keyboard.press(after);
    };
    return {
      open: (url) => done(page.goto(url)),
      snapshot: async () => ({ ok: true, text: (await controlsInViewport(cdp)).map(lineOf).join('\n') }),
      click: (ref) => done(clickAt(ref)),
      fill: (ref, text) => done(clickAndType(ref, text, { before: 'Control+a' })),
      select: (ref, text) => done(clickAndType(ref, text, { after: 'Enter' })),
      type: (_focused, text) => done(keyboard.type(text)),
      press: (key) => done(keyboard.press(key)),
      scroll: () => done(page.evaluate(() => scrollBy(0, innerHeight / 2))),
      close: () => browser.close(),
    };
  },
};

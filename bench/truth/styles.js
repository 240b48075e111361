// The two ways in which a caller saves a filled form and decides whether that worked. Each gives `{ ok, text }`.

/** Well above the delay of the slow fault. */
export const DEADLINE_MS = 6000;
/** Every list starts with this plant, so a list that shows it has loaded. */
const SEEDED = 'Birch';

/** A click may fail because the page that it led to did, so only the message decides. */
async function clickAndWait(tool, { job, button }) {
  await tool.click(button);
  return tool.waitFor(job.message, DEADLINE_MS);
}

export const STYLES = {
  ordinary(tool, save) {
    if (!tool.submit) return clickAndWait(tool, save);
    return tool.submit({ button: save.button, expect: { text: save.job.message }, ms: DEADLINE_MS });
  },

  /** The save and the look each have the deadline. */
  async checking(tool, save) {
    const { button, name, list } = save;
    if (tool.submit)
      return tool.submit({ button, expect: { text: name, stored: true }, lookAt: list, ms: 2 * DEADLINE_MS });
    await clickAndWait(tool, save);
    await tool.open(list);
    await tool.waitFor(SEEDED, DEADLINE_MS);
    const ok = (await tool.snapshot({ whole: true })).text.includes(name);
    return { ok, text: `The list ${ok ? 'shows' : 'lacks'} ${name}.` };
  },
};

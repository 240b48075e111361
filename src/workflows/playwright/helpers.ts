// The functions that a test may call. Each is written at the end of the tests that do, which so import only Playwright.

const HELPERS: Record<string, string> = {
  secret: `
function secret(name) {
  const value = process.env[name];
  if (!value) throw new Error(\`Set the environment variable \${name}.\`);
  return value;
}`,

  loadAfresh: `
/** Loads a new document, even where only the hash differs. */
async function loadAfresh(page, address) {
  await page.goto('about:blank');
  await page.goto(address);
}`,

  inNewTab: `
/** Looks at an address in a tab of its own. */
async function inNewTab(page, address, look) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  const seen = await look(tab);
  await tab.close();
  return seen;
}`,

  rowsWith: `
/** The rows of any table or list that have all these texts. A message that repeats them is no such row. */
function rowsWith(page, texts) {
  const rows = page.locator('tr, li, article, [role=row], [role=listitem]').filter({ visible: true });
  return texts.reduce((found, hasText) => found.filter({ hasText }), rows);
}`,

  inRecord: `
/** Those of the elements that are in the smallest block which has one of them and all these texts. */
function inRecord(elements, texts, root = elements.page()) {
  const blocks = texts.reduce(
    (found, text) =>
      found.filter({ has: root.getByText(text, { exact: true }) }).or(found.and(root.getByLabel(text, { exact: true }))),
    root.locator('*').filter({ has: elements }),
  );
  return blocks.filter({ hasNot: blocks }).locator(elements);
}`,

  choose: `
/** Chooses by label, in a <select> or in a widget that opens a list. */
async function choose(field, labels) {
  if (await field.evaluate((element) => element.localName === 'select'))
    return void (await field.selectOption(labels, { force: true }));
  for (const name of labels) {
    const option = field.page().getByRole('option', { name, exact: true }).filter({ visible: true });
    if (!(await option.isVisible())) await field.click();
    await option.click();
  }
}`,

  shownBy: `
/** A field's value, the labels of what a <select> has chosen, or an element's text. */
function shownBy(locator) {
  return locator.evaluate((element) => {
    if (element.selectedOptions) return Array.from(element.selectedOptions, ({ label }) => label).join(', ');
    return element.matches('input, textarea') ? element.value : element.innerText.trim();
  });
}`,

  clickAway: `
/** Clicks each of the elements, which must then be one no longer. They are counted once their widget is there. */
async function clickAway(elements, widget) {
  await widget.first().waitFor({ state: 'attached' });
  for (let left = await elements.count(); left > 0; left--) {
    await elements.first().click();
    await expect(elements).toHaveCount(left - 1);
  }
}`,

  scrollTo: `
/** Scrolls a list that draws only the rows in view, until it draws this one. */
async function scrollTo(wanted, rows) {
  await expect(async () => {
    await rows.last().evaluate((row) => row.scrollIntoView({ block: 'start' }));
    expect(await wanted.count()).toBe(1);
  }).toPass({ intervals: [0] });
}`,

  slideTo: `
/** Moves a slider with the arrow keys, which land on a step exactly. */
async function slideTo(slider, value) {
  const position = async () => Number(await slider.getAttribute('aria-valuenow'));
  const direction = Math.sign(value - (await position()));
  for (let now = await position(); (value - now) * direction > 0; now = await position()) {
    await slider.press(direction > 0 ? 'ArrowRight' : 'ArrowLeft');
    await expect.poll(position).not.toBe(now);
  }
  expect(await position()).toBe(Number(value));
}`,

  pickDay: String.raw`
/** Turns an open calendar to a date, from whichever month it shows, and clicks that day. */
async function pickDay(days, date, earlier, later) {
  const [year, month, day] = date.split(/[-T]/).map(Number);
  const first = days.filter({ hasText: /^\s*1\s*$/ }).first();
  // The first day tells its month in a label, or else a heading around it does.
  const monthsToGo = async () => {
    const shown = await first.evaluate((cell) => {
      let text = cell.ariaLabel || cell.title;
      for (let at = cell; !/\d{4}/.test(text); at = at.parentElement) text = at.innerText;
      const [, name, inYear] = /(\p{L}{3,})\s+(?:1(?:st)?,?\s+)?(\d{4})/u.exec(text) ?? [];
      return name ? name + ' 1, ' + inYear : text + 'T00:00';
    });
    return (year - new Date(shown).getFullYear()) * 12 + month - 1 - new Date(shown).getMonth();
  };
  for (let left = await monthsToGo(); left !== 0; left = await monthsToGo()) {
    await (left < 0 ? earlier : later).click();
    await expect.poll(monthsToGo).not.toBe(left);
  }
  const numbers = (await days.allInnerTexts()).map(Number);
  await days.nth(numbers.indexOf(day, numbers.indexOf(1))).click();
}`,

  masked: String.raw`
/** Matches a value with whatever marks a mask puts between its characters. */
function masked(value) {
  return new RegExp(Array.from(value.replace(/[^\p{L}\p{N}]/gu, '')).join('[^\\p{L}\\p{N}]*'), 'iu');
}`,

  typeOver: `
/** Key by key, for a mask, which may also undo a selection. */
async function typeOver(field, text) {
  await field.press('End');
  for (let left = (await field.inputValue()).length; left > 0; left--) await field.press('Backspace');
  await field.pressSequentially(text);
}`,

  pasteOver: `
/** An editor reworks what is typed, and takes a paste as it is. */
async function pasteOver(editor, text) {
  const input = await editor.elementHandle();
  await input.press('ControlOrMeta+A');
  await input.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}`,

  upload: `
/** Gives files to a file input, or to the chooser that an element opens. */
async function upload(element, files) {
  if (await element.evaluate((each) => (each.control ?? each).type === 'file')) return element.setInputFiles(files);
  const choosing = element.page().waitForEvent('filechooser');
  await element.click();
  await (await choosing).setFiles(files);
}`,

  showsInAnyFrame: `
async function showsInAnyFrame(page, text) {
  const counts = page.frames().map((frame) => frame.getByText(text).filter({ visible: true }).count());
  return (await Promise.all(counts)).some((count) => count > 0);
}`,

  formatNumber: String.raw`
/** Writes a number as 1234 is written in the form, and never rounds it. */
function formatNumber(value, form) {
  const [, group, point = group === '.' ? ',' : '.', decimals = ''] = /^1(\D?)234(?:(\D)(\d+))?$/.exec(form);
  const [whole, fraction = ''] = String(value).split('.');
  const digits = fraction.replace(/0+$/, '').padEnd(decimals.length, '0');
  return whole.replace(/\B(?=(\d{3})+$)/g, group) + (digits && point + digits);
}`,

  formatDate: String.raw`
/** Writes 2031-03-14 or 2031-03-14T09:30 in a form such as dd/MM/yyyy. */
function formatDate(value, form) {
  if (!value) return '';
  const [yyyy, MM, dd, HH = '00', minutes = '00', ss = '00'] = value.split(/[-T :]/);
  const mm = ss === '00' || form.includes('ss') ? minutes : minutes + ':' + ss;
  const MMMM = new Date(2000, MM - 1, 15).toLocaleString('en', { month: 'long' });
  const h = HH % 12 || 12;
  const date = { yyyy, M: Number(MM), MM, MMM: MMMM.slice(0, 3), MMMM, d: Number(dd), dd };
  const time = { H: Number(HH), HH, h, hh: String(h).padStart(2, '0'), mm, ss, a: HH < 12 ? 'AM' : 'PM' };
  return form.replace(/yyyy|M{1,4}|dd?|HH?|hh?|mm|ss|\ba\b/g, (part) => date[part] ?? time[part]);
}`,

  encodeQuery: `
function encodeQuery(value) {
  return String(new URLSearchParams({ '': value })).slice(1);
}`,

  escapeRegExp: String.raw`
function escapeRegExp(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}`,

  inQuotes: String.raw`
/** A value as it stands between the quotes of a selector. */
function inQuotes(value) {
  return value.replace(/["'\\]/g, '\\$&');
}`,

  saysYes: `
function saysYes(text) {
  return !/^(|no|n|false|off|0)$/i.test(text.trim());
}`,
};

/** The source of each helper that `code` calls, and of those that they call. */
export function helpersFor(code: string): string[] {
  const used = new Set<string>();
  const note = (source: string) => {
    for (const [, name = ''] of source.matchAll(/(?<![\w.])(\w+)\(/g)) {
      if (!Object.hasOwn(HELPERS, name) || used.has(name)) continue;
      used.add(name);
      note(HELPERS[name] as string);
    }
  };
  note(code);
  return [...used].map((name) => (HELPERS[name] as string).trim());
}

import { ariaOf } from './aria.ts';

const words = (list: string) => new Set(list.split(' '));

/** Roles that hold a value, and are named by a label. */
export const FIELDS = words('textbox searchbox combobox spinbutton slider separator');
export const TOGGLES = words('checkbox radio switch menuitemcheckbox menuitemradio');
/** Roles that a person operates. */
export const CONTROLS = new Set([
  ...FIELDS,
  ...TOGGLES,
  ...words('button link option menuitem tab treeitem gridcell clickable draggable'),
]);
/** Roles that are worth a line, and an indent, if they have content. */
export const CONTAINERS = words(
  'dialog alertdialog alert status log heading navigation form search region group radiogroup listbox menu menubar ' +
    'tablist tree table grid treegrid row listitem article',
);
/** Roles that are worth a line by themselves. */
export const FIGURES = words('img iframe canvas progressbar meter');

const BY_TAG: Record<string, string> = {
  article: 'article',
  button: 'button',
  canvas: 'canvas',
  dialog: 'dialog',
  fieldset: 'group',
  form: 'form',
  frame: 'iframe',
  h1: 'heading',
  h2: 'heading',
  h3: 'heading',
  h4: 'heading',
  h5: 'heading',
  h6: 'heading',
  iframe: 'iframe',
  img: 'img',
  li: 'listitem',
  meter: 'meter',
  nav: 'navigation',
  output: 'status',
  progress: 'progressbar',
  section: 'region',
  summary: 'button',
  table: 'table',
  td: 'cell',
  textarea: 'textbox',
  th: 'columnheader',
  tr: 'row',
  ul: 'list',
  ol: 'list',
  main: 'main',
};

const BY_INPUT_TYPE: Record<string, string> = {
  button: 'button',
  checkbox: 'checkbox',
  file: 'button',
  image: 'button',
  number: 'spinbutton',
  radio: 'radio',
  range: 'slider',
  reset: 'button',
  search: 'searchbox',
  submit: 'button',
};

/** The ARIA role, or '' for an element that is only there for layout. */
export function roleOf(element: Element, tag = element.localName): string {
  const native = nativeRole(element, tag);
  const stated = (tag.includes('-') ? ariaOf(element, 'role') : element.getAttribute('role'))?.match(
    /^\s*([a-z]+)/,
  )?.[1];
  // One that takes the focus is a splitter, and any other is only a line.
  if (stated === 'separator' && !element.matches('[tabindex]:not([tabindex="-1"]), [aria-valuenow]')) return native;
  if (!stated || native === 'iframe') return native;
  if (CONTROLS.has(native) && !CONTROLS.has(stated)) return native;
  return stated === 'none' || stated === 'presentation' ? '' : stated;
}

function nativeRole(element: Element, tag: string): string {
  if (tag === 'input' && element instanceof HTMLInputElement)
    return BY_INPUT_TYPE[element.type] ?? (element.list ? 'combobox' : 'textbox');
  if (tag === 'select') return 'combobox';
  if (isEditor(element) || (/^(div|canvas)$/.test(tag) && hasEditContext(element))) return 'textbox';
  if (tag === 'a' || tag === 'area') return element.hasAttribute('href') ? 'link' : '';
  return Object.hasOwn(BY_TAG, tag) ? (BY_TAG[tag] as string) : '';
}

/** The outermost element of a rich-text editor. */
export function isEditor(element: Element): element is HTMLElement {
  // Without the attribute, only the root is one, in design mode.
  if (!element.hasAttribute('contenteditable') && element.localName !== 'html') return false;
  return element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;
}

/** It takes text through the EditContext API, and draws that text itself. */
export function hasEditContext(element: Element): boolean {
  return Boolean((element as { editContext?: unknown }).editContext);
}

export function isTextInput(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  if (element instanceof HTMLTextAreaElement) return true;
  return element instanceof HTMLInputElement && /^(text|search|email|url|tel|password|number)$/.test(element.type);
}

export const DIALOG = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]';
export const LIVE_REGION = 'output, [role=status], [role=alert], [role=log], [aria-live=polite], [aria-live=assertive]';

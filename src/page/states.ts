import { capped, quote, tidy } from '../text/text.ts';
import { ariaOf } from './aria.ts';
import { isEditor, isTextInput, TOGGLES } from './roles.ts';
import { holdsSecret } from './secret-fields.ts';
import { closest } from './tree.ts';

const MAX_OPTIONS_SHOWN = 12;

export const DISABLING = ':disabled:not(fieldset), [aria-disabled=true]';

export function isDisabled(element: Element): boolean {
  if (element instanceof HTMLLabelElement && element.control) return isDisabled(element.control);
  return closest(element, DISABLING) !== undefined || ariaOf(element, 'ariaDisabled') === 'true';
}

export function isReadOnly(element: Element): boolean {
  return (isTextInput(element) && element.readOnly) || element.ariaReadOnly === 'true';
}

export function checkedOf(element: Element): boolean | 'mixed' | undefined {
  if (element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio')) {
    return element.indeterminate ? 'mixed' : element.checked;
  }
  const stated = ariaOf(element, 'ariaChecked') ?? ariaOf(element, 'ariaPressed');
  if (stated === null) return undefined;
  return stated === 'mixed' ? stated : stated === 'true';
}

/** A field's own value, passwords included. */
export function rawValue(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) return Array.from(element.selectedOptions, labelOfOption).join(', ');
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLInputElement) {
    if (element.type === 'file') return Array.from(element.files ?? [], (file) => file.name).join(', ');
    return /^(checkbox|radio|submit|reset|button|image)$/.test(element.type) ? undefined : element.value;
  }
  if (isEditor(element)) return editorText(element);
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) return String(element.value);
  return ariaOf(element, 'ariaValueText') ?? ariaOf(element, 'ariaValueNow') ?? undefined;
}

function editorText(editor: HTMLElement): string {
  let text = editor.innerText;
  // Editors draw their placeholder as an island that cannot be edited.
  for (const island of editor.querySelectorAll<HTMLElement>('[contenteditable=false][class*=placeholder i]')) {
    text = text.replace(island.innerText, '');
  }
  return text
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\u00a0/g, ' ')
    .replace(/\n+$/, '');
}

/** The option of a customisable select may hold an icon, and a description under or after its label. */
export function linesOfOption(option: HTMLOptionElement): string[] {
  if (option.childElementCount === 0 || option.hasAttribute('label')) return [tidy(option.label)];
  const textOf = (node: Node): string => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data.replace(/\s+/g, ' ') : '';
    const text = node.ariaHidden === 'true' ? '' : Array.from(node.childNodes, textOf).join('');
    return node.matches('div, p, small') ? `\n${text}\n` : text;
  };
  return textOf(option).split('\n').map(tidy).filter(Boolean);
}

export function labelOfOption(option: HTMLOptionElement): string {
  return linesOfOption(option).join(' ');
}

const MARKED_BY_CLASS = /(^|[\s_-])(selected|active|current)(\s|$)/;

export function statesOf(element: Element, role: string, disabled = isDisabled(element)): string[] {
  const states: string[] = [];
  const add = (state: string, holds: unknown) => holds && states.push(state);
  const checked = checkedOf(element);
  add(checked === 'mixed' ? 'mixed' : TOGGLES.has(role) ? 'checked' : 'pressed', checked);
  add('selected', ariaOf(element, 'ariaSelected') === 'true');
  add('current', isCurrent(element, role));
  add('collapsed', role === 'treeitem' && ariaOf(element, 'ariaExpanded') === 'false');
  add('expanded', ariaOf(element, 'ariaExpanded') === 'true' || element.matches('details[open] > summary'));
  add('submenu', role === 'menuitem' && /true|menu/.test(element.ariaHasPopup ?? ''));
  add('disabled', disabled || ariaOf(element, 'ariaDisabled') === 'true');
  add('readonly', isReadOnly(element) && role !== 'combobox');
  add('required', element.ariaRequired === 'true' || element.matches(':required'));
  add('invalid', element.ariaInvalid === 'true' || element.matches(':user-invalid'));
  add(element.ariaSort === 'descending' ? 'descending' : 'ascending', element.ariaSort?.endsWith('scending'));
  if (element instanceof HTMLInputElement) {
    add(`type=${element.type}`, /^(date|time|month|week|color|file|password)/.test(element.type));
    add('filled', holdsSecret(element));
  }
  if (element instanceof HTMLSelectElement) {
    add('multiple', element.multiple);
    const labels = Array.from(element.options, labelOfOption).filter(Boolean);
    add(`options=${quote(capped(labels, MAX_OPTIONS_SHOWN).join(' | '), 400)}`, labels.length > 0);
  }
  const { min, max } = rangeOf(element);
  add(`range=${min ?? ''}..${max ?? ''}`, min !== undefined || max !== undefined);
  return states;
}

function isCurrent(element: Element, role: string): boolean {
  if (element.ariaCurrent !== null) return element.ariaCurrent !== 'false';
  return /^(link|button|clickable)$/.test(role) && MARKED_BY_CLASS.test(element.getAttribute('class') ?? '');
}

export function rangeOf(element: Element): { min?: string; max?: string } {
  const isRange = element instanceof HTMLInputElement && element.type === 'range';
  const limit = (end: 'min' | 'max', usual: string) => {
    const stated = element.getAttribute(`aria-value${end}`) || element.getAttribute(end) || (isRange ? usual : '');
    // Libraries fill in the largest safe integer where there is no limit.
    return stated && /^-?[\d.:TW-]{1,20}$/.test(stated) && !/\d{15}/.test(stated) ? stated : undefined;
  };
  return { min: limit('min', '0'), max: limit('max', '100') };
}

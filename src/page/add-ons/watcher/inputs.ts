// Reports an input with all that is known of it. That cannot wait for the driver to ask: a click may end the document.
import type { Input } from '../../../contracts/interactions.ts';
import { subjectAt } from '../../cover.ts';
import { CONTROLS, FIELDS } from '../../roles.ts';
import { countInput, isInPopupSince, lastInput, revealerOf } from './arrivals.ts';
import { engine, kit, report, subjectFor } from './host.ts';
import { controlAt, fieldsBeside } from './nearby.ts';
import { WatchedControl } from './watched-control.ts';

/** A dropdown, in a calendar, in a dialog. */
const MAX_NESTED = 4;
const MAX_SOUGHT = 100;
/** The guard against late input is not for a person. */
const NEVER_MS = 24 * 3_600_000;

let watched: WatchedControl[] = [];
/** Every control that has been watched in this document. */
const touched = new Map<Element, WatchedControl>();
let sought: string[] = [];
/** The control that is being typed into, while no other input has come. */
let editing: { watching: WatchedControl; part: Element } | undefined;

type Details = Pick<Input, 'kind'> & Partial<Pick<Input, 'key' | 'modifiers' | 'files' | 'mayBeIdle' | 'replaces'>>;

export function reportValues(): void {
  if (watched.length === 0) return;
  kit.refreshViewLater();
  for (const each of watched) each.reportChange();
}

export function reportInput(hit: Element, details: Details): void {
  kit.refreshViewLater();
  reportValues();
  const view = kit.currentView();
  const number = countInput(view);
  const own = controlAt(view, hit);
  const beside = details.kind === 'press' ? fieldsBeside(view, hit) : [];
  const placeOf = ({ element, since, control }: WatchedControl) => {
    if (element === own) return 'on';
    if (/^(field|list|dropdown)$/.test(control.kind) && isInPopupSince(view, hit, since)) return 'popup';
    return beside.includes(element) ? 'beside' : undefined;
  };
  watched = watched.filter(placeOf);
  for (const element of new Set([...beside, ...(own ? [own] : [])])) {
    if (watched.some((each) => each.element === element)) continue;
    const watching = new WatchedControl(element, number);
    watched = [...watched.slice(1 - MAX_NESTED), watching];
    touched.set(element, watching);
  }

  const element = details.kind === 'edit' && own ? own : subjectAt(view, hit);
  const subject = subjectFor(element);
  const facts = engine.facts(subject.node, details.key === 'Enter');
  const watching = watched.find((each) => each.element === own);
  const isPressable = CONTROLS.has(facts.role) && !(FIELDS.has(facts.role) && watching?.control.kind !== 'dropdown');
  const input: Input = {
    number,
    subject,
    // Its state holds the form's passwords.
    facts: { ...facts, state: '' },
    url: location.href,
    modifiers: [],
    mayBeIdle: details.kind === 'press' && (!isPressable || element.matches('select, select *')),
    revealedBy: revealerOf(hit),
    controls: watched.map((each) => ({ control: each.control, place: placeOf(each) ?? 'beside' })),
    before: displayNow(),
    ...details,
  };
  editing = details.kind === 'edit' && watching ? { watching, part: hit } : undefined;
  engine.begin({ expiresInMs: NEVER_MS, thorough: true });
  report({ type: 'input', input });
}

/** Reports the start of an edit, unless it is under way. Call it before the field changes, if that can be known. */
export function beginEdit(field: Element): void {
  if (editing?.part === field) return;
  const control = controlAt(kit.currentView(), field);
  if (editing && editing.watching.element === control) editing.part = field;
  else if (control) reportInput(field, { kind: 'edit' });
}

export function reportEntry(): void {
  editing?.watching.reportEntry();
}

export function rest(number: number, values: string[]): void {
  sought = values;
  if (number >= lastInput()) engine.end();
}

function displayNow(): Input['before'] {
  const controls = [...touched.values()].slice(-MAX_SOUGHT);
  const typed = controls.flatMap(({ control, value }) => (!control.secret && value.text.trim() ? value.text : []));
  const fields = controls.map(({ control }) => control.meaning.name);
  const query = { values: [...new Set([...typed, ...sought])], typed, fields: [...new Set(fields)], slots: [] };
  return { query, display: engine.display(query) as Input['before']['display'] };
}

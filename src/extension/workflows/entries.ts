// What is entered in the form of a single run, and what keeps that from being sent.
import { hasCode } from '../../contracts/errors.ts';
import type { Parameter } from '../../workflows/rows.ts';
import { actionOf, placeholdersOf } from '../../workflows/step.ts';
import type { Values } from '../../workflows/template.ts';
import { itemsOf, readList, readValue } from '../../workflows/values.ts';
import type { Workflow } from '../../workflows/workflow.ts';

/** `needed`: it chooses a record or a page. `empty`: it may stay so, once the user has said that it should. */
export type Flaw = 'needed' | 'empty' | 'malformed';

/** A parameter is named after its field's label, in small letters and with no spaces. */
export const labelOf = (name: string) => name.replace(/(?<=.)_/g, ' ').replace(/^./u, (first) => first.toUpperCase());

/** A list is entered with an item on each line. */
function readEntry(type: Parameter['type'], entry: string): string | undefined {
  if (type === 'list') return readList(entry, '\n');
  return readValue(type, type === 'text' && entry.trim() ? entry : entry.trim());
}

/** With no earlier run, only the boxes are set, as they were in the sample. */
export function entriesFor({ parameters }: Workflow, earlier: Values = {}): Values {
  const entryOf = ({ type, sample = '' }: Parameter, value: string | undefined) => {
    if (type === 'boolean') return readValue(type, value ?? sample) || 'no';
    return type === 'list' ? itemsOf(value ?? '').join('\n') : (value ?? '');
  };
  return Object.fromEntries(Object.entries(parameters).map(([name, each]) => [name, entryOf(each, earlier[name])]));
}

export function valuesOf({ parameters }: Workflow, entries: Values): Values {
  return Object.fromEntries(
    Object.entries(parameters).map(([name, { type }]) => [name, readEntry(type, entries[name] ?? '') ?? '']),
  );
}

/** A lookup of the workflow's own needs the values that it uses, and no others. */
export function flawIn(workflow: Workflow, name: string, entry: string, isLookup: boolean): Flaw | undefined {
  const { parameters, lookup } = workflow;
  const value = readEntry((parameters[name] as Parameter).type, entry);
  if (value !== '') return value === undefined ? 'malformed' : undefined;
  if (isLookup && lookup)
    return lookup.steps.flatMap(placeholdersOf).some((each) => each.name === name) ? 'needed' : undefined;
  return isNeeded(workflow, name) ? 'needed' : 'empty';
}

/** Whether a step that is always done refuses to go without it. */
function isNeeded({ steps, parameters }: Workflow, name: string): boolean {
  const others = Object.entries(parameters).map(([each, { type, sample = 'x' }]) => [
    each,
    readValue(type, sample) ?? '',
  ]);
  const values = { ...Object.fromEntries(others), [name]: '' };
  return steps.some((step) => {
    try {
      if (step.if === undefined) actionOf(step, values, parameters);
      return false;
    } catch (error) {
      return hasCode(error, 'usage') && error.advice.about?.name === name;
    }
  });
}

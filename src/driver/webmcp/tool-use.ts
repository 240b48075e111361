// A call of a page's tool in the terms of a press: the tool is the control, and its input is what was typed.
import type { ElementFacts } from '../../contracts/engine.ts';
import type { FieldSecret } from '../../contracts/secrets.ts';
import type { FieldValue } from '../../contracts/verdicts.ts';
import { kindOfValue } from '../../secrecy/values.ts';
import { fieldsInText } from '../gate/payload.ts';
import type { ToolUse } from '../pipeline/plan.ts';
import type { Entry } from '../requests/entries.ts';
import { isDistinctive } from '../requests/matching.ts';
import type { Offer } from './offers.ts';

export interface Argument extends FieldValue {
  secret: FieldSecret | undefined;
}

const MAX_ENTRIES = 40;

/** Each value of an input, under its path. */
export function argumentsOf(input: object, passwords: string[] = []): Argument[] {
  return fieldsInText(JSON.stringify(input)).map(({ name, value }) => {
    const kind = passwords.includes(name) ? 'password' : kindOfValue(name, value);
    const isFlag = /^(|true|false|null)$/.test(value);
    return { name, value, secret: isFlag ? undefined : kind === 'token' ? 'password' : kind };
  });
}

export async function toolUseOf(offer: Offer, input: object, given: Argument[]): Promise<ToolUse> {
  const { name, description, inputSchema, annotations, frame, form, url } = offer;
  const button = form && (await frame.engine.facts(form.node, false));
  const record = JSON.stringify(input);
  const facts: ElementFacts = {
    role: 'tool',
    name,
    submits: true,
    folds: false,
    form: button?.form,
    beside: button?.beside,
    record,
    sends: given.map((each) => ({ name: each.name, value: each.secret ? '••••••' : each.value })),
    state: JSON.stringify([name, description, inputSchema, record, button?.state]),
  };
  const entries = await Promise.all(given.slice(0, MAX_ENTRIES).map((each) => entryOf(offer, each)));
  return { url, facts, button, entries, isConsequential: annotations?.consequential === true };
}

/**
 * A value that the page already shows names a record, as in `archive {"name": "Alder"}`. It counts as unchanged, since
 * to find it there afterwards would prove nothing.
 */
async function entryOf({ frame }: Offer, { name, value, secret }: Argument): Promise<Entry> {
  if (secret) return { kind: 'secret', field: name, value, old: '', secret };
  const isNew = isDistinctive(value) && (await frame.engine.searchText(value)).count === 0;
  return { kind: 'text', field: name, value, old: isNew ? '' : value };
}

import { SurefootError } from '../../contracts/errors.ts';
import { parseTarget, type Target } from '../../contracts/target.ts';
import type { Plan } from '../pipeline/plan.ts';
import { dialog } from './dialog.ts';
import { download } from './download.ts';
import { drag } from './drag.ts';
import { press, type } from './keys.ts';
import type { ActionKind } from './kind.ts';
import { GESTURE_OPTIONS, type GestureOption, type GivenOptions, type OptionName, readOptions } from './manner.ts';
import { back, forward, open, reload } from './navigate.ts';
import { click, dblclick, hover } from './pointer.ts';
import { read } from './read.ts';
import { scroll } from './scroll.ts';
import type { SecretTerms } from './secret.ts';
import { check, fill, select, uncheck } from './set.ts';
import { paste, selectText } from './text.ts';
import { upload } from './upload.ts';

export const ACTIONS: ActionKind[] = [
  ...[open, back, forward, reload],
  ...[click, dblclick, hover, drag, scroll],
  ...[fill, type, paste, press, select, selectText, check, uncheck],
  ...[upload, download, read, dialog],
];

/** An action as a caller gives it. */
export interface ActionCall {
  do: string;
  on?: string | undefined;
  value?: string | string[] | undefined;
  to?: string | undefined;
  secret?: (SecretTerms & { value: string }) | undefined;
  switches: Record<string, boolean | undefined>;
  options?: GivenOptions;
}

export function slotOf(operand: string): 'on' | 'to' | 'value' {
  return operand.includes('TARGET') ? 'on' : /\bTO\b/.test(operand) ? 'to' : 'value';
}

/** Checks a call against its action's operands. Nothing touches the page yet. */
export function planOf(call: ActionCall): Plan {
  const kind = ACTIONS.find(({ name }) => name === call.do) as ActionKind;
  const given = { on: [call.on ?? []].flat(), to: [call.to ?? []].flat(), value: [call.value ?? []].flat() };
  const wrong = (why: string) =>
    new SurefootError('usage', `${kind.name} ${why}`, {
      next: `Its form is: ${[kind.name, ...kind.operands].join(' ')}`,
    });

  if (call.secret && (!kind.takesSecret || given.value.length > 0))
    throw wrong(kind.takesSecret ? 'takes a value or a secret, not both' : 'takes no "secret"');
  if (call.secret) given.value = [call.secret.value];

  const named = Object.entries(call.options ?? {}).flatMap(([name, value]) =>
    value === undefined ? [] : (name as OptionName),
  );
  const unknownOption = named.find((name) => !kind.options?.includes(name));
  if (unknownOption) throw wrong(`takes no "${unknownOption}"`);
  const replacing = (operand: string) =>
    named.find((name) => (GESTURE_OPTIONS[name] as GestureOption).replaces === operand);

  for (const slot of ['on', 'to', 'value'] as const) {
    const replacement = kind.operands.filter((operand) => slotOf(operand) === slot).find(replacing);
    if (replacement && given[slot].length > 0)
      throw wrong(`takes ${replacement} or "${replacing(replacement)}", not both`);
    const operands = kind.operands.filter((operand) => slotOf(operand) === slot && operand !== replacement);
    const missing = operands.filter((operand) => !operand.startsWith('['))[given[slot].length];
    if (missing) throw wrong(`needs ${missing} in "${slot}"`);
    const most = operands.length + Number(kind.operandFlag !== undefined && slotOf(kind.operandFlag.operand) === slot);
    if (given[slot].length > most && !operands.at(-1)?.endsWith('…'))
      throw wrong(most === 0 ? `takes no "${slot}"` : `takes only ${most} in "${slot}"`);
  }
  const unknownSwitch = Object.keys(call.switches).find(
    (name) => call.switches[name] && !kind.switches?.[name] && !kind.unlisted?.includes(name),
  );
  if (unknownSwitch) throw wrong(`takes no "${unknownSwitch}"`);

  const [on, to] = [call.on, call.to].map((source) => (source === undefined ? undefined : parseTarget(source)));
  const options = readOptions(call.options ?? {});
  if (options.at && (!on || on.point || on.offset))
    throw wrong('takes "at" only with an element that has no offset yet');
  if (on && options.at) on.offset = options.at;
  if (call.switches.force && (named.length > 0 || on?.point || on?.offset))
    throw wrong('takes "force" only with a plain element');
  return kind.plan({
    options,
    on: on as Target,
    optionalOn: on,
    to: to as Target,
    values: given.value,
    value: given.value[0] ?? '',
    switches: call.switches,
    secret: call.secret,
  });
}

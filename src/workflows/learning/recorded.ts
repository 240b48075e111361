// Reads the actions of a stored chat, so that a workflow can be learned from them.
import { partsFrom, type RunEvent } from '../../agent/events.ts';
import { standInsIn } from '../../secrecy/stand-ins.ts';
import { tidy } from '../../text/text.ts';
import type { Recorded } from '../../tools/browser/action.ts';
import { outcomesIn } from '../../tools/reply.ts';
import { isToggle, meaningOf } from './controls.ts';
import { STAND_IN } from './learn.ts';
import { isOneTimeCode } from './one-time.ts';

const MAX_NAME_CHARS = 40;

export interface Typed {
  /** A name for its parameter, after its field. */
  name: string;
  field: string;
  value: string;
}

/** The actions that were sent in a run. */
export const actionsIn = (run: RunEvent[]): Recorded[] =>
  run
    .flatMap((event) => (event.type === 'result' ? outcomesIn(event.result) : []))
    .flatMap((outcome) => (outcome as { recorded?: Recorded }).recorded ?? []);

/**
 * The actions of a chat's last task. A run that only talks is passed over. A task that began with no `open` also has
 * the runs before it that wrote nothing, as when the model stopped to ask for a value.
 */
export function recordedIn(events: RunEvent[]): Recorded[] {
  const runs = partsFrom('start', events)
    .map(actionsIn)
    .filter((actions) => actions.length > 0);
  const task = runs.pop() ?? [];
  for (const earlier of runs.reverse()) {
    if (task[0]?.action.do === 'open' || earlier.some(({ effect }) => effect === 'write')) break;
    task.unshift(...earlier);
  }
  return task;
}

/** The values that were typed or chosen, each once, and each box's yes or no. Secrets and codes are not among them. */
export function typedIn(recorded: Recorded[]): Typed[] {
  const typed: Typed[] = [];
  for (const [at, each] of recorded.entries()) {
    if (each.failed) continue;
    const field = meaningOf(each)?.name ?? '';
    const value = sampleOf(each);
    const isKnown = typed.some((other) => (isToggle(each) ? other.field === field : other.value === value));
    if (isOwnValue(value, recorded, at) && !isKnown) typed.push({ name: freeName(field, typed), field, value });
  }
  return typed;
}

/** Whether the value that the action at `at` entered may be a sample: it is not empty, a secret or a code. */
export function isOwnValue(value: string, recorded: Recorded[], at: number): boolean {
  const isSecret = STAND_IN.test(value) || standInsIn(value).length > 0;
  return tidy(value) !== '' && !isSecret && !isOneTimeCode(recorded[at] as Recorded, recorded.slice(0, at));
}

function sampleOf(recorded: Recorded): string {
  const { do: name, value = [] } = recorded.action;
  if (isToggle(recorded)) return { check: 'yes', uncheck: 'no' }[name] ?? '';
  return /^(fill|type|select)$/.test(name) ? [value].flat().join('; ') : '';
}

export function freeName(field: string, taken: { name: string }[]): string {
  const words = field.toLowerCase().match(/\p{L}[\p{L}\d]*|(?<=\p{L}.*)\d+/gu) ?? ['value'];
  const stem = [...words.join('_')].slice(0, MAX_NAME_CHARS).join('');
  let name = stem;
  for (let count = 2; taken.some((each) => each.name === name); count++) name = `${stem}_${count}`;
  return name;
}

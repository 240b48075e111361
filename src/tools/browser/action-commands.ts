// Each action as a command of its own, which calls `page_act`.
import { usageError } from '../../contracts/errors.ts';
import { slotOf } from '../../driver/actions/index.ts';
import type { ActionKind } from '../../driver/actions/kind.ts';
import { GESTURE_OPTIONS, type GestureOption } from '../../driver/actions/manner.ts';
import { EXPECTATIONS, STORED_HELP } from '../../driver/expectations/index.ts';
import { kebab } from '../spell.ts';
import type { Command, Flag, FlagValues } from '../tool.ts';
import { DRY_RUN_HELP, LOOK_AT_HELP } from './action.ts';

/** A further target must show that it is one, or a text that lost its quotes would be clicked word by word. */
const PLAINLY_TARGET = /^((@|ref=)?e\d+\b|(css|xpath|text|label|role|picture)=|[#.][a-z]|\[|\/\/|\d+,\d+$|.* >> )/i;

const flagNameOf = (key: string) => `expect-${kebab(key)}`;

export const ACTION_FLAGS: Flag[] = [
  ...EXPECTATIONS.map(({ key, operands, help }) => ({ name: flagNameOf(key), operands, help, repeats: true })),
  { name: 'expect-stored', operands: [], help: STORED_HELP },
  { name: 'look-at', operands: ['URL'], help: LOOK_AT_HELP },
  { name: 'dry-run', operands: [], help: DRY_RUN_HELP },
];

const SECRET_FLAG: Flag = {
  name: 'secret',
  operands: ['NAME'],
  help: 'a stored secret, in place of TEXT',
  replaces: 'TEXT',
};

const switchesOf = ({ switches = {}, unlisted = [] }: ActionKind) => [...Object.keys(switches), ...unlisted];

export function commandOf(kind: ActionKind): Command {
  const { name, help, operands, operandFlag, switches = {}, options = [], takesSecret, takesSeveral } = kind;
  return {
    name,
    help,
    operands: takesSeveral ? [...operands, `[${operands.join(' ')}]…`] : operands,
    flags: [
      ...(operandFlag ? [{ name: operandFlag.name, operands: [operandFlag.operand], help: operandFlag.help }] : []),
      ...switchesOf(kind).map((key) => ({
        name: kebab(key),
        operands: [],
        help: switches[key] ?? '',
        unlisted: !switches[key],
      })),
      ...options.map((key): Flag => {
        const { operand, help, repeats, replaces }: GestureOption = GESTURE_OPTIONS[key];
        return { name: key, operands: [operand], help, repeats, replaces };
      }),
      ...(takesSecret ? [SECRET_FLAG] : []),
      ...ACTION_FLAGS,
    ],
    parameters(given, flags) {
      const groups = takesSeveral ? groupsOf(kind, given, flags) : [given];
      // What is expected, and Enter, come after the last.
      const { submit, ...forEach } = flags;
      const last = { ...actionOf(kind, groups.pop() ?? [], flags), ...demandsOf(flags) };
      return { actions: [...groups.map((group) => actionOf(kind, group, forEach)), last] };
    },
  };
}

/** The operands of each action. */
function groupsOf({ name, operands }: ActionKind, given: string[], flags: FlagValues): string[][] {
  const size = operands.length;
  const groups = Array.from({ length: Math.ceil(given.length / size) }, (_, at) =>
    given.slice(at * size, (at + 1) * size),
  );
  const isAction = (group: string[]) => group.length === size && PLAINLY_TARGET.test(group[0] as string);
  if (groups.length < 2 || (groups.slice(1).every(isAction) && !flags.secret)) return groups;
  throw usageError(
    `${name} got ${given.length - size} too many arguments`,
    `Its form is: surefoot ${name} ${operands.join(' ')}. Quote text that has spaces. A further target is a ref, a point, #id, .class, or has a prefix such as css=.`,
  );
}

function actionOf(kind: ActionKind, given: string[], flags: FlagValues) {
  const { name, operands, operandFlag, options = [] } = kind;
  const inSlot = (slot: string) => [
    ...given.filter((_, at) => slotOf(operands[Math.min(at, operands.length - 1)] ?? '') === slot),
    ...((operandFlag && slotOf(operandFlag.operand) === slot && flags[operandFlag.name]?.[0]) || []),
  ];
  const optionOf = (key: (typeof options)[number]) =>
    'repeats' in GESTURE_OPTIONS[key] ? flags[key]?.flat() : flags[key]?.[0]?.[0];
  return {
    do: name,
    on: inSlot('on')[0],
    to: inSlot('to')[0],
    value: inSlot('value'),
    secret: flags.secret?.[0]?.[0],
    dryRun: flags['dry-run'] && true,
    ...Object.fromEntries(options.filter((key) => flags[key]).map((key) => [key, optionOf(key)])),
    ...Object.fromEntries(
      switchesOf(kind)
        .filter((key) => flags[kebab(key)])
        .map((key) => [key, true]),
    ),
  };
}

export function demandsOf(flags: FlagValues) {
  const expect = EXPECTATIONS.flatMap(({ key }) => {
    const specs = flags[flagNameOf(key)]?.map(([on, is]) => (is === undefined ? on : { on, is }));
    return specs ? [[key, specs]] : [];
  });
  return {
    expect: { ...Object.fromEntries(expect), ...(flags['expect-stored'] && { stored: true }) },
    lookAt: flags['look-at']?.[0]?.[0],
  };
}

import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import { blockedBy, exitCodeOf, type Outcome } from '../../contracts/verdicts.ts';
import { ACTIONS, slotOf } from '../../driver/actions/index.ts';
import type { ActionKind } from '../../driver/actions/kind.ts';
import { EXPECTATIONS, STORED_HELP } from '../../driver/expectations/index.ts';
import { outcomeLines } from '../reply.ts';
import { kebab } from '../spell.ts';
import { type Command, defineTool, type Flag } from '../tool.ts';
import { actionSchema, DRY_RUN_HELP, LOOK_AT_HELP, prepareFor } from './action.ts';

const MAX_ACTIONS = 50;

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

/** A command is `page_act` with one action. */
function commandOf({
  name,
  help,
  operands,
  operandFlag,
  switches = {},
  unlisted = [],
  takesSecret,
}: ActionKind): Command {
  const keys = [...Object.keys(switches), ...unlisted];
  return {
    name,
    help,
    operands,
    flags: [
      ...(operandFlag ? [{ name: operandFlag.name, operands: [operandFlag.operand], help: operandFlag.help }] : []),
      ...keys.map((key) => ({ name: kebab(key), operands: [], help: switches[key] ?? '', unlisted: !switches[key] })),
      ...(takesSecret ? [SECRET_FLAG] : []),
      ...ACTION_FLAGS,
    ],
    parameters(given, flags) {
      const inSlot = (slot: string) => [
        ...given.filter((_, at) => slotOf(operands[Math.min(at, operands.length - 1)] ?? '') === slot),
        ...((operandFlag && slotOf(operandFlag.operand) === slot && flags[operandFlag.name]?.[0]) || []),
      ];
      const expect = EXPECTATIONS.flatMap(({ key }) => {
        const specs = flags[flagNameOf(key)]?.map(([on, is]) => (is === undefined ? on : { on, is }));
        return specs ? [[key, specs]] : [];
      });
      const action = {
        do: name,
        on: inSlot('on')[0],
        to: inSlot('to')[0],
        value: inSlot('value'),
        secret: flags.secret?.[0]?.[0],
        expect: { ...Object.fromEntries(expect), ...(flags['expect-stored'] && { stored: true }) },
        lookAt: flags['look-at']?.[0]?.[0],
        dryRun: flags['dry-run'] && true,
        ...Object.fromEntries(keys.filter((key) => flags[kebab(key)]).map((key) => [key, true])),
      };
      return { actions: [action] };
    },
  };
}

export const pageAct = defineTool({
  id: 'page_act',
  description:
    'Act on the page, and get a verdict with evidence of what happened. Actions run in order and stop at the first ' +
    'failure. Expect the saved record, not a toast. Do not repeat an action whose verdict is unknown before you have looked.',
  parameters: z.strictObject({ actions: z.array(actionSchema).min(1).max(MAX_ACTIONS) }),
  pack: 'core',
  risk: 'act',
  permissions: ['browser', 'files'],
  commands: ACTIONS.map(commandOf),

  async execute({ actions }, context) {
    // A mistake in the last action must not leave the first ones done.
    const steps = actions.map((action) => ({ ...prepareFor(action, context), record: action }));
    const outcomes: Outcome[] = [];
    for (const [index, step] of steps.entries()) {
      const outcome = await context.act({ ...step, rest: { actions: actions.slice(index) } }).catch((error) => {
        // Some mistakes show only in the page. The verdicts of what has run must not be lost over them.
        if (index === 0 || !(error instanceof SurefootError)) throw error;
        return blockedBy(error);
      });
      outcomes.push(outcome);
      if (exitCodeOf(outcome) !== 0) break;
    }

    const last = outcomes.at(-1) as Outcome;
    const notRun = actions.length - outcomes.length;
    if (notRun > 0) last.notes.push(`${notRun} of the ${actions.length} actions came after this, and did not run`);
    return {
      exit: exitCodeOf(last),
      lines: outcomes.flatMap(outcomeLines),
      data: { ...last, ...(actions.length > 1 ? { preceding: outcomes.slice(0, -1) } : {}) },
    };
  },
});

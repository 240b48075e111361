// One action, as `page_act` and a workflow's steps give it.
import { z } from 'zod';
import type { ElementMeaning } from '../../contracts/engine.ts';
import { usageError } from '../../contracts/errors.ts';
import type { Effect } from '../../contracts/verdicts.ts';
import { ACTIONS, planOf } from '../../driver/actions/index.ts';
import { GESTURE_OPTIONS, type GestureOption, type OptionName } from '../../driver/actions/manner.ts';
import { createExpectations, expectSchema } from '../../driver/expectations/index.ts';
import type { WriteTrace } from '../../driver/proof/trace.ts';
import type { Authority } from '../../guardrails/authority.ts';
import type { Secrets } from '../../guardrails/secrets.ts';
import { standInsIn } from '../../secrecy/stand-ins.ts';

const MAX_TEXT_CHARS = 1_000_000;

const SWITCHES = Object.fromEntries(
  ACTIONS.flatMap(({ name, switches = {}, unlisted = [] }) => [
    ...Object.entries(switches).map(
      ([key, help]) => [key, z.boolean().optional().describe(`${name}: ${help}`)] as const,
    ),
    ...unlisted.map((key) => [key, z.boolean().optional().meta({ unlisted: true })] as const),
  ]),
);

const OPTIONS = Object.fromEntries(
  Object.entries<GestureOption>(GESTURE_OPTIONS).map(([name, { schema, brief }]) => [
    name,
    schema.optional().meta({ description: brief }),
  ]),
) as { [Name in OptionName]: z.ZodOptional<(typeof GESTURE_OPTIONS)[Name]['schema']> };

const text = z.union([z.string().max(MAX_TEXT_CHARS), z.number().transform(String)]);

export const LOOK_AT_HELP = 'the address of a page that will show the saved record';

export const DRY_RUN_HELP = 'show the write that it would send, and send none';

export const isWebAddress = (text: string) =>
  /^(https?:\/\/|[/?#])/i.test(text) && URL.canParse(text, 'http://localhost');

export const actionSchema = z.strictObject({
  do: z.enum(ACTIONS.map(({ name }) => name)),
  on: z
    .string()
    .max(10_000)
    .optional()
    .describe('the target: @e12, CSS, XPath, text=…, label=…, role=button[name="Save"] or X,Y'),
  value: z
    .union([text, z.array(text)])
    .optional()
    .describe('the URL, text, key, options or files'),
  to: z.string().max(10_000).optional().describe("a drag's destination"),
  secret: z.string().optional().describe("fill: a stored secret's name, in place of a value"),
  expect: expectSchema.optional(),
  lookAt: z
    .string()
    .max(2000)
    .refine(isWebAddress, 'must be a path, or an http or https address')
    .optional()
    .describe(LOOK_AT_HELP),
  dryRun: z.boolean().optional().describe(DRY_RUN_HELP),
  ...OPTIONS,
  ...SWITCHES,
});

export type GivenAction = z.infer<typeof actionSchema>;

/** An action that was sent, with all that is needed to do it again on another day. */
export interface Recorded {
  /** What was typed into a password field is left out, and any other secret has its stand-in. */
  action: GivenAction;
  /** It typed only a part of a secret. */
  isPart?: true;
  /** By target, as it was given. */
  meanings: Record<string, ElementMeaning>;
  /** Where the tab was before it, and after. */
  url: string;
  after: string;
  origin: string;
  effect: Effect;
  write?: WriteTrace | undefined;
  failed?: boolean;
}

/** As `prepare`, for an action that is about to run. Only the user may make up input that no person could give. */
export function prepareFor(action: GivenAction, { authority, secrets }: { authority: Authority; secrets: Secrets }) {
  if (authority.asker !== 'user' && 'force' in action && action.force) {
    throw usageError(
      '"force" is for the user alone; nothing was sent',
      'Make the element show, as a person would, and then act on it without "force".',
    );
  }
  return prepare(action, secrets);
}

/** Throws a usage error for an action that no page could take. */
export function prepare(
  {
    do: name,
    on,
    value,
    to,
    secret,
    expect,
    lookAt,
    dryRun,
    at,
    with: held,
    hold,
    times,
    by,
    via,
    ...switches
  }: GivenAction,
  secrets: Secrets,
) {
  const [standIn] = [value ?? []].flat().flatMap(standInsIn);
  if (standIn) {
    throw usageError(
      `${standIn} stands for a secret that is not shown, and cannot be sent in its place`,
      'Give the value itself, or ask the user for it.',
    );
  }
  const terms = secret === undefined ? undefined : secrets.forTyping(secret);
  return {
    name,
    plan: planOf({
      do: name,
      on,
      value,
      to,
      switches,
      options: { at, with: held, hold, times, by, via },
      secret: terms,
    }),
    expectations: createExpectations(expect),
    demands: { stored: expect?.stored as boolean | undefined, lookAt, dryRun },
  };
}

// The options that say how a gesture is made. Each is a flag of the command line, and a parameter of `page_act`.
import { z } from 'zod';
import { advise, flag } from '../../contracts/advice.ts';
import { type Deadline, parseDuration } from '../../contracts/deadline.ts';
import { usageError } from '../../contracts/errors.ts';
import { type Point, parsePoint } from '../../contracts/rects.ts';
import { parseTarget, type Target } from '../../contracts/target.ts';
import { quote } from '../../text/text.ts';
import { namedKey, parseChord } from '../input/keys.ts';
import type { Manner } from '../input/pointer.ts';

const MAX_TIMES = 100;
const MAX_STOPS = 200;
/** What an action needs beside its hold. */
const REPORT_MS = 500;

const text = z.string().max(10_000);
const several = (max: number) => z.union([text, z.array(text).max(max)]);

/** `brief` is for a model, which pays for each word in every request. */
export const GESTURE_OPTIONS = {
  at: {
    operand: 'X,Y',
    schema: text,
    help: "an offset from the element's top left corner",
    brief: 'X,Y within the target',
  },
  with: {
    operand: 'KEY',
    schema: several(5),
    repeats: true,
    help: 'hold this key meanwhile, such as Shift or ControlOrMeta',
    brief: 'held keys',
  },
  hold: { operand: 'TIME', schema: text, help: 'keep the button down first, such as for 1s', brief: 'as 1s' },
  times: {
    operand: 'N',
    schema: z.coerce.number<number>().int().min(1).max(MAX_TIMES),
    help: 'click this many times in a row',
  },
  by: { operand: 'DX,DY', schema: text, replaces: 'TO', help: 'a distance, in place of TO', brief: 'drag by DX,DY' },
  via: {
    operand: 'X,Y',
    schema: several(MAX_STOPS),
    repeats: true,
    help: 'a point or a target on the way',
    brief: 'X,Y on the way',
  },
} satisfies Record<string, GestureOption>;

export interface GestureOption {
  operand: string;
  schema: z.ZodType;
  help: string;
  brief?: string;
  repeats?: boolean;
  replaces?: string;
}

export type OptionName = keyof typeof GESTURE_OPTIONS;
export type GivenOptions = { [Name in OptionName]?: z.infer<(typeof GESTURE_OPTIONS)[Name]['schema']> | undefined };

export interface GestureOptions extends Pick<Manner, 'keys' | 'holdMs'> {
  at: Point | undefined;
  times: number;
  by: Point | undefined;
  via: Target[];
}

export function readOptions({ at, with: held = [], hold, times = 1, by, via = [] }: GivenOptions): GestureOptions {
  const chords = [held].flat().map(parseChord);
  return {
    at: pairIn('at', at),
    keys: chords.flatMap(({ modifiers, key }) => [...modifiers.map(namedKey), key]),
    holdMs: hold === undefined ? undefined : parseDuration(hold),
    times,
    by: pairIn('by', by),
    via: [via].flat().map(parseTarget),
  };
}

function pairIn(name: OptionName, given: string | undefined): Point | undefined {
  const pair = given === undefined ? undefined : parsePoint(given);
  if (pair || given === undefined) return pair;
  throw usageError(
    `"${name}" takes ${GESTURE_OPTIONS[name].operand}, not ${quote(given, 40)}`,
    'Give two numbers of pixels, such as 120,40.',
  );
}

/** A hold that the deadline cut short would be another gesture. */
export function assertTimeToHold({ holdMs = 0, times }: GestureOptions, deadline: Deadline): void {
  if (holdMs > 0 && holdMs * times + REPORT_MS > deadline.left)
    throw usageError(
      'the hold would outlast the command; nothing was sent',
      advise`Give it longer with ${flag('timeout')}.`,
    );
}

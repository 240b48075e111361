import type { Target } from '../../contracts/target.ts';
import type { Plan } from '../pipeline/plan.ts';
import type { GestureOptions, OptionName } from './manner.ts';
import type { SecretTerms } from './secret.ts';

/** An action's arguments, once they have been checked against its operands. */
interface Arguments {
  /** Present if the action has a TARGET. Use `optionalOn` where it may be left out. */
  on: Target;
  optionalOn: Target | undefined;
  to: Target;
  values: string[];
  /** The first value, or ''. */
  value: string;
  switches: Record<string, boolean | undefined>;
  options: GestureOptions;
  /** Set if the value is a secret's. */
  secret: SecretTerms | undefined;
}

export interface ActionKind {
  name: string;
  help: string;
  /**
   * As in a usage line. TARGET is `on` and TO is `to`; all others make up `value`. `[X]` may be left out, and `X…`
   * repeats.
   */
  operands: string[];
  /** On the command line its operands may be given again, for a further action each time. */
  takesSeveral?: boolean;
  options?: OptionName[];
  /** A flag that stands in place of an operand. */
  operandFlag?: { name: string; operand: string; help: string };
  /** Flags that are on or off, with their help. */
  switches?: Record<string, string>;
  /** Switches that users of other tools expect. They are left out of the help and of a model's tool description. */
  unlisted?: string[];
  /** A secret may stand for its value. */
  takesSecret?: boolean;
  /** Throws a usage error for arguments that no page could satisfy. */
  plan(given: Arguments): Plan;
}

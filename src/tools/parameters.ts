import type { z } from 'zod';
import { advise, command } from '../contracts/advice.ts';
import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../text/text.ts';
import type { Tool } from './tool.ts';

type Issue = z.core.$ZodIssue;

export function parseParameters(tool: Tool, input: unknown): unknown {
  const parsed = tool.parameters.safeParse(input, { error: complaintAbout });
  if (parsed.success) return parsed.data;
  throw new SurefootError('usage', explain(parsed.error, `the input of ${tool.id}`), {
    next: advise`Run ${command(`help ${tool.id}`)} for its parameters.`,
  });
}

/** The first thing that is wrong, and where. `whole` names the value itself. */
export function explain({ issues }: z.ZodError, whole: string): string {
  const { path, message } = mostTelling(issues[0] as Issue);
  const place = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return `${place.replace(/^\./, '') || whole}: ${message}`;
}

const TYPES: Record<string, string> = {
  string: 'a text',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};
const UNITS: Record<string, string> = { string: 'characters', array: 'entries' };
const NO_BRANCH = 'is not of a kind that it takes';

/** Our own wording of Zod's complaints. A message that a schema gives itself comes first. */
export function complaintAbout(issue: z.core.$ZodRawIssue): string | undefined {
  const oneOf = (values: readonly unknown[]) => `must be one of ${values.join(', ')}`;
  switch (issue.code) {
    case 'unrecognized_keys':
      return `does not take ${issue.keys.map((key) => quote(key, 40)).join(', ')}`;
    case 'invalid_type':
      return issue.input === undefined ? 'is missing' : `must be ${TYPES[issue.expected] ?? `a ${issue.expected}`}`;
    case 'invalid_value':
      return oneOf(issue.values);
    case 'invalid_union':
      return Array.isArray(issue.options) ? oneOf(issue.options) : NO_BRANCH;
    case 'too_small':
      if (!UNITS[issue.origin]) return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
      return issue.minimum === 1 ? 'must not be empty' : `needs at least ${issue.minimum} ${UNITS[issue.origin]}`;
    case 'too_big':
      return UNITS[issue.origin]
        ? `may have at most ${issue.maximum} ${UNITS[issue.origin]}`
        : `must be at most ${issue.maximum}`;
    default:
      return undefined;
  }
}

/** Of the branches of a union, the one whose type was right has the complaint that helps. */
function mostTelling(issue: Issue): Issue {
  if (issue.code !== 'invalid_union' || issue.message !== NO_BRANCH) return issue;
  const inner = issue.errors.flat();
  const best = inner.find((each) => each.code !== 'invalid_type' || each.path.length > 0) ?? inner[0];
  return best ? mostTelling({ ...best, path: [...issue.path, ...best.path] }) : issue;
}

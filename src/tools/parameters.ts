import type { z } from 'zod';
import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../contracts/text.ts';
import type { Tool } from './tool.ts';

type Issue = z.core.$ZodIssue;

export function parseParameters(tool: Tool, input: unknown): unknown {
  const parsed = tool.parameters.safeParse(input);
  if (parsed.success) return parsed.data;
  const issue = mostTelling(parsed.error.issues[0] as Issue);
  const place = issue.path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .slice(1);
  const why =
    issue.code === 'unrecognized_keys'
      ? `does not take ${issue.keys.map((key) => quote(key, 40)).join(', ')}`
      : issue.message;
  throw new SurefootError('usage', `${place || `the input of ${tool.id}`}: ${why}`, {
    next: `Run \`surefoot help ${tool.id}\` for its parameters.`,
  });
}

/** Of the branches of a union, the one whose type was right has the complaint that helps. */
function mostTelling(issue: Issue): Issue {
  if (issue.code !== 'invalid_union' || !issue.message.startsWith('Invalid input')) return issue;
  const inner = issue.errors.flat();
  const best = inner.find((each) => each.code !== 'invalid_type' || each.path.length > 0) ?? inner[0];
  return best ? mostTelling({ ...best, path: [...issue.path, ...best.path] }) : issue;
}

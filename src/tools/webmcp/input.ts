// The input of a page's tool. Chrome hands it to a script unchecked, whatever the tool's schema says.
import { z } from 'zod';
import { advise, command } from '../../contracts/advice.ts';
import { usageError } from '../../contracts/errors.ts';
import type { DeclaredTool } from '../../contracts/webmcp.ts';
import { jsonIn } from '../../driver/requests/request.ts';
import { standInsIn } from '../../secrecy/stand-ins.ts';
import { plain, quote } from '../../text/text.ts';
import { complaintAbout, explain } from '../parameters.ts';

const MAX_INPUT_CHARS = 1_000_000;
/** A page could make the check of these run for ever. */
const UNCHECKED = /^(pattern|patternProperties|format|\$ref)$/;

/** No error repeats the input, which may hold a password. */
export function readInput(given: string | object = {}): object {
  const text = typeof given === 'string' ? given : JSON.stringify(given);
  if (text.length > MAX_INPUT_CHARS)
    throw usageError(`the input has more than ${MAX_INPUT_CHARS} characters`, 'Give a smaller one.');
  const input = jsonIn(text);
  if (typeof input !== 'object' || input === null || Array.isArray(input))
    throw usageError('the input is no JSON object', `Write it as '{"name": "Alder"}'.`);
  const [standIn] = standInsIn(text);
  if (!standIn) return input;
  throw usageError(
    `${standIn} stands for a secret that is not shown, and cannot be sent in its place`,
    'Give the value itself, or ask the user for it.',
  );
}

export function checkInput(input: object, { name, inputSchema }: DeclaredTool): void {
  const error = validatorOf(inputSchema)?.safeParse(input, { error: complaintAbout }).error;
  if (!error) return;
  throw usageError(
    `the input does not fit the tool ${quote(name, 80)}, and nothing was sent: ${plain(explain(error, 'it'), 300)}`,
    advise`Run ${command('webmcp list NAME')} for its schema.`,
  );
}

/** A schema that cannot be read is left to the tool. */
function validatorOf(schema: unknown): z.ZodType | undefined {
  try {
    const checked = JSON.stringify(schema, (key, value) => (UNCHECKED.test(key) ? undefined : value));
    // Without those keywords, a schema that allows no other name or just one branch would refuse a good input.
    const isWhole = checked === JSON.stringify(schema);
    const loosened = (key: string, value: unknown) =>
      isWhole || !/^(additionalProperties|oneOf|not)$/.test(key) ? value : undefined;
    return z.fromJSONSchema(JSON.parse(checked, loosened));
  } catch {
    return undefined;
  }
}

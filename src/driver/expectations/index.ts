import { z } from 'zod';
import { count } from './count.ts';
import { element, noElement } from './element.ts';
import type { Expectation } from './kind.ts';
import { state } from './state.ts';
import { noText, text } from './text.ts';
import { url } from './url.ts';
import { value } from './value.ts';

export const EXPECTATIONS = [text, noText, url, element, noElement, state, value, count];

export const STORED_HELP = 'the server shows the write afterwards';

/** An action's `expect`: for each kind, one spec or a list of them. */
export const expectSchema = z.strictObject({
  ...Object.fromEntries(
    EXPECTATIONS.map(({ key, schema, help }) => [
      key,
      z
        .union([schema, z.array(schema).max(20)])
        .optional()
        .describe(help),
    ]),
  ),
  // `stored` is about the server, not the page, so `proof/` checks it and it has no kind here.
  stored: z.boolean().optional().describe(STORED_HELP),
} as Record<string, z.ZodOptional>);

export function createExpectations(specs: z.infer<typeof expectSchema> = {}): Expectation[] {
  return EXPECTATIONS.flatMap((kind) =>
    // Not a copy: an expectation rewords itself once it knows that its field is secret.
    [specs[kind.key] ?? []].flat().map((spec) => Object.assign(kind.create(spec), { kind: kind.key })),
  );
}

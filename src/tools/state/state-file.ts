// The file of `state save`. It is Playwright's storageState with a version, so that each can load the other's.

import { z } from 'zod';
import { type Advice, advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { SESSION } from '../../driver/state/cookies.ts';
import { webOriginOf } from '../../driver/state/site.ts';
import type { State } from '../../driver/state/transfer.ts';
import { lineAt, quote } from '../../text/text.ts';
import { complaintAbout, explain } from '../parameters.ts';

const VERSION = 1;

const origin = z
  .string()
  .refine(webOriginOf, 'must start with http:// or https://')
  .transform((url) => new URL(url).origin);

const cookie = z
  .object({
    name: z.string(),
    value: z.string(),
    domain: z.string().min(1),
    path: z.string().default('/'),
    expires: z.number().default(SESSION),
    httpOnly: z.boolean().default(false),
    secure: z.boolean().default(false),
    sameSite: z.enum(['Strict', 'Lax', 'None']).optional(),
    partitionKey: origin.optional(),
    crossSiteAncestor: z.boolean().optional(),
    _crHasCrossSiteAncestor: z.boolean().optional(),
  })
  .transform(({ _crHasCrossSiteAncestor, ...rest }) => ({ crossSiteAncestor: _crHasCrossSiteAncestor, ...rest }));

const stateFile = z.object({
  version: z.literal(VERSION, `must be ${VERSION}`).optional(),
  cookies: z.array(cookie).max(10_000),
  origins: z
    .array(
      z.object({
        origin,
        localStorage: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
        indexedDB: z.array(z.unknown()).default([]),
      }),
    )
    .max(1000)
    .default([]),
});

export function formatState(state: State): string {
  return `${JSON.stringify({ version: VERSION, ...state }, null, 2)}\n`;
}

/** `withIndexedDb` are the origins for which Playwright has also saved databases. */
export function parseState(text: string, path: string): { state: State; withIndexedDb: string[] } {
  const refusal = (
    why: string,
    next: Advice = advise`Give a file from ${command('state save')}, or from Playwright's storageState.`,
  ) => new SurefootError('usage', `cannot load ${quote(path)}: ${why}`, { next });
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the file, which is full of secrets.
    const position = /position (\d+)/.exec(String(error))?.[1];
    const line = position && `, from line ${lineAt(text, Number(position))} on`;
    throw refusal(text.trim() ? `it is not JSON${line ?? ''}` : 'it is empty');
  }
  if (typeof json?.version === 'number' && json.version > VERSION)
    throw refusal(`it has version ${json.version}, and this Surefoot reads up to ${VERSION}`, 'Update Surefoot.');
  const parsed = stateFile.safeParse(json, { error: complaintAbout });
  if (!parsed.success) throw refusal(explain(parsed.error, 'its content'));
  const { cookies, origins } = parsed.data;
  return {
    state: { cookies, origins: origins.map(({ origin, localStorage }) => ({ origin, localStorage })) },
    withIndexedDb: origins.filter(({ indexedDB }) => indexedDB.length > 0).map(({ origin }) => origin),
  };
}

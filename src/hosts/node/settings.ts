// The user's settings, secrets and remembered approvals, and the policy that they add up to.
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import type { Grant, Policy } from '../../guardrails/policy.ts';
import { MAX_SECRET_CHARS, MIN_SECRET_CHARS, Secrets } from '../../guardrails/secrets.ts';
import { parseSite } from '../../guardrails/sites.ts';
import { complaintAbout, explain } from '../../tools/parameters.ts';
import { Folders } from './folders.ts';
import { StoredFile } from './stored.ts';

const site = z.string().check((context) => {
  try {
    parseSite(context.value);
  } catch (error) {
    context.issues.push({
      code: 'custom',
      input: context.value,
      message: `${messageOf(error)}: give a host, with no path`,
    });
  }
});
const texts = z.record(z.string(), z.string());
const mount = z.union([
  z.strictObject({
    type: z.string().optional(),
    url: z.url({ protocol: /^https?$/, error: 'must be an http(s) URL' }),
    headers: texts.optional(),
  }),
  z.strictObject({
    type: z.string().optional(),
    command: z.string().min(1),
    args: z.array(z.string()).optional(),
    env: texts.optional(),
  }),
]);

/** Strict, because a misspelt key would silently lift a limit. */
const config = z.strictObject({
  model: z.string().optional(),
  providers: z
    .record(z.string(), z.strictObject({ apiKey: z.string().optional(), baseUrl: z.string().optional() }))
    .default({}),
  allowedSites: z.array(site).default([]),
  blockedSites: z.array(site).default([]),
  allowedFolders: z.array(z.string().min(1)).optional(),
  strict: z.boolean().default(false),
  approval: z.enum(['caller', 'human']).default('caller'),
  mcpServers: z.record(z.string(), mount).default({}),
});
const secretValue = z
  .string()
  .max(MAX_SECRET_CHARS)
  .refine((value) => value.trim().length >= MIN_SECRET_CHARS, `needs at least ${MIN_SECRET_CHARS} characters`);
const secrets = z.strictObject({
  secrets: z
    .record(
      z.string(),
      z.strictObject({ value: secretValue, origins: z.array(z.string()), anyField: z.boolean().optional() }),
    )
    .default({}),
});
const approvals = z.strictObject({
  approvals: z
    .array(
      z.strictObject({ id: z.string(), origin: z.string(), subject: z.string(), does: z.string(), time: z.string() }),
    )
    .default([]),
});

export const CONFIG_KEYS = Object.keys(config.shape);

export type Config = z.infer<typeof config>;
export type Mount = z.infer<typeof mount>;

/** What the user gave on one command line. The lists of sites can only narrow those of the config. */
export interface Restrictions {
  allowedSites?: string[] | undefined;
  blockedSites?: string[] | undefined;
  allowedFolders?: string[] | undefined;
  strict?: boolean | undefined;
}

const restrictions = z.strictObject({
  // A program that works out an empty list does not mean every site.
  allowedSites: z.array(site).min(1).optional(),
  blockedSites: z.array(site).optional(),
  strict: z.boolean().optional(),
});

/** For those that a program gives. */
export function checkRestrictions(given: unknown): Restrictions {
  const parsed = restrictions.safeParse(given, { error: complaintAbout });
  if (parsed.success) return parsed.data;
  throw new SurefootError('usage', explain(parsed.error, 'the options'));
}

export function settingsIn(home: string) {
  return {
    config: new StoredFile(join(home, 'config.json'), config),
    secrets: new StoredFile(join(home, 'secrets.json'), secrets),
    approvals: new StoredFile(join(home, 'approvals.json'), approvals),
  };
}

/** It is read for each call, so a change or a revocation holds at once, in every session. */
export function readPolicy(
  home: string,
  cwd: string,
  given: Restrictions = {},
  { orDefaults = false } = {},
): Policy & { folders: Folders } {
  const settings = settingsIn(home);
  const config = settings.config.read({ orDefaults });
  const { approvals } = settings.approvals.read({ orDefaults });
  const folders = new Folders({ home, cwd, configured: config.allowedFolders, given: given.allowedFolders ?? [] });
  const isSame = (a: Grant) => (b: Grant) => a.origin === b.origin && a.subject === b.subject && a.does === b.does;
  return {
    allowedSites: [config.allowedSites, given.allowedSites ?? []].filter((list) => list.length > 0),
    blockedSites: [...config.blockedSites, ...(given.blockedSites ?? [])],
    strict: config.strict || given.strict === true,
    humanOnly: config.approval === 'human',
    secrets: new Secrets(settings.secrets.read({ orDefaults }).secrets),
    grants: {
      has: (grant) => approvals.some(isSame(grant)),
      add(grant) {
        const entry = { id: `a${crypto.randomUUID().slice(0, 6)}`, ...grant, time: new Date().toISOString() };
        settings.approvals.update(({ approvals }) => ({
          approvals: [...approvals.filter((old) => !isSame(grant)(old)), entry],
        }));
        return entry.id;
      },
    },
    folders,
    mayOpenFile: (url) => folders.allowsUrl(url),
  };
}

// What the user can set, in the same shape for every host, and the policy that it adds up to.
import { z } from 'zod';
import { messageOf } from '../contracts/errors.ts';
import type { Grant, Policy } from './policy.ts';
import { MAX_SECRET_CHARS, MIN_SECRET_CHARS, Secrets } from './secrets.ts';
import { parseSite } from './sites.ts';

export const siteSchema = z.string().check((context) => {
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
export const addressSchema = z
  .string()
  .regex(/^(\/|(https?|wss?):\/\/)[^\s?#]*$/, 'must be a path or a whole address, with no query: /api/search, /rpc/*');
const PRUNE_LIMIT = 'must be a whole number of megabytes, at least 1, or "never"';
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
export const configSchema = z.strictObject({
  model: z.string().optional(),
  providers: z
    .record(z.string(), z.strictObject({ apiKey: z.string().optional(), baseUrl: z.string().optional() }))
    .default({}),
  allowedSites: z.array(siteSchema).default([]),
  blockedSites: z.array(siteSchema).default([]),
  allowedFolders: z.array(z.string().min(1)).optional(),
  strict: z.boolean().default(false),
  readOnly: z.boolean().default(false),
  readsByPost: z.array(addressSchema).default([]),
  approval: z.enum(['caller', 'human']).default('caller'),
  mcpServers: z.record(z.string(), mount).default({}),
  pruneAboveMB: z.union([z.int().min(1, PRUNE_LIMIT), z.literal('never')], { error: PRUNE_LIMIT }).optional(),
  coding: z
    .strictObject({
      sandbox: z.boolean().default(true),
      network: z.boolean().default(false),
      /** Besides the usual ones. */
      commands: z.array(z.string().min(1)).default([]),
    })
    .prefault({}),
});
const secretValue = z
  .string()
  .max(MAX_SECRET_CHARS)
  .refine((value) => value.trim().length >= MIN_SECRET_CHARS, `needs at least ${MIN_SECRET_CHARS} characters`);
export const secretsSchema = z.strictObject({
  secrets: z
    .record(
      z.string(),
      z.strictObject({
        value: secretValue,
        origins: z.array(z.string()),
        anyField: z.boolean().optional(),
        httpUser: z.string().optional(),
        totp: z.boolean().optional(),
      }),
    )
    .default({}),
});
export const approvalsSchema = z.strictObject({
  approvals: z
    .array(
      z.strictObject({
        id: z.string(),
        origin: z.string(),
        subject: z.string(),
        does: z.string(),
        beside: z.string().optional(),
        boundTo: z.string().optional(),
        time: z.string(),
      }),
    )
    .default([]),
});

export type Config = z.infer<typeof configSchema>;
export type Mount = z.infer<typeof mount>;
type Approvals = z.infer<typeof approvalsSchema>;

export interface Settings extends Approvals, z.infer<typeof secretsSchema> {
  config: Config;
  /** Stores a change to the approvals as they stand then. */
  updateApprovals(change: (now: Approvals) => Approvals): void;
}

/** A grant without a record does not cover a step that names one. */
function covers(stored: Grant, wanted: Grant): boolean {
  const isSameControl =
    stored.origin === wanted.origin && stored.subject === wanted.subject && stored.does === wanted.does;
  return isSameControl && (stored.boundTo ? stored.boundTo === wanted.boundTo : !wanted.beside);
}

/** By default a model may open no file. A host with a file system overrides `mayOpenFile`. */
export function policyOf({ config, secrets, approvals, updateApprovals }: Settings): Policy {
  return {
    allowedSites: config.allowedSites.length > 0 ? [config.allowedSites] : [],
    blockedSites: config.blockedSites,
    strict: config.strict,
    readOnly: config.readOnly,
    readsByPost: config.readsByPost,
    humanOnly: config.approval === 'human',
    secrets: new Secrets(secrets),
    grants: {
      has: (grant) => approvals.some((stored) => covers(stored, grant)),
      add(grant) {
        const entry = { id: `a${crypto.randomUUID().slice(0, 6)}`, ...grant, time: new Date().toISOString() };
        updateApprovals(({ approvals }) => ({ approvals: [...approvals.filter((old) => !covers(old, grant)), entry] }));
        return entry.id;
      },
    },
    mayOpenFile: () => false,
  };
}

// The user's settings, secrets and remembered approvals, as files in Surefoot's home.
import { join } from 'node:path';
import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import type { Policy } from '../../guardrails/policy.ts';
import {
  addressSchema,
  approvalsSchema,
  configSchema,
  policyOf,
  secretsSchema,
  siteSchema,
} from '../../guardrails/settings.ts';
import { complaintAbout, explain } from '../../tools/parameters.ts';
import { Folders } from './folders.ts';
import { StoredFile } from './stored.ts';

export const CONFIG_KEYS = Object.keys(configSchema.shape);

/** What the user gave on one command line. The lists of sites can only narrow those of the config. */
export interface Restrictions {
  allowedSites?: string[] | undefined;
  blockedSites?: string[] | undefined;
  allowedFolders?: string[] | undefined;
  strict?: boolean | undefined;
  /** These two stay with the session. */
  readOnly?: boolean | undefined;
  readsByPost?: string[] | undefined;
}

const restrictions = z.strictObject({
  // A program that works out an empty list does not mean every site.
  allowedSites: z.array(siteSchema).min(1).optional(),
  blockedSites: z.array(siteSchema).optional(),
  strict: z.boolean().optional(),
  readOnly: z.boolean().optional(),
  readsByPost: z.array(addressSchema).optional(),
});

/** For those that a program gives. */
export function checkRestrictions(given: unknown): Restrictions {
  const parsed = restrictions.safeParse(given, { error: complaintAbout });
  if (parsed.success) return parsed.data;
  throw new SurefootError('usage', explain(parsed.error, 'the options'));
}

export function settingsIn(home: string) {
  return {
    config: new StoredFile(join(home, 'config.json'), configSchema),
    secrets: new StoredFile(join(home, 'secrets.json'), secretsSchema),
    approvals: new StoredFile(join(home, 'approvals.json'), approvalsSchema),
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
  const policy = policyOf({
    config,
    ...settings.approvals.read({ orDefaults }),
    ...settings.secrets.read({ orDefaults }),
    updateApprovals: (change) => settings.approvals.update(change),
  });
  const folders = new Folders({ home, cwd, configured: config.allowedFolders, given: given.allowedFolders ?? [] });
  return {
    ...policy,
    allowedSites: given.allowedSites?.length ? [...policy.allowedSites, given.allowedSites] : policy.allowedSites,
    blockedSites: [...policy.blockedSites, ...(given.blockedSites ?? [])],
    strict: policy.strict || given.strict === true,
    readOnly: policy.readOnly || given.readOnly === true,
    readsByPost: [...policy.readsByPost, ...(given.readsByPost ?? [])],
    folders,
    mayOpenFile: (url) => folders.allowsUrl(url),
  };
}

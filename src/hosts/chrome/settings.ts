// The user's settings, in the extension's local storage. They are never synced.
import { z } from 'zod';
import type { Policy } from '../../guardrails/policy.ts';
import { approvalsSchema, configSchema, policyOf, secretsSchema } from '../../guardrails/settings.ts';
import { Stored } from './stored.ts';

export const config = new Stored('config', configSchema);
export const secrets = new Stored('secrets', secretsSchema);
export const approvals = new Stored('approvals', approvalsSchema);
export const preferences = new Stored(
  'preferences',
  z.object({
    language: z.enum(['auto', 'en', 'zh-CN']).default('auto'),
    theme: z.enum(['auto', 'light', 'dark']).default('auto'),
    /** Whether a run's trace gets a picture of the page after each action. */
    pictures: z.boolean().default(true),
  }),
);

/** Beside the chat's composer. They hold for its tasks alone. */
export const switches = new Stored('switches', z.object({ restraint: z.enum(['read-only', 'dry-run']).optional() }));

/** The columns that the user has chosen for each workflow's values, the latest first. It is loaded when it is needed. */
export const chosenColumns = new Stored(
  'columns',
  z.object({
    chosen: z.array(z.object({ workflow: z.string(), columns: z.record(z.string(), z.string()) })).default([]),
  }),
);

export const pairing = new Stored(
  'pairing',
  z.object({
    /** Set from the moment that the user begins to pair. */
    key: z.string().optional(),
    /** A program has shown that it has the key, which is then displayed no more. */
    isPaired: z.boolean().default(false),
    isCutOff: z.boolean().default(false),
    /** Whether a program's own yes approves anything. */
    trustsYes: z.boolean().default(false),
  }),
);

export async function loadSettings(): Promise<void> {
  await Promise.all([config, secrets, approvals, preferences, switches, pairing].map((stored) => stored.load()));
}

/** Throws if a setting cannot be read, since it may hold the user's limits. */
export function currentPolicy(): Policy {
  const flaw = config.flaw.get() ?? secrets.flaw.get() ?? approvals.flaw.get();
  if (flaw) throw flaw;
  return policyOf({
    config: config.get(),
    ...secrets.get(),
    ...approvals.get(),
    // If it cannot be stored, the user is only asked again.
    updateApprovals: (change) => void Promise.allSettled([approvals.update(change)]),
  });
}

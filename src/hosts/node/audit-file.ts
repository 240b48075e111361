import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../contracts/errors.ts';
import type { AuditPort } from '../../contracts/ports.ts';

const MAX_BYTES = 10 * 1024 * 1024;

/** `audit.jsonl` in the session's folder. When it is full it becomes `audit.1.jsonl`, in place of the one before. */
export function auditFile(folder: string): AuditPort {
  const file = join(folder, 'audit.jsonl');
  return {
    append(entry) {
      try {
        if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES)
          renameSync(file, join(folder, 'audit.1.jsonl'));
        appendFileSync(file, `${JSON.stringify(entry)}\n`, { mode: 0o600 });
      } catch (error) {
        // The action has happened. A full disk must not take its verdict away.
        console.error(`Could not write the audit log: ${messageOf(error)}`);
      }
    },
  };
}

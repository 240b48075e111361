// The named sessions of a home, as they look from outside.
import { join } from 'node:path';
import type { Deadline } from '../../contracts/deadline.ts';
import { isBorrowed } from './choice.ts';
import { SESSION_NAME, sessionFolder } from './home.ts';
import { isRunning, pidIn } from './owner.ts';
import { namesIn } from './records.ts';
import { readSessionRecord } from './session-file.ts';
import { askStatus } from './socket.ts';

export interface SessionSummary {
  name: string;
  /** A stuck session's daemon does not answer. A stale one's has ended without `stop`. */
  state: 'running' | 'stuck' | 'stale';
  pid: number | undefined;
  attached: boolean;
  headed: boolean;
  browser: string | undefined;
  profile: string | undefined;
  proxy: string | undefined;
  url: string | undefined;
}

/** Asks them all at once, and starts nothing. */
export async function listSessions(home: string, deadline: Deadline): Promise<SessionSummary[]> {
  const names = namesIn(join(home, 'sessions')).filter((name) => SESSION_NAME.test(name));
  const summaries = await Promise.all(names.map((name) => summarise(name, sessionFolder(home, name), deadline)));
  return summaries.filter((summary) => summary !== undefined);
}

async function summarise(name: string, folder: string, deadline: Deadline): Promise<SessionSummary | undefined> {
  const record = readSessionRecord(folder);
  const status = await askStatus(folder, deadline.left);
  if (!record && status !== 'stuck') return undefined;
  return {
    name,
    state: status === 'no daemon' ? 'stale' : status === 'stuck' ? status : 'running',
    pid: record?.owner && isRunning(record.owner) ? pidIn(record.owner) : undefined,
    // The address of a hosted browser may hold a key.
    attached: record !== undefined && isBorrowed(record),
    headed: record?.headed === true,
    browser: record?.executable,
    profile: record?.profile,
    proxy: record?.proxy?.server,
    url: typeof status === 'object' ? status.url : undefined,
  };
}

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Deadline } from '../../../contracts/deadline.ts';
import { launch } from './launch.ts';
import { throwawayProfile } from './profile.ts';

/** Starts a browser as a session would, and ends it. Returns its name and version. */
export async function tryBrowser(executable: string, env: NodeJS.ProcessEnv, deadline: Deadline): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'surefoot-trial-'));
  try {
    const options = { profile: throwawayProfile(folder), headed: false, flags: [], env };
    const { product, close } = await launch(executable, options, deadline);
    await close();
    return product;
  } finally {
    await Promise.allSettled([rm(folder, { recursive: true, force: true })]);
  }
}

// The task that the user is doing in their own tab, to be saved as a workflow.
import { SurefootError } from '../../contracts/errors.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { Cell } from '../../hosts/chrome/cell.ts';
import type { Caution } from '../../workflows/learning/cautions.ts';
import { withBrowser } from '../shell/work.ts';
import { callTool } from './call.ts';
import { showSaved } from './saving.ts';

export interface LiveRecording {
  name: string;
  /** The host on which it began. */
  site: string;
  isEnding: boolean;
}

export const recording = new Cell<LiveRecording | undefined>(undefined);
/** Why the last one could not start, or gave no workflow. The user may have been on another screen by then. */
export const recordingError = new Cell<unknown>(undefined);

/** It ends with `endRecording`, or as the tab is closed or the work is stopped. Only a discarded one is not saved. */
export async function record(name: string, replace: boolean): Promise<void> {
  recordingError.set(undefined);
  try {
    const { discarded, cautions } = await withBrowser('workflow', (signal) => watch(name, replace, signal));
    if (!discarded) showSaved(name, { cautions: cautions as Caution[], wasRecorded: true });
  } catch (error) {
    recordingError.set(error);
  } finally {
    recording.set(undefined);
  }
}

async function watch(name: string, replace: boolean, signal: AbortSignal) {
  const [{ url = '' } = {}] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (!/^https?:/.test(url))
    throw new SurefootError('refused', 'this tab shows no website', { cause: 'no-site-to-record' });
  await callTool('workflow_record', { name, replace });
  recording.set({ name, site: new URL(url).host, isEnding: false });
  if (signal.aborted) endRecording();
  signal.addEventListener('abort', () => endRecording());
  return callTool('workflow_finish', { wait: true });
}

export function endRecording({ discard = false } = {}): void {
  const live = recording.get();
  if (!live || live.isEnding) return;
  recording.set({ ...live, isEnding: true });
  // The call that waits gets the same answer.
  unawaited(callTool('workflow_finish', { discard }));
}

// What passes between Surefoot and a plugin's thread.
import type { Traits } from './api.ts';

/** What a plugin is asked to do. `at` is an index into its tools, adapters or providers. */
export type ThreadJob =
  | { do: 'describe' }
  | { do: 'run'; at: number; input: unknown }
  | { do: 'fit'; traits: Traits; verb: 'fill' | 'select'; values: string[] }
  | { do: 'set'; at: number; traits: Traits; values: string[] }
  | { do: 'provide'; at: number; task: string; url: string };

/** What a plugin asks of Surefoot during a job. */
export type ThreadRequest =
  | { for: 'call'; tool: string; input: unknown }
  | { for: 'read'; source: string; args: unknown[] }
  | { for: 'click' | 'press' | 'type'; text: string | undefined };

/** How a job or a request ended. */
export type ThreadEnding = { value: unknown } | { error: string };

export type ToThread = { job: number; start: ThreadJob } | ({ request: number } & ThreadEnding) | { forget: number };
export type FromThread = { job: number; request: number; ask: ThreadRequest } | ({ job: number } & ThreadEnding);

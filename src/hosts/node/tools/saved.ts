// The saved workflows of a home, as tools.
import { mkdirSync, statSync, watch } from 'node:fs';
import { join } from 'node:path';
import type { Tool } from '../../../tools/tool.ts';
import { savedTool } from '../../../workflows/tools/saved.ts';
import { nameSchema } from '../../../workflows/workflow.ts';
import { workflowsIn } from '../workflows.ts';

export class SavedTools {
  readonly #home: string;
  readonly #folder: string;
  readonly #onDamaged: (name: string, error: unknown) => void;
  /** By workflow. A tool stays the same object while its file does not change. */
  readonly #known = new Map<string, { stamp: string; tool: Promise<Tool | undefined> }>();

  /** A workflow that cannot be read is left out, and `onDamaged` is told once. */
  constructor(home: string, onDamaged: (name: string, error: unknown) => void = () => undefined) {
    this.#home = home;
    this.#folder = join(home, 'workflows');
    this.#onDamaged = onDamaged;
  }

  async all(): Promise<Tool[]> {
    const names = (await workflowsIn(this.#home).names()).filter((name) => nameSchema.safeParse(name).success);
    return (await Promise.all(names.map((name) => this.#toolOf(name)))).flatMap((tool) => tool ?? []);
  }

  /** Calls back when any process may have saved, edited or removed one. It keeps no process alive. */
  watch(onChange: () => void): void {
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      watch(this.#folder, { persistent: false }, onChange).on('error', () => undefined);
    } catch {
      // Where files cannot be watched, a change is still seen by the next call.
    }
  }

  #toolOf(name: string): Promise<Tool | undefined> {
    const stats = statSync(join(this.#folder, `${name}.json`), { throwIfNoEntry: false });
    const stamp = [stats?.ino, stats?.size, stats?.mtimeMs].join();
    const known = this.#known.get(name);
    if (known?.stamp === stamp) return known.tool;
    const tool = workflowsIn(this.#home)
      .read(name)
      .then((workflow) => savedTool(name, workflow))
      .catch((error) => void this.#onDamaged(name, error));
    this.#known.set(name, { stamp, tool });
    return tool;
  }
}

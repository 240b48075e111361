// A model may write over the files that it has saved. Any other holds somebody's work, and needs approval.
import { dropOldest } from '../contracts/oldest.ts';
import type { FilesPort } from '../contracts/ports.ts';
import type { SideEffect } from '../guardrails/review.ts';
import { quote } from '../text/text.ts';

const MAX_KEPT = 10_000;

export class OwnFiles {
  /** The version of each, so that a file stops being the model's when somebody else changes it. */
  readonly #versions = new Map<string, string | undefined>();

  /** Wraps `files`, so that replacing a file which the model did not save must pass `review`. */
  guard(files: FilesPort, review: (effect: SideEffect) => Promise<void>): FilesPort {
    return {
      ...files,
      writable: async (given, options) => {
        const path = await files.writable(given);
        const version = await files.versionOf(path);
        if (version === undefined || version === this.#versions.get(path) || options?.isDerived) return path;
        const danger = { subject: `saving to ${quote(path, 200)}`, does: 'replace the file that is there' };
        await review({ action: 'replace file', danger, boundTo: version });
        // The call starts over if a later step needs a ticket too.
        this.#keep(path, version);
        return path;
      },
      save: async (...saving) => {
        const path = await files.save(...saving);
        await this.add(files, path);
        return path;
      },
    };
  }

  async add(files: FilesPort, path: string): Promise<void> {
    this.#keep(path, await files.versionOf(path));
  }

  #keep(path: string, version: string | undefined): void {
    this.#versions.set(path, version);
    dropOldest(this.#versions, MAX_KEPT);
  }
}

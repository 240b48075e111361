// For Vitest: starting the long test files first, and recording how long each file took.
import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname } from 'node:path';
import { BaseSequencer } from 'vitest/node';

/** Short files that run for long. Vitest goes by size when it has no earlier times, and so would start them last. */
const LONG =
  /\/(apps|guides|queue|batch\/slow)\/|\/(in-time|coding\/flow|maven-\w+|whole-way|[\w-]+\.property)\.test|\/widgets\//;

export class LongestFirst extends BaseSequencer {
  async sort(files) {
    const byProject = new Map();
    // A worker is kept only while the next file is of the same project.
    for (const file of await super.sort(files))
      byProject.set(file.project, [...(byProject.get(file.project) ?? []), file]);
    const isLong = ({ moduleId }) => LONG.test(moduleId);
    return [...byProject.values()].flatMap((group) => group.toSorted((a, b) => isLong(b) - isLong(a)));
  }
}

const COLUMNS = ['seconds', 'loading', 'ended_at', 'cores_busy', 'tests', 'state', 'project', 'file'];

/** The milliseconds that all cores together have worked. */
const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0);
const inSeconds = (ms) => (ms / 1000).toFixed(1);

/** Adds a row as each file ends, so that a run that is cut off leaves its times too. */
export class TimesReporter {
  #path;
  #startedAt = performance.now();
  #starts = new Map();

  constructor(path) {
    this.#path = path;
  }

  onTestModuleQueued({ id }) {
    this.#starts.set(id, { at: performance.now(), busy: busyMs() });
  }

  onTestModuleEnd(file) {
    const { at, busy } = this.#starts.get(file.id);
    const now = performance.now();
    if (!existsSync(this.#path)) this.#append(COLUMNS);
    this.#append([
      inSeconds(now - at),
      inSeconds(file.diagnostic().collectDuration),
      inSeconds(now - this.#startedAt),
      ((busyMs() - busy) / (now - at)).toFixed(1),
      [...file.children.allTests()].length,
      file.state(),
      file.project.name,
      file.relativeModuleId,
    ]);
  }

  #append(cells) {
    mkdirSync(dirname(this.#path), { recursive: true });
    appendFileSync(this.#path, `${cells.join('\t')}\n`);
  }
}

// For Vitest: a line for each failure, which .ci/run prints last. The end of a long log is what gets read.
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

const MAX_MESSAGE_CHARS = 600;

export class FailuresReporter {
  #path;

  constructor(path) {
    this.#path = path;
  }

  onTestModuleEnd(file) {
    const place = `${file.project.name} ${file.relativeModuleId}`;
    for (const part of [file, ...file.children.allSuites()]) this.#note(place, part.errors());
    for (const test of file.children.allTests('failed'))
      this.#note(`${place} > ${test.fullName}`, test.result().errors);
  }

  onTestRunEnd(_, unhandled) {
    for (const error of unhandled) this.#note(`unhandled in ${error.VITEST_TEST_PATH ?? 'no test'}`, [error]);
  }

  #note(place, [error]) {
    if (!error) return;
    const { file, line } = error.stacks?.[0] ?? {};
    const at = file ? ` at ${file.split('/').at(-1)}:${line}` : '';
    const message = stripVTControlCharacters(`${error.message} ${error.diff ?? ''}`).replace(/\s+/g, ' ');
    mkdirSync(dirname(this.#path), { recursive: true });
    appendFileSync(this.#path, `FAIL ${place}${at}: ${message.slice(0, MAX_MESSAGE_CHARS)}\n`);
  }
}

// Ctrl+C stops the task, or with none to stop, the command. Either ends in good order, unless it is asked twice.
import { EXIT_STOPPED } from '../../contracts/verdicts.ts';

export class Signals {
  readonly #command = new AbortController();
  #task: AbortController | undefined;

  constructor() {
    const stop = (controller: AbortController) =>
      controller.signal.aborted ? process.exit(EXIT_STOPPED) : controller.abort();
    process.on('SIGINT', () => stop(this.#task ?? this.#command));
    for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => stop(this.#command));
  }

  get leaving(): AbortSignal {
    return this.#command.signal;
  }

  during<T>(task: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.#task = new AbortController();
    return task(AbortSignal.any([this.#task.signal, this.leaving])).finally(() => {
      this.#task = undefined;
    });
  }
}

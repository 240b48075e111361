// The cues that wait for the studio. It is slower than a fast script, and its film has an end.
import { messageOf } from '../../contracts/errors.ts';
import type { Cue, StudioPort } from '../../contracts/film.ts';

const MAX_MINUTES = 30;
const MAX_MEGABYTES = 200;
/** Beyond this, only captions are added. */
const MAX_WAITING = 100;
const FEW_WAITING = 10;
const USUAL_VIEWPORT = { width: 1280, height: 800 };

export class Cues {
  /** Why the film ends before the recording did. */
  cut: string | undefined;
  readonly #studio: StudioPort;
  readonly #waiting: Cue[] = [];
  #playing: Promise<void> | undefined;
  #begun: Promise<void> | undefined;

  constructor(studio: StudioPort) {
    this.#studio = studio;
  }

  get isBehind(): boolean {
    return this.#waiting.length > FEW_WAITING;
  }

  /** Settles when none is left. */
  get played(): Promise<void> {
    return this.#playing ?? Promise.resolve();
  }

  add(cue: Cue): void {
    if (this.cut || (this.#waiting.length >= MAX_WAITING && cue.kind !== 'caption')) return;
    this.#waiting.push(cue);
    this.#playing ??= this.#playAll();
  }

  cutOff(why: string): void {
    this.cut ??= why;
    this.#waiting.length = 0;
  }

  async #playAll(): Promise<void> {
    for (let cue = this.#waiting.shift(); cue; cue = this.#waiting.shift())
      await this.#play(cue).catch((error) => this.cutOff(`its encoder stopped: ${messageOf(error)}`));
    this.#playing = undefined;
  }

  async #play(cue: Cue): Promise<void> {
    const studio = this.#studio;
    const { width, height } = cue.kind === 'shot' ? cue.shot : USUAL_VIEWPORT;
    this.#begun ??= studio.run('begin', { width, height });
    await this.#begun;
    await studio.run('play', cue);
    if (studio.length.ms > MAX_MINUTES * 60_000) this.cutOff(`it has reached ${MAX_MINUTES} minutes`);
    if (studio.length.bytes > MAX_MEGABYTES * 1_000_000) this.cutOff(`it has reached ${MAX_MEGABYTES} MB`);
  }
}

// Follows a session's current tab, and passes on what changes in it.
import { Deadline } from '../../contracts/deadline.ts';
import type { Cue, Shot } from '../../contracts/film.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { takeShot } from '../../driver/reading/shot.ts';
import type { Tab } from '../../driver/tab/tab.ts';
import type { Scene } from '../../tools/history/history.ts';
import { showUrl } from '../../values/urls.ts';

const SHOT_MS = 5000;
const TRIES = 3;
const PAUSE_MS = 50;
/** After this long with no action, the pauses between shots grow, so that an idle hour is some twenty more of them. */
const LIVELY_MS = 1500;
/** How long the film shows a shot, and the first shot of another tab. */
const SHOWN_MS = { shot: 120, tab: 800 };

export class Camera {
  readonly #play: (cue: Cue) => void;
  #scene: Scene;
  #tab: Tab | undefined;
  #shown: { tab: Tab; shot: Shot; address: string } | undefined;
  #covers = '[]';
  #stirredAt = 0;
  #shooting: Promise<unknown> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #isOn = true;

  constructor(scene: Scene, play: (cue: Cue) => void) {
    this.#scene = scene;
    this.#play = play;
  }

  /** Something is happening, so shots are taken often for a while. */
  stir(scene = this.#scene): void {
    this.#scene = scene;
    this.#stirredAt = performance.now();
    this.#follow(scene.session.currentTab);
    this.#shootLater();
  }

  /** Takes the page as it is from now on, unless it will not keep still. */
  shoot(tries = TRIES): Promise<void> {
    const shooting = this.#shooting.then(async () => {
      clearTimeout(this.#timer);
      for (let left = tries; left > 0 && this.#isOn && !(await this.#tryShot()); left--);
      this.#shootLater();
    });
    this.#shooting = Promise.allSettled([shooting]);
    return shooting;
  }

  stop(): void {
    this.#isOn = false;
    clearTimeout(this.#timer);
    this.#follow(undefined);
  }

  #follow(tab: Tab | undefined): void {
    if (this.#tab) this.#tab.onPointer = undefined;
    this.#tab = tab;
    if (tab) tab.onPointer = (step) => this.#play({ kind: 'pointer', ...step });
  }

  #shootLater(): void {
    clearTimeout(this.#timer);
    const quietMs = performance.now() - this.#stirredAt;
    // A program that has nothing left to do must be able to end.
    if (this.#isOn)
      this.#timer = setTimeout(() => unawaited(this.shoot(1)), quietMs < LIVELY_MS ? PAUSE_MS : quietMs / 2).unref();
  }

  async #tryShot(): Promise<boolean> {
    const { session, secrets } = this.#scene;
    const tab = session.currentTab;
    if (!tab) return false;
    const known = secrets.patternsFor(tab.navigation.url).join();
    const terms = { patternsFor: secrets.patternsFor, allows: (url: string) => session.allows(url) };
    const shot = await takeShot(tab, { ...terms, deadline: new Deadline(SHOT_MS) });
    // The shot was not searched for a secret that has been typed meanwhile.
    if (!shot || !this.#isOn || known !== secrets.patternsFor(tab.navigation.url).join()) return false;
    // On a busy machine the screen can lag behind the page, and show a secret where it last was.
    const before = this.#covers;
    this.#covers = JSON.stringify(shot.covers);
    if (before !== '[]' && before !== this.#covers) return false;
    this.#show(tab, shot, `Tab ${tab.number}  ·  ${secrets.redact(showUrl(tab.navigation.url))}`);
    return true;
  }

  #show(tab: Tab, shot: Shot, address: string): void {
    const last = this.#shown;
    if (last?.address === address && last.shot.jpeg === shot.jpeg && shot.covers.length === last.shot.covers.length)
      return;
    this.#shown = { tab, shot, address };
    this.#play({ kind: 'shot', shot, address, ms: last?.tab === tab ? SHOWN_MS.shot : SHOWN_MS.tab });
  }
}

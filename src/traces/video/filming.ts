// From `video start` to `video stop`: what the film shows of each action, and saving it.
import { readFile, rm } from 'node:fs/promises';
import type { Deadline } from '../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { lineOf } from '../../contracts/fact-lines.ts';
import type { Caption, StudioPort } from '../../contracts/film.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { canShoot } from '../../driver/reading/shot.ts';
import type { ActionEntry, CallEntry } from '../../tools/history/entries.ts';
import type { Follower, Scene } from '../../tools/history/history.ts';
import { checkLines, undoingIn } from '../../tools/reply.ts';
import type { Result } from '../../tools/tool.ts';
import type { Destination } from '../destination.ts';
import { spareTime } from '../spare-time.ts';
import { TONES, type Word } from '../tones.ts';
import { Camera } from './camera.ts';
import { Cues } from './cues.ts';

/** How long a caption stays: the action that is coming, a verdict, and each line under one. */
const READING_MS = { action: 400, verdict: 900, detail: 800 };
const MAX_DETAILS = 2;

export class Filming implements Follower {
  readonly #studio: StudioPort;
  readonly #destination: Destination;
  readonly #cues: Cues;
  readonly #camera: Camera;

  private constructor(studio: StudioPort, destination: Destination, scene: Scene) {
    this.#studio = studio;
    this.#destination = destination;
    this.#cues = new Cues(studio);
    this.#camera = new Camera(scene, (cue) => this.#cues.add(cue));
  }

  /** Returns once the studio has shown that it can encode. */
  static async start(studio: StudioPort, destination: Destination, scene: Scene): Promise<Filming> {
    const filming = new Filming(studio, destination, scene);
    await filming.#shoot(scene);
    filming.#say({ text: '', details: [] }, READING_MS.action);
    await spareTime(scene.deadline).allows(filming.#cues.played);
    const { cut } = filming.#cues;
    if (!cut) return filming;
    filming.#camera.stop();
    await studio.close();
    await rm(studio.draft);
    throw new SurefootError('failed', `cannot record a video: ${cut}`, { next: 'It needs a Chrome that encodes VP9.' });
  }

  async beforeInput(doing: string, scene: Scene): Promise<void> {
    if (scene.lane !== 0) return;
    await this.#shoot(scene);
    this.#say({ text: scene.secrets.redact(doing), details: [] }, READING_MS.action);
  }

  async afterAction({ outcome }: ActionEntry, scene: Scene): Promise<void> {
    if (scene.lane !== 0) return;
    await this.#shoot(scene);
    const { verdict, summary, problems, checks, events } = outcome;
    const unmet = checkLines(checks.filter(({ holds }) => !holds));
    const met = checkLines(checks.filter(({ holds }) => holds));
    // The last events are the write and its proof.
    this.#judge(verdict, summary, [...problems, ...unmet, ...events.slice(-MAX_DETAILS), ...met]);
  }

  afterCall({ facts }: CallEntry): void {
    for (const fact of undoingIn(facts)) this.#judge('undone', lineOf(fact), []);
    this.#camera.stir();
  }

  async finish(deadline: Deadline, destination = this.#destination): Promise<Result> {
    const [studio, cues] = [this.#studio, this.#cues];
    await deadline.within(deadline.left / 5).allows(this.#camera.shoot());
    this.#camera.stop();
    const broken = (error: unknown) => cues.cutOff(`its encoder stopped: ${messageOf(error)}`);
    const ending = cues.played.then(() => studio.run('end')).catch(broken);
    if (!(await deadline.reserving(3000).allows(ending))) cues.cutOff('time ran out while it was being encoded');
    await deadline.reserving(1000).allows(ending);
    await studio.close();
    const path = await this.#save(destination);
    const [seconds, { bytes }] = [Math.round(studio.length.ms / 100) / 10, studio.length];
    const lines = [`saved ${path}`, `  ${seconds} s, ${Math.ceil(bytes / 1000)} KB`];
    if (cues.cut) lines.push(`! the video ends early: ${cues.cut}`);
    return { exit: cues.cut ? EXIT.failed : EXIT.ok, lines, data: { path, seconds, bytes, cut: cues.cut } };
  }

  async #save(destination: Destination): Promise<string> {
    const { draft } = this.#studio;
    const film = await readFile(draft);
    const path = await destination.save(film, 'video.webm').catch((error) => {
      throw new SurefootError('failed', messageOf(error), { next: `The video is at ${draft}.` });
    });
    await rm(draft);
    return path;
  }

  /** An action waits for its shot, and for a studio that has fallen behind, as long as its call has time to spare. */
  async #shoot(scene: Scene): Promise<void> {
    if (this.#cues.cut) return this.#camera.stop();
    const patience = spareTime(scene.deadline);
    this.#camera.stir(scene);
    if (this.#cues.isBehind) await patience.poll(async () => !this.#cues.isBehind);
    const tab = scene.session.currentTab;
    if (tab && canShoot(tab)) await patience.allows(this.#camera.shoot());
    this.#camera.stir();
  }

  #judge(word: Word, text: string, lines: string[]): void {
    const details = lines.slice(0, MAX_DETAILS);
    const ms = READING_MS.verdict + details.length * READING_MS.detail;
    this.#say({ badge: { word, tone: TONES[word] }, text, details }, ms);
  }

  #say(caption: Caption, ms: number): void {
    this.#cues.add({ kind: 'caption', caption, ms });
  }
}

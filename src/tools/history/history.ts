import type { Deadline } from '../../contracts/deadline.ts';
import type { Session } from '../../driver/session.ts';
import type { Secrets } from '../../guardrails/secrets.ts';
import { resultOfError } from '../reply.ts';
import type { Result } from '../tool.ts';
import type { ActionEntry, CallEntry, Entry } from './entries.ts';

const MAX_ENTRIES = 4000;
const MAX_CHARS = 4_000_000;
const MAX_PICTURE_CHARS = 50_000_000;

/** Where an action is being taken. */
export interface Scene {
  session: Session;
  lane: number;
  secrets: Secrets;
  deadline: Deadline;
}

/** A trace with pictures or a video, while it runs. */
export interface Follower {
  /** `doing` is the action's name and its element. */
  beforeInput?(doing: string, scene: Scene): Promise<void>;
  afterAction?(entry: ActionEntry, scene: Scene): Promise<void>;
  afterCall?(entry: CallEntry): void;
  /** Work for which a call had no time left. The reply does not wait for it, and the lane's next call does. */
  betweenCalls?(lane: number): Promise<void>;
  /** The session is ending, so it saves what it has. */
  finish(deadline: Deadline): Promise<Result>;
}

interface Kept extends Pick<Entry, 'call' | 'kind'> {
  /** Unlike the entry itself, it holds on to no larger text that a line was cut from. */
  json: string;
  picture?: string | undefined;
}

/** A session's latest calls and actions, in memory only, for its trace. */
export class History {
  readonly followers = new Set<Follower>();
  /** How many calls have begun. */
  calls = 0;
  /** When the first call of which it was told began. */
  since: number | undefined;
  /** The latest call of which something was dropped. */
  droppedUpTo = 0;
  readonly #kept: Kept[] = [];
  #chars = 0;
  #finishing: Promise<unknown> | undefined;

  get entries(): Entry[] {
    return this.#kept.map(({ json, picture }) => ({ ...JSON.parse(json), picture }));
  }

  async beforeInput(doing: string, scene: Scene): Promise<void> {
    for (const follower of this.followers) await follower.beforeInput?.(doing, scene).catch(console.error);
  }

  async addAction(entry: ActionEntry, scene: Scene): Promise<void> {
    this.#keep(entry);
    // The action has happened, and a follower's fault must not take its verdict away.
    for (const follower of this.followers) await follower.afterAction?.(entry, scene).catch(console.error);
  }

  /** Gives a picture to the latest action of a call. The oldest pictures make room for it. */
  addPicture(call: number, picture: string): void {
    const action = this.#kept.findLast((kept) => kept.call === call && kept.kind === 'action');
    if (!action) return;
    action.picture = picture;
    let chars = 0;
    for (const kept of this.#kept.toReversed()) {
      chars += kept.picture?.length ?? 0;
      if (chars > MAX_PICTURE_CHARS) kept.picture = undefined;
    }
  }

  addCall(entry: CallEntry): void {
    for (const follower of this.followers) follower.afterCall?.(entry);
    this.#keep(entry);
  }

  async betweenCalls(lane: number): Promise<void> {
    for (const follower of this.followers) await follower.betweenCalls?.(lane).catch(console.error);
  }

  /** Has every follower save what it has. One that fails gives its error as a result. */
  async finish(deadline: Deadline): Promise<Result[]> {
    const results = Promise.all([...this.followers].map((follower) => follower.finish(deadline).catch(resultOfError)));
    this.followers.clear();
    // A signal may come while `stop` is saving, and must not end the process under it.
    this.#finishing = Promise.all([this.#finishing, results]);
    await this.#finishing;
    return results;
  }

  #keep(entry: Entry): void {
    const json = JSON.stringify(entry);
    this.since ??= entry.at;
    this.#kept.push({ json, call: entry.call, kind: entry.kind });
    this.#chars += json.length;
    while (this.#kept.length > MAX_ENTRIES || this.#chars > MAX_CHARS) {
      const oldest = this.#kept.shift() as Kept;
      this.#chars -= oldest.json.length;
      this.droppedUpTo = oldest.call;
    }
  }
}

// Saving a session's trace, and taking its pictures.
import { advise, command } from '../contracts/advice.ts';
import { Deadline } from '../contracts/deadline.ts';
import { orNothing, usageError } from '../contracts/errors.ts';
import { withSecretsVeiled } from '../driver/reading/veil.ts';
import { capture } from '../driver/tab/capture.ts';
import type { Secrets } from '../guardrails/secrets.ts';
import { plural } from '../text/text.ts';
import type { ActionEntry, Entry } from '../tools/history/entries.ts';
import type { Follower, History, Scene } from '../tools/history/history.ts';
import { redactData } from '../tools/redaction.ts';
import type { Result } from '../tools/tool.ts';
import type { Destination } from './destination.ts';
import { callsIn, sessionPage } from './session-page.ts';
import { spareTime } from './spare-time.ts';

/** A page that is stuck must not hold up the command that would free it. */
const PING_MS = 2000;
const LATE_PICTURE_MS = 5000;

/** Writes the calls that came after the call with the number `after`. */
export async function saveTrace(history: History, after: number, to: Destination, secrets: Secrets): Promise<Result> {
  const calls = callsIn(history.entries.filter(({ call }) => call > after).map((entry) => cleared(entry, secrets)));
  if (calls.length === 0 && after === 0)
    throw usageError('this session has run no command yet', advise`Begin with ${command('open URL')}.`);
  const isCut = history.droppedUpTo > after;
  const path = await to.save(Buffer.from(sessionPage(calls, isCut)), 'trace.html');
  const lines = [`saved ${path}`, ...(isCut ? [`  it has only the latest ${plural(calls.length, 'call')}`] : [])];
  return { exit: 0, lines, data: { path, calls: calls.length, cut: isCut } };
}

/** A value may have turned out to be a secret only after the entry was made. */
function cleared(entry: Entry, secrets: Secrets): Entry {
  const command = secrets.seen.redactProse(secrets.redact(entry.command));
  if (entry.kind === 'call') return { ...redactData(entry, secrets), command };
  const { picture, ...told } = entry;
  return { ...redactData(told, secrets), command, picture };
}

/** From `trace start` to `trace stop`. */
export class Tracing implements Follower {
  /** The number of the call that started it. */
  readonly after: number;
  readonly #history: History;
  readonly #destination: Destination;
  /** By lane, the last action, if its call had no time for a picture. */
  readonly #owed = new Map<number, { call: number; scene: Scene }>();
  #secrets: Secrets;

  constructor(history: History, destination: Destination, secrets: Secrets) {
    this.after = history.calls;
    this.#history = history;
    this.#destination = destination;
    this.#secrets = secrets;
  }

  async afterAction({ call }: ActionEntry, scene: Scene): Promise<void> {
    this.#secrets = scene.secrets;
    this.#owed.delete(scene.lane);
    const deadline = spareTime(scene.deadline);
    if (!(await this.#addPicture(call, { ...scene, deadline })) && deadline.passed)
      this.#owed.set(scene.lane, { call, scene });
  }

  /** An action that has run out of time is the one whose picture is wanted most. */
  async betweenCalls(lane: number): Promise<void> {
    const owed = this.#owed.get(lane);
    this.#owed.delete(lane);
    if (owed && (await owed.scene.session.currentTab?.top.respond(PING_MS)))
      await this.#addPicture(owed.call, { ...owed.scene, deadline: new Deadline(LATE_PICTURE_MS) });
  }

  finish(_: Deadline, destination = this.#destination): Promise<Result> {
    return saveTrace(this.#history, this.after, destination, this.#secrets);
  }

  async #addPicture(call: number, scene: Scene): Promise<boolean> {
    const picture = await pictureOf(scene).catch(orNothing);
    if (picture) this.#history.addPicture(call, picture);
    return picture !== undefined;
  }
}

async function pictureOf({ session, secrets, deadline }: Scene): Promise<string | undefined> {
  const tab = session.currentTab;
  // Asking for the page would open a tab in place of a closed one, or give up a form that is held for approval.
  if (deadline.passed || !tab || tab.dialog || tab.navigation.destination || session.gate.holdsNavigation)
    return undefined;
  const page = await session.page(deadline);
  await page.checkFramesForPicture();
  return withSecretsVeiled(page, secrets.patternsFor, () => capture(page, { format: 'jpeg', quality: 75 }));
}

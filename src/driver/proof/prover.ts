// How far a write is proven. In order: a refusal, the action's own traffic, and a second look.
import { orNothing } from '../../contracts/errors.ts';
import type { Fact, FactOf } from '../../contracts/facts.ts';
import type { Proof } from '../../contracts/verdicts.ts';
import { showUrl } from '../../values/urls.ts';
import type { Bodies } from '../network/bodies.ts';
import { isDistinctiveText } from '../requests/entries.ts';
import { sentText, textOf } from '../requests/exchange.ts';
import { fateOf, isMessage } from '../requests/request.ts';
import type { Recording } from '../settle/recording.ts';
import type { Page } from '../tab/page.ts';
import { otherValueIn } from './answers.ts';
import type { Showing } from './claims.ts';
import type { LookResult } from './fresh-load.ts';
import { Reads } from './reads.ts';
import { likelyRefusal, pageSaid, plainRefusal, type Scene } from './refusal.ts';
import { needsLook, type SecondLook } from './second-look.ts';
import { isInDoubt, Submission } from './submission.ts';
import {
  altered,
  alteredIn,
  type Comparison,
  hasColumnForKey,
  type RecordView,
  showsStored,
  slotsOf,
} from './views.ts';
import type { WriteCase } from './write-case.ts';

export interface WriteProof {
  proof: Proof;
  /** What speaks against the write. */
  objection?: FactOf<'refusal' | 'altered' | 'old-state' | 'look-unfinished'> | undefined;
  /** The write's answer did not say whether it was stored. */
  wasInDoubt: boolean;
  facts: Fact[];
  /** The page after the action, if it could be read. */
  now: Showing | undefined;
  submission: Submission;
  /** The page that shows it stored. */
  view?: RecordView | undefined;
}

const BODIES_MS = 500;
/** The time that the reply itself needs. */
const REPLY_MS = 350;

export class Prover {
  readonly #bodies: Bodies;
  readonly #secondLook: SecondLook;

  constructor(bodies: Bodies, secondLook: SecondLook) {
    this.#bodies = bodies;
    this.#secondLook = secondLook;
  }

  /** Whether the site has said no, so that nothing is gained by waiting for the caller's expectations. */
  async wasRefused(given: WriteCase): Promise<boolean> {
    if (given.recording.writes('done').length === 0) return false;
    const scene = await this.#sceneOf(given);
    return (plainRefusal(scene) ?? likelyRefusal(scene)) !== undefined;
  }

  async prove(given: WriteCase): Promise<WriteProof> {
    const page = given.page.within(given.page.deadline.reserving(REPLY_MS).left);
    const scene = await this.#sceneOf(given);
    const { submission, recording, now } = scene;
    const isAnswered = submission.writes.length > 0 && submission.writes.every((write) => fateOf(write) === 'done');
    const said = pageSaid(scene);
    const proofOf = (
      proof: Proof,
      more: Partial<FactOf<'proof'>> = {},
      objection?: WriteProof['objection'],
    ): WriteProof => ({
      proof,
      objection,
      wasInDoubt: submission.inDoubt,
      facts: [
        ...(objection ? [objection] : []),
        { kind: 'proof', proof, ...more, ...(said && proof !== 'stored' && { pageSaid: said }) },
      ],
      now,
      submission,
    });
    const refusal = plainRefusal(scene);
    if (refusal) return proofOf('none', {}, refusal);
    const unproven = isAnswered ? 'accepted' : 'none';
    const hasFailed = submission.writes.some((write) => fateOf(write) === 'failed' && !isInDoubt(write));
    const isMocked = submission.writes.some(({ exchange: { rule } }) => rule && rule.did !== 'modified');
    if (hasFailed || isMocked) return proofOf(unproven);

    const at = page.tabs.isEmpty ? recording.url : page.tab.navigation.url;
    const comparison: Comparison = { submission, claims: given.claims, from: recording.url, at, now };
    const reads = new Reads(recording.tab, this.#bodies, page.deadline);
    const own = now && ownView(page, recording, comparison, now, this.#bodies);
    const change = (await this.#otherValue(given, scene)) ?? (own && alteredIn(own, comparison));
    if (change) return proofOf('accepted', {}, change);

    const complaint = likelyRefusal(scene);
    // A page that complains may show the values that it has just turned down.
    const isEchoed =
      complaint &&
      (submission.keys.some((key) => now?.of(key).complaints) ||
        submission.changed.some(({ field, value }) => now?.held(field).includes(value)));
    if (own && isAnswered && !isEchoed && (await showsStored(own, comparison))) {
      this.#secondLook.remember(submission, at);
      return { ...proofOf('stored', { by: 'later-read' }), view: own };
    }

    const looks = needsLook(given, comparison, complaint !== undefined)
      ? await this.#secondLook.take(given, page, comparison, own, reads)
      : [];
    const shown = (look: LookResult) => showUrl(look.url, recording.url);
    const stored = looks.find((look) => look.shows === 'stored');
    if (stored) {
      const despite = submission.inDoubt && ({ despite: 'doubt' } as const);
      return { ...proofOf('stored', { by: 'second-look', url: shown(stored), ...despite }), view: stored.view };
    }
    const other = looks.find((look) => look.shows === 'altered');
    if (other && isAnswered) return proofOf('accepted', {}, other.fact);
    if (complaint && !submission.inDoubt) return proofOf('none', {}, complaint);
    const old = looks.find(({ shows }) => shows === 'old-state');
    if (old && isAnswered) return proofOf('none', {}, { kind: 'old-state', url: shown(old) });
    // Running out of time for the second look must not let the page's own claim pass as verified.
    const slow = looks.find(({ shows }) => shows === 'too-slow');
    const wouldShow = submission.isEdit || slotsOf(comparison).length > 0 || (now && hasColumnForKey(now, submission));
    if (slow && isAnswered && wouldShow) return proofOf('accepted', {}, { kind: 'look-unfinished', url: shown(slow) });
    const looked = [...new Set(looks.filter(({ shows }) => shows !== 'too-slow').map(shown))];
    return proofOf(unproven, {
      ...(looked.length > 0 && { looked }),
      ...(submission.writes.length === 0 && { unsent: true }),
    });
  }

  async #sceneOf(given: WriteCase): Promise<Scene> {
    const { page, recording, claims, element } = given;
    await this.#bodies.arrive(page.deadline.reserving(REPLY_MS).within(BODIES_MS));
    const ask = async (before: boolean) => {
      if (page.tabs.isEmpty || page.tab.navigation.showsOwnPage || page.tab.navigation.destination) return undefined;
      const frames =
        recording.frames.every(({ world }) => !world.ended) && recording.frames.length > 0
          ? recording.frames
          : undefined;
      return claims.ask(page, { before, frames }).catch(orNothing);
    };
    const [before, now] = await Promise.all([
      claims.before ?? (recording.hasLeft(page) ? undefined : ask(true)),
      ask(false),
    ]);
    claims.before = before;
    const submission = new Submission(given);
    return {
      submission,
      mayQuote: submission.writes.every(({ exchange }) => page.tabs.fence.allows(exchange.url.replace(/^ws/, 'http'))),
      recording,
      control: element?.name ?? '',
      before,
      now,
    };
  }

  /**
   * Reports a value as altered if the answer's record and the page agree on another. Either alone may just be
   * formatting.
   */
  async #otherValue(
    { page, claims }: WriteCase,
    { submission, before }: Scene,
  ): Promise<FactOf<'altered'> | undefined> {
    for (const { exchange } of submission.writes.filter((write) => !isMessage(write) && fateOf(write) === 'done')) {
      for (const entry of submission.changed.filter(({ kind }) => kind === 'text')) {
        const held = otherValueIn(sentText(exchange) ?? '', textOf(exchange.response.body) ?? '', entry.value);
        const now = held && (await claims.ask(page, { more: [held, entry.value] }).catch(orNothing));
        if (!held || !now) continue;
        const showsTyped =
          now.of(entry.value).content > (isDistinctiveText(entry) ? (before?.of(entry.value).content ?? 0) : 0);
        const showsHeld = now.of(held).content + now.of(held).messages > 0 || now.held(entry.field).includes(held);
        if (!showsTyped && (showsHeld || (/\p{L}{4}/u.test(entry.value) && exchange.method !== 'POST')))
          return altered(entry, held);
      }
    }
    return undefined;
  }
}

function ownView(
  page: Page,
  recording: Recording,
  { submission, at }: Comparison,
  showing: Showing,
  bodies: Bodies,
): RecordView {
  const { method, status, arrivedAt } = page.tab.navigation;
  const reads = new Reads(page.tab, bodies, page.deadline);
  const { answeredAt, sentAt } = submission;
  return {
    url: at,
    showing,
    isOwn: true,
    isFresh: recording.hasLeft(page) && method === 'GET' && status === 200 && arrivedAt >= answeredAt,
    brought: (value) => reads.brought(value, answeredAt, (read) => reads.timesBefore(read, value, sentAt)),
  };
}

// One recording, from its start until its workflow is saved. However it ends, it is saved.
import { advise, command } from '../../contracts/advice.ts';
import { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { labelOf } from '../../contracts/lines.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { Demonstration } from '../../driver/demonstration/demonstration.ts';
import { type Interaction, inputOf } from '../../driver/demonstration/interaction.ts';
import type { Prover } from '../../driver/proof/prover.ts';
import type { Page } from '../../driver/tab/page.ts';
import type { Secrets } from '../../guardrails/secrets.ts';
import type { Follower } from '../../tools/history/history.ts';
import type { Result } from '../../tools/tool.ts';
import { describeWorkflow } from '../describe.ts';
import type { WorkflowStore } from '../file.ts';
import { warningOf } from '../learning/cautions.ts';
import { MAX_STEM_CHARS, unusedName } from '../workflow.ts';
import { type Draft, draftsOf, type TypedPassword } from './drafts.ts';
import { noteSecrets } from './recorded.ts';

/** For the last write to be answered and proven. */
const FINISH_MS = 30_000;
/** The same when the session is stopped, which must not seem stuck. */
const STOP_MS = 5000;

interface Terms {
  name: string;
  store: WorkflowStore;
  secrets: Secrets;
  /** The address that was opened for the person, which may have led on to a sign-in. */
  opened: string | undefined;
  limitMs: number;
  onPasswords: ((typed: TypedPassword[]) => void) | undefined;
}

export class Take implements Follower {
  readonly name: string;
  /** Settles when the workflow is saved. */
  readonly saved: Promise<Result>;
  /** Each gets a line for whatever the person does. No line has a value that they entered. */
  readonly listeners = new Set<(line: string) => void>();
  isOver = false;
  readonly #terms: Terms;
  readonly #demonstration: Demonstration;
  #lastLine = '';
  #end: (how: { deadline: Deadline; discards: boolean }) => void = () => undefined;

  constructor(page: Page, prover: Prover, terms: Terms) {
    this.name = terms.name;
    this.#terms = terms;
    this.#demonstration = new Demonstration(page, prover, {
      onInteraction: (interaction) => this.#heard(interaction),
      onEnd: () => unawaited(this.end()),
    });
    const limit = setTimeout(() => unawaited(this.end()), terms.limitMs);
    this.saved = new Promise<{ deadline: Deadline; discards: boolean }>((resolve) => {
      this.#end = resolve;
    })
      .then(({ deadline, discards }) => this.#save(deadline, discards))
      .finally(() => {
        clearTimeout(limit);
        this.isOver = true;
      });
    unawaited(this.saved);
  }

  begin(): Promise<void> {
    return this.#demonstration.begin();
  }

  end(withinMs = FINISH_MS, { discards = false } = {}): Promise<Result> {
    this.#end({ deadline: new Deadline(discards ? 0 : Math.min(withinMs, FINISH_MS)), discards });
    return this.saved;
  }

  finish(): Promise<Result> {
    return this.end(STOP_MS);
  }

  #heard(interaction: Interaction): void {
    noteSecrets(interaction, this.#terms.secrets);
    const line = lineOf(interaction);
    if (!line || line === this.#lastLine) return;
    this.#lastLine = line;
    for (const listener of this.listeners) listener(line);
  }

  async #save(deadline: Deadline, discards: boolean): Promise<Result> {
    const { name, store, secrets, opened } = this.#terms;
    const interactions = await this.#demonstration.finish(deadline);
    if (discards) return { exit: 0, lines: [`discarded the recording of ${name}`], data: { discarded: true } };
    for (const each of interactions) noteSecrets(each, secrets);
    const [first] = interactions;
    if (first && opened) {
      const deed = { kind: 'open', address: opened } as const;
      const { url, tab } = first;
      interactions.unshift({ deed, tab, url, after: url, effect: 'navigation', settings: [] });
    }

    const { task, signIn, unstored } = draftsOf(interactions, secrets);
    if (!task) {
      throw new SurefootError('refused', `nothing was done in the browser, so ${name} is not saved`, {
        cause: 'nothing-recorded',
        next: advise`Run ${command(`workflow record ${name}`)} again, and work in the tab that it shows.`,
      });
    }
    const signInName = signIn && unusedName(`${name.slice(0, MAX_STEM_CHARS)}-sign-in`, await store.names());
    // One that needs a one-time code cannot run with nobody there.
    if (signIn && Object.keys(signIn.workflow.parameters).length === 0) task.workflow.signIn = signInName;
    const write = async (as: string, draft: Draft) => ({
      path: await store.write(as, draft.workflow),
      ...draft,
      warnings: draft.cautions.map(warningOf),
    });
    const saved = await write(name, task);
    const savedSignIn = signIn && signInName ? await write(signInName, signIn) : undefined;
    this.#terms.onPasswords?.(unstored);
    const lines = [saved, ...(savedSignIn ? [savedSignIn] : [])].flatMap(({ path, warnings, workflow }) => [
      `saved ${path}`,
      ...warnings.map((warning) => `! ${warning}`),
      ...describeWorkflow(workflow),
    ]);
    return { exit: 0, lines, data: { ...saved, signIn: savedSignIn } };
  }
}

function lineOf(interaction: Interaction): string | undefined {
  const { deed, settings } = interaction;
  if (deed.kind === 'open') return 'went to an address';
  if (deed.kind === 'dialog') return `${deed.accepted ? 'accepted' : 'dismissed'} a dialog`;
  const input = inputOf(interaction);
  const [setting] = settings;
  if (setting && (input?.kind === 'edit' || !input?.facts.submits))
    return `set ${labelOf(setting.control.meaning, 60)}`;
  if (!input || input.mayBeIdle || input.kind === 'edit') return undefined;
  return `pressed ${input.key ?? labelOf(input.subject.meaning, 60)}`;
}

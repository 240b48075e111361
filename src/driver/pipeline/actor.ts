// What the code of an action or a widget works with: the page, a mouse, a keyboard and a file chooser.
import type { FilesPort } from '../../contracts/ports.ts';
import type { FieldSecret } from '../../contracts/secrets.ts';
import type { Target } from '../../contracts/target.ts';
import { aimAt } from '../input/aim.ts';
import { FileChooser } from '../input/files.ts';
import type { Gate } from '../input/gate.ts';
import { Keyboard } from '../input/keyboard.ts';
import { Mouse } from '../input/mouse.ts';
import { type Found, locate } from '../locator/locator.ts';
import { spotAt } from '../locator/points.ts';
import { isQuiet, type Recording, type Unfinished } from '../settle/recording.ts';
import { settle } from '../settle/settle.ts';
import type { Page } from '../tab/page.ts';
import type { AdapterFinder } from './added-adapter.ts';

/** Text that is about to go into a field. */
export interface Typing {
  /** The kind of secret that the field asks for. */
  secret: FieldSecret | false;
  /** For a secret, all that the field or its row of boxes will hold. */
  text: string;
  /** The action types only a part of `text`. */
  isPart: boolean;
  /** The URLs of the tab and of the field's frame. */
  urls: string[];
}

export interface ActorHooks {
  files: FilesPort;
  /** Looks among the adapters that plugins add. */
  findAdapter?: AdapterFinder | undefined;
  onTyping?: ((typing: Typing) => void) | undefined;
  /** While this is on, a file that a tab would show is downloaded. The session provides it. */
  saveFiles?(isOn: boolean): Promise<void>;
  /** Has an origin's HTTP challenges answered from now on. The session provides it. */
  signInAt?(origin: string, credentials: { username: string; password: string }): void;
}

type RecordingGate = Gate & { readonly recording?: Recording | undefined };

export class Actor {
  readonly page: Page;
  readonly hooks: ActorHooks;
  readonly mouse: Mouse;
  readonly keyboard: Keyboard;
  readonly chooser: FileChooser;
  /** Notes for the reply on how the action was carried out. */
  readonly notes: Set<string>;
  readonly #gate: RecordingGate;
  #drawn: { unfinished: Unfinished; sent: number } | undefined;

  constructor(page: Page, gate: RecordingGate, hooks: ActorHooks, notes = new Set<string>()) {
    this.page = page;
    this.hooks = hooks;
    this.mouse = new Mouse(page, gate);
    this.keyboard = new Keyboard(page, gate);
    this.chooser = new FileChooser(page, gate);
    this.notes = notes;
    this.#gate = gate;
  }

  get hasSent(): boolean {
    return this.#gate.sent > 0;
  }

  /** Whether it has sent a press or a key, which the page's listeners must have heard. */
  get hasPressed(): boolean {
    return this.mouse.hasPressed || this.keyboard.hasPressed;
  }

  /** What has happened since the first input. */
  get recording(): Recording | undefined {
    return this.#gate.recording;
  }

  /** Whether the page has asked its server for a change, after which no input is repeated. */
  get hasWritten(): boolean {
    return this.recording?.hasWritten ?? false;
  }

  /** The result of `awaitRender`, if the page was quiet then and no input has followed. */
  get settled(): Unfinished | undefined {
    return this.#drawn?.sent === this.#gate.sent ? this.#drawn.unfinished : undefined;
  }

  /** For a target with an offset, it gives what lies there, which may be a control inside the element. */
  async locate(target: Target): Promise<Found> {
    const found = await locate(this.page, target);
    if (found.rebound) this.notes.add(`@${target.ref} had been redrawn, and was found again by its name and record`);
    if (!found.offset) return found;
    const { point } = await aimAt(this.page, found, { evenIfDisabled: true });
    return spotAt((await this.page.look())[0], point);
  }

  /** The mouse, the keyboard and the chooser pass the gate by themselves. Any other input must call this first. */
  passGate(): Promise<void> {
    return this.#gate.open();
  }

  /** Stops counting the last input as sent, because it never reached the page. */
  takeBack(): void {
    this.#gate.takeBack();
  }

  /** `--force`: the engine dispatches synthetic events, even to an element that a person could not reach. */
  async force(input: () => Promise<void>): Promise<void> {
    this.notes.add("forced: the input was a script's, not a person's, who might not be able to do this");
    await this.passGate();
    await input();
  }

  /** Between the inputs of one action: lets the page finish what they started, for at most `patienceMs`. */
  async settle(patienceMs = 1500): Promise<void> {
    if (this.recording) await settle(this.page, this.recording, { goals: [], hasClaim: false, patienceMs });
  }

  /** One round of settling. If it finds nothing unfinished and no input follows, the action needs no other. */
  async awaitRender(): Promise<void> {
    const unfinished = await this.recording?.unfinished(this.page);
    this.#drawn = unfinished && isQuiet(unfinished) ? { unfinished, sent: this.#gate.sent } : undefined;
  }
}

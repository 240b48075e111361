// The pictures that an endpoint has refused one by one. That says nothing of whether its model sees.
import type { Prompt, ResultTurn } from '../model.ts';

/** `unfit` is too large, or unreadable. */
export type PictureFault = 'unfit' | 'too many';

const LEFT_OUT = '(The picture was left out, as the provider refused it. One of a smaller part may pass.)';

const picturesIn = ({ turns }: Prompt) =>
  turns.filter((turn): turn is ResultTurn & { image: string } => turn.role === 'tool' && Boolean(turn.image));

/** A picture is known by the id of its call. */
export class RefusedPictures {
  readonly #refused = new Set<string>();
  #taken = new Set<string>();

  /** The prompt with a few words in the place of each. */
  removedFrom(prompt: Prompt): Prompt {
    const turns = prompt.turns.map((turn) =>
      turn.role === 'tool' && turn.image && this.#refused.has(turn.id)
        ? { ...turn, text: `${turn.text}\n${LEFT_OUT}`, image: undefined }
        : turn,
    );
    return { ...prompt, turns };
  }

  noteTaken(sent: Prompt): void {
    this.#taken = new Set(picturesIn(sent).map(({ id }) => id));
  }

  /** Few providers say which picture they mean. The likeliest is the largest of those that have not passed before. */
  noteRefusal(sent: Prompt, fault: PictureFault): void {
    const all = picturesIn(sent);
    const untried = all.filter(({ id }) => !this.#taken.has(id));
    const bySize = (untried.length > 0 ? untried : all).toSorted((a, b) => b.image.length - a.image.length);
    const [culprit] = fault === 'too many' ? all : bySize;
    if (culprit) this.#refused.add(culprit.id);
  }
}

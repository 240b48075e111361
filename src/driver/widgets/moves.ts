import type { NodeId } from '../../contracts/lines.ts';
import type { Move, Place, Sought } from '../../contracts/moves.ts';
import type { Found } from '../locator/locator.ts';

/** What an adapter does to a widget, noted for a workflow's exported test. */
export class Moves {
  /** Missing for a plain field, which needs none. Empty for a widget that held its value already. */
  list: Move[] | undefined;
  readonly #target: Found;

  /** `target` is the element that the action names. */
  constructor(target: Found) {
    this.#target = target;
  }

  add(...moves: Move[]): void {
    this.list = [...(this.list ?? []), ...moves];
  }

  /** Ask while the part shows, and so before it is clicked. */
  async placeOf(part: NodeId, sought: Sought = 'element'): Promise<Place | undefined> {
    return this.#target.frame.engine.place(part, sought, this.#target.node);
  }

  async at(part: NodeId, move: Move, sought?: Sought): Promise<Move> {
    return { ...move, ...(await this.placeOf(part, sought)) };
  }

  async addAt(part: NodeId, move: Move, sought?: Sought): Promise<void> {
    this.add(await this.at(part, move, sought));
  }

  /** Puts a move that cannot be exported in place of all others. */
  giveUp(why: string): void {
    this.list = [{ do: 'unknown', value: why }];
  }
}

export const forEachValue = (moves: Move[]): Move[] => moves.map((move) => ({ ...move, each: true }));

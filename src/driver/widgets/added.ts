// Runs an adapter from a plugin. It can click, press, type and read, and its work is read back like any other's.
import { parseTarget } from '../../contracts/target.ts';
import { tidy } from '../../text/text.ts';
import { type Found, locate } from '../locator/locator.ts';
import type { AddedAdapter, Hands } from '../pipeline/added-adapter.ts';
import { evaluateIsolated } from '../reading/isolated.ts';
import { documentGone } from '../tab/world.ts';
import { type Field, quoteAll } from './field.ts';

const PATIENCE_MS = 3000;

export async function setWith(adapter: AddedAdapter, field: Field, values: string[]): Promise<void> {
  if (field.traits.disabled) field.assertWritable();
  field.actor.notes.add(`by ${adapter.label}`);
  field.moves.giveUp("a plugin's adapter set it");
  expectValues(field, adapter.readBack, values);
  if (await field.isAlreadySet()) return;
  await adapter.set(handsFor(field));
}

function expectValues({ progress, found: { frame, node, line } }: Field, source: string, values: string[]): void {
  const keyOf = (texts: string[]) => JSON.stringify(texts.map(tidy).filter(Boolean).sort());
  progress.readBack = {
    expected: quoteAll(values),
    async read(page) {
      const engine = page.engineOf(frame);
      const now = (await engine.read(node)).connected ? { node } : line.handle && (await engine.resolve(line.handle));
      if (!now || !('node' in now)) throw documentGone();
      const held = [(await evaluateIsolated(page, source, [], { frame, node: now.node })) ?? []].flat().map(String);
      return { holds: keyOf(held) === keyOf(values), actual: quoteAll(held) };
    },
  };
}

function handsFor(field: Field): Hands {
  const { actor } = field;
  const withKeys = async (send: () => Promise<void>) => {
    if (!actor.hasSent) await field.focus();
    await send();
    await actor.settle();
  };
  return {
    async click(target) {
      await actor.mouse.click(target === undefined ? field.found : await partOf(field, target));
      await actor.settle();
    },
    press: (key) => withKeys(() => actor.keyboard.press(key)),
    type: (text) => withKeys(() => actor.keyboard.type(text)),
    read: (source, args) => evaluateIsolated(actor.page, source, args, field.found),
  };
}

function partOf({ actor, engine, found: { frame, node } }: Field, source: string): Promise<Found> {
  const target = parseTarget(source);
  const page = actor.page.within(PATIENCE_MS);
  return page.retry(async () => {
    await page.look();
    const { visible, count } = await engine.locate(target.selectors, node);
    if (visible[0] && count === 1) return { ...visible[0], frame };
    const found = await locate(page, target);
    return { ...found, frame: { ...found.frame, engine: actor.page.engineOf(found.frame) } };
  });
}

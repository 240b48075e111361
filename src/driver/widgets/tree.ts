import type { Branch } from '../../contracts/widgets.ts';
import { quote } from '../../text/text.ts';
import { optionsNamed } from '../../values/same-value.ts';
import type { Adapter, Field } from './field.ts';

/** A tree on the page takes a path, as "Europe > Portugal > Lisbon". Its branches are opened on the way. */
export const tree: Adapter = {
  fits: ({ role }, verb) => role === 'tree' && verb === 'select',

  async set(field: Field, values) {
    const { actor, engine, traits } = field;
    if (values.length > 1)
      field.refuse('takes one path at a time', 'Select one, and `click` the others with a key held.');
    field.moves.giveUp('it opens the branches of a tree');
    const path = (values[0] as string).split(/\s+>\s+/);
    let entry: Branch = { node: traits.node, name: '', collapsed: false };
    for (const name of path) {
      if (entry.collapsed) await expand(field, entry);
      const offered = (await engine.branches(entry.node)).map((branch) => ({ ...branch, lines: [branch.name] }));
      const [found, another] = optionsNamed(offered, name);
      if (!found || another)
        field.refuseChoice(
          name,
          found ? 'ambiguous' : 'missing',
          offered.map((branch) => branch.name),
        );
      entry = found;
    }
    const wanted = quote(path.join(' > '));
    field.expect(
      wanted,
      ({ checked }) => ({ holds: checked === true, actual: checked ? wanted : 'not marked as selected' }),
      { nodes: [entry.node] },
    );
    if (!(await field.isAlreadySet())) await actor.mouse.click(field.part(entry.node, entry.name));
  },
};

/** The arrow key only opens a branch, where a click may also choose it. */
async function expand(field: Field, { node, name }: Branch): Promise<void> {
  const { actor, engine } = field;
  await actor.passGate();
  if (await engine.focus(node)) await actor.keyboard.press('ArrowRight');
  await actor.settle();
  if (!(await engine.describe(node))?.states.includes('collapsed')) return;
  await actor.mouse.click(field.part(node, name));
  await actor.settle();
}

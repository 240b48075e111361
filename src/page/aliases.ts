// A form's fields hide its own members, in every world: beside <input name="children">, `form.children` is that input.
// So the bundler renames the members that the engine uses to `$children` and so on, and this defines those names.
declare const ALIASED_MEMBERS: string[];

export function defineAliases(): void {
  for (const { prototype } of [Node, Element, HTMLElement, Document, DocumentFragment]) {
    for (const name of ALIASED_MEMBERS) {
      const member = Object.getOwnPropertyDescriptor(prototype, name);
      if (member) Object.defineProperty(prototype, `$${name}`, member);
    }
  }
}

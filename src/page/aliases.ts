// A form's fields hide its own members, in every world: beside <input name="children">, `form.children` is that input.
// So the bundler renames the members that the engine uses to `$children` and so on, and this defines those names.
declare const ALIASED_MEMBERS: string[];

export function defineAliases(): void {
  for (const name of ALIASED_MEMBERS) {
    // Looking a member up on the prototype passes over the object's own names. This world's prototypes are ours alone.
    Object.defineProperty(Object.prototype, `$${name}`, {
      get() {
        return Reflect.get(Object.getPrototypeOf(this), name, this);
      },
    });
    // A faster path for elements: the member's own descriptor.
    for (const { prototype } of [Node, Element, HTMLElement]) {
      const member = Object.getOwnPropertyDescriptor(prototype, name);
      if (member) Object.defineProperty(prototype, `$${name}`, member);
    }
  }
}

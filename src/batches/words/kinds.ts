/** The words for each kind of a union. Those that need its fields are a function. */
export type ByKind<Union extends { kind: string }, Words = string> = {
  [Kind in Union['kind']]: Words | ((of: Union & { kind: Kind }) => Words);
};

export function worded<Union extends { kind: string }, Words>(dictionary: ByKind<Union, Words>, of: Union): Words {
  const words: unknown = dictionary[of.kind as Union['kind']];
  return typeof words === 'function' ? words(of) : (words as Words);
}

// Rewrites valid Kotlin that the grammar misparses into forms that it parses. Offsets do not change.

const RESPELLINGS: [RegExp, (found: string) => string][] = [
  // The grammar may parse a top-level annotation and its class as one expression. Without its @, it parses apart.
  [
    /^@(?=[\w.]+(?:\(|\s*$|\s*\/\/))(?!.*\b(?:fun|val|var|class|object|interface) |.*\s+(?:\w+ )?constructor\b)/gm,
    () => ' ',
  ],
  // The grammar parses the class body after `: Sink by delegate` as a lambda.
  [/by [\w.]+ (?=\{)(?<=(?:\)|\b(?:class|object)\b[^:\n]{0,80}) ?: .{1,200})/g, (found) => `( ${found.slice(2, -1)})`],
  // The grammar does not know strings of the form $$"…".
  [/(?<=[\s(=])\${2,9}(?=")/g, (found) => ' '.repeat(found.length)],
  // The grammar mistakes these names for keywords.
  [/\b(?:open(?=\()|[gs]et(?= =)|in[\d_])/g, (found) => `_${found.slice(1)}`],
];

export const respelled = (text: string) =>
  RESPELLINGS.reduce((sofar, [pattern, respell]) => sofar.replace(pattern, respell), text);

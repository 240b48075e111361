// Valid Kotlin that the grammar gets wrong, put in ways that it gets right. Every character keeps its place.

const RESPELLINGS: [RegExp, (found: string) => string][] = [
  // At the top level, it may take an annotation and its class for an expression. Without its @, it is one by itself.
  [
    /^@(?=[\w.]+(?:\(|\s*$|\s*\/\/))(?!.*\b(?:fun|val|var|class|object|interface) |.*\s+(?:\w+ )?constructor\b)/gm,
    () => ' ',
  ],
  // It takes the body after `: Sink by delegate` for a lambda.
  [/by [\w.]+ (?=\{)(?<=(?:\)|\b(?:class|object)\b[^:\n]{0,80}) ?: .{1,200})/g, (found) => `( ${found.slice(2, -1)})`],
  // It knows no strings of the form $$"…".
  [/(?<=[\s(=])\${2,9}(?=")/g, (found) => ' '.repeat(found.length)],
  // It takes these names for keywords.
  [/\b(?:open(?=\()|[gs]et(?= =)|in[\d_])/g, (found) => `_${found.slice(1)}`],
];

export const respelled = (text: string) =>
  RESPELLINGS.reduce((sofar, [pattern, respell]) => sofar.replace(pattern, respell), text);

// Reads any tool's snapshot, as far as the caller needs it.
const LINE = /^\s*(?:- |uid=\w+ )?(?<role>\w*) ?(?:"(?<name>[^"]*)")?(?<rest>.*)$/;
/** A field that has one may give its value two lines further down. */
const PLACEHOLDER = /:\n *- \/placeholder:.*\n *- text:/g;

export function linesOf(snapshot) {
  const lines = snapshot
    .replace(PLACEHOLDER, ':')
    .split('\n')
    .map((text) => {
      const { role, name, rest } = LINE.exec(text).groups;
      const has = (state) => new RegExp(`\\b${state}\\b(?!="?false)`).test(rest);
      return {
        role,
        name: name?.trim(),
        ref: has('aria-hidden') ? undefined : /\b(?:ref|uid)=(\w+)/.exec(text)?.[1],
        value: (/\bvalue="([^"]*)"/.exec(rest) ?? /(?:^|\]): "?(.*?)"?$/.exec(rest))?.[1],
        checked: has('checked'),
        expanded: has('expanded'),
        selected: has('selected'),
      };
    });
  // A control that is drawn by its label may have no ref, and is operated through that label.
  return lines.map((line, at) =>
    !line.ref && line.name && lines[at + 1]?.value === line.name ? { ...line, ref: lines[at + 1].ref } : line,
  );
}

export const says = (line, text) => line.name === text || line.value === text;

export const named = (lines, role, name) => lines.find((line) => line.role === role && line.name === name && line.ref);

/** A widget may lack its label's name. Where it is alone on its page, its role is enough. */
export function controlIn(lines, { role, name, isAlone }) {
  return named(lines, role, name) ?? (isAlone ? lines.find((line) => line.role === role && line.ref) : undefined);
}

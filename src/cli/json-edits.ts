// Changes to JSON with comments that leave every comment where it was. The library's own `modify` drops the comments
// around a member that it removes, and parts the last member from its comment when it adds one.
import { applyEdits, createScanner, findNodeAtLocation, format, modify, type Node, parseTree } from 'jsonc-parser';

const STYLE = { insertSpaces: true, tabSize: 2 };

const endOf = (node: Node) => node.offset + node.length;
const nodeAt = (text: string, path: string[]) => findNodeAtLocation(parseTree(text) as Node, path);

export const has = (text: string, path: string[]) => nodeAt(text, path) !== undefined;

export function withMember(text: string, path: string[], value: unknown): string {
  if (has(text, path)) return applyEdits(text, modify(text, path, value, { formattingOptions: STYLE }));
  const [way, key] = [path.slice(0, -1), path.at(-1) as string];
  const parent = nodeAt(text, way);
  if (parent?.type !== 'object') return withMember(text, way, { [key]: value });

  const last = parent.children?.at(-1);
  const offset = text.slice(0, endOf(parent) - 1).trimEnd().length;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const member = `${newline}${JSON.stringify(key)}: ${JSON.stringify(value)}`;
  const comma = last && commaAfter(text, last) === undefined ? [{ offset: endOf(last), length: 0, content: ',' }] : [];
  const edited = applyEdits(text, [...comma, { offset, length: 0, content: member }]);
  return applyEdits(edited, format(edited, nodeAt(edited, way), STYLE));
}

export function withoutMember(text: string, path: string[]): string {
  const member = nodeAt(text, path)?.parent;
  const siblings = member?.parent?.children;
  if (!member || !siblings) return text;
  const before = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, member) ?? (before && commaAfter(text, before));
  // Its line goes too, unless a comment follows it there.
  const isLastOnLine = /^,?[ \t]*[\r\n]/.test(text.slice(endOf(member)));
  const offset = isLastOnLine ? text.slice(0, member.offset).trimEnd().length : member.offset;
  return applyEdits(text, [
    { offset, length: endOf(member) - offset, content: '' },
    ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: '' }]),
  ]);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

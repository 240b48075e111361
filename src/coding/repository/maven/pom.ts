// A pom as a tree of elements that know their lines. Comments are no part of it.
import { SaxesParser } from 'saxes';
import type { Workspace } from '../../workspace/workspace.ts';
import { Malformed, manifestText } from '../manifest.ts';

export interface Element {
  name: string;
  line: number;
  /** Trimmed, with `${properties}` not yet expanded. */
  text: string;
  children: Element[];
}

/** Returns the `<project>` element. */
export function readPom(workspace: Workspace, path: string): Element {
  const parser = new SaxesParser();
  const open: Element[] = [];
  let project: Element | undefined;
  const addText = (text: string) => {
    const element = open.at(-1);
    if (element) element.text += text;
  };
  parser.on('opentagstart', ({ name }) => {
    const element = { name, line: parser.line, text: '', children: [] };
    open.at(-1)?.children.push(element);
    open.push(element);
    project ??= element;
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    const element = open.pop();
    if (element) element.text = element.text.trim();
  });
  parser.on('error', ({ message }) => {
    // Maven also accepts HTML entities, which appear in authors' names.
    if (message.includes('undefined entity')) return;
    throw new Malformed(path, parser.line, `not valid XML: ${message.replace(/^\d+:\d+: /, '')}`);
  });
  parser.write(manifestText(workspace, path)).close();
  if (project?.name !== 'project') throw new Malformed(path, project?.line ?? 1, 'not a pom: it has no <project>');
  return project;
}

/** Every element at a path such as `dependencies/dependency`. */
export function elementsAt(element: Element | undefined, path: string): Element[] {
  return path
    .split('/')
    .reduce(
      (found, step) => found.flatMap(({ children }) => children.filter(({ name }) => name === step)),
      element ? [element] : [],
    );
}

export const textAt = (element: Element | undefined, path: string) => elementsAt(element, path)[0]?.text;

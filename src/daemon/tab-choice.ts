import type { TabChoice } from '../driver/tab/tab-stacks.ts';

/** Whose tabs a call works in. `project` is set where each project keeps its own, and `name` if the caller gave one. */
export function tabChoiceOf(project: string | undefined, name: string | undefined): TabChoice {
  if (name === undefined) return { owner: project ?? 'the session', orLatest: project !== undefined };
  // Whoever has seen the list of tabs means one of them by a number.
  const tab = /^\d+$/.test(name) ? Number(name) : undefined;
  return { owner: `${project ?? ''}#${name}`, orLatest: false, tab };
}

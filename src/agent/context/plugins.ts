import type { NoteProvider } from './provider.ts';

/** The tool that asks plugins' providers. */
export const PLUGIN_CONTEXT = 'plugin_context';

export const plugins: NoteProvider = {
  place: 'end',
  name: 'plugins',
  withdrawal: 'What the plugins last provided no longer applies.',
  share: 0.05,
  untrusted: true,
  async provide({ task, tabs, read }) {
    const { data } = await read(PLUGIN_CONTEXT, { task, url: tabs.find(({ current }) => current)?.url ?? '' });
    return (data.provided ?? []) as string[];
  },
};

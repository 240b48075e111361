import type { ContextProvider } from './provider.ts';

/** The tool that asks plugins' providers. */
export const PLUGIN_CONTEXT = 'plugin_context';

export const plugins: ContextProvider = {
  place: 'end',
  share: 0.05,
  untrusted: true,
  async provide({ task, tabs, read }) {
    const { data } = await read(PLUGIN_CONTEXT, { task, url: tabs.find(({ current }) => current)?.url ?? '' });
    return (data.provided ?? []) as string[];
  },
};

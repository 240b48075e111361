// What each of the extension's pages does first.
import type { ComponentType } from 'react';
import { createRoot } from 'react-dom/client';
import './jitless.ts';
import './theme.css';

/** The page is imported late, after `jitless.ts` has run. */
export async function start(load: () => Promise<ComponentType>): Promise<void> {
  const [Page, { Frame }, { loadSettings }] = await Promise.all([
    load(),
    import('./frame.tsx'),
    import('../hosts/chrome/settings.ts'),
  ]);
  await loadSettings();
  createRoot(document.querySelector('#root') as Element).render(
    <Frame>
      <Page />
    </Frame>,
  );
}

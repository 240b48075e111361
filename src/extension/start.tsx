// What each of the extension's pages does first.
import type { ComponentType } from 'react';
import { createRoot } from 'react-dom/client';
import { z } from 'zod';
import './theme.css';

/** The page is imported late, because Zod must be told before its first schema that an extension has no `eval`. */
export async function start(load: () => Promise<ComponentType>): Promise<void> {
  z.config({ jitless: true });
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

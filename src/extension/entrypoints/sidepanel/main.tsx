import { start } from '../../start.tsx';

void start(async () => {
  const [{ Panel }] = await Promise.all([import('../../shell/panel.tsx'), import('../../shell/handle.ts')]);
  return Panel;
});

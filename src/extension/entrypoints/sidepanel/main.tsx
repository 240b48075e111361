import { start } from '../../start.tsx';

void start(async () => (await import('../../shell/panel.tsx')).Panel);

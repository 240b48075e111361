import { start } from '../../start.tsx';

void start(async () => (await import('../../options/options.tsx')).Options);

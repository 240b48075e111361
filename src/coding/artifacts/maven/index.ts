import type { Kit } from '../kit.ts';
import { checkPlugin } from './check-plugin.ts';
import { flow } from './flow.ts';
import { plugin } from './plugin.ts';

export const MAVEN: Kit = { plugin, checkPlugin, flow };

import type { Kit } from '../kit.ts';
import { checkNpmPlugin } from './check-plugin.ts';
import { npmFlow } from './flow.ts';
import { draftNpmPlugin } from './plugin.ts';

export const NPM: Kit = { plugin: draftNpmPlugin, checkPlugin: checkNpmPlugin, flow: npmFlow };

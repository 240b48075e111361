import type { Kit } from '../kit.ts';
import { checkKotlinPlugin } from './check-plugin.ts';
import { kotlinFlow } from './flow.ts';
import { draftKotlinPlugin } from './plugin.ts';

export const MAVEN: Kit = { plugin: draftKotlinPlugin, checkPlugin: checkKotlinPlugin, flow: kotlinFlow };

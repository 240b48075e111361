import { scaffoldFlow } from './flow.ts';
import { scaffoldFromExample } from './from-example.ts';
import { scaffold } from './scaffold.ts';
import { tryPlugin } from './try-plugin.ts';
import { validate } from './validate.ts';

export const ARTIFACT_TOOLS = [scaffold, validate, scaffoldFromExample, scaffoldFlow, tryPlugin];

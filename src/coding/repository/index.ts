import { build, mvnBuild } from './build.ts';
import { devTask } from './dev-task.ts';
import { impact } from './impact.ts';
import { moduleGraph } from './module-graph.ts';

export const REPOSITORY_TOOLS = [moduleGraph, impact, build, mvnBuild, devTask];

// The graph that Biome's `noRestrictedImports` declares for the folders under src/.
import type { Workspace } from '../../workspace/workspace.ts';
import { readJsonManifest } from '../manifest.ts';
import { matcherOfAll } from './globs.ts';

const RULE = ['linter', 'rules', 'style', 'noRestrictedImports'];

export interface Layers {
  path: string;
  forbids(file: string, specifier: string): boolean;
}

/** Undefined if the repository has no such rule. */
export function layersOf(workspace: Workspace, files: string[]): Layers | undefined {
  const path = files.find((file) => /^biome\.jsonc?$/.test(file));
  if (!path) return undefined;
  const json = readJsonManifest(workspace, path);
  const scopes = [[], ...json.keys('overrides').map((index) => ['overrides', index])];
  const rules = scopes
    .filter((scope) => json.at(...scope, ...RULE) !== undefined)
    .map((scope) => {
      const options = [...scope, ...RULE, 'options'];
      const isOff = json.at(...scope, ...RULE, 'level') === 'off';
      return {
        covers: matcherOfAll(scope.length > 0 ? json.texts(...scope, 'includes') : ['**']),
        groups: (isOff ? [] : json.keys(...options, 'patterns')).map((index) =>
          matcherOfAll(json.texts(...options, 'patterns', index, 'group')),
        ),
      };
    });
  if (rules.length === 0) return undefined;
  return {
    path,
    forbids(file, specifier) {
      const { groups = [] } = rules.findLast(({ covers }) => covers(file)) ?? {};
      // In Biome a star also matches `..`, but in picomatch it does not.
      return groups.some((matches) => matches(specifier) || matches(specifier.replace(/^(\.\.?\/)+/, '')));
    },
  };
}

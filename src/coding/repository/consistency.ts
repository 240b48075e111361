// The check `repo-consistency`: one version everywhere, and the same modules on the disk as in the lists.
import { quote } from '../../text/text.ts';
import { errorAt, type Finding, warningAt } from '../findings.ts';
import { showPath } from '../tool.ts';
import type { SourceContext } from '../workspace/sources.ts';
import { Malformed, manifestText } from './manifest.ts';
import type { StatedVersion } from './module.ts';
import { repositoryOf } from './repository.ts';

const VERSION = /^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[\dA-Za-z-]+(\.[\dA-Za-z-]+)*)?(\+[\dA-Za-z.-]+)?$/;

export async function consistency({ workspace, deadline }: SourceContext): Promise<Finding[]> {
  try {
    const repository = await repositoryOf(workspace, deadline);
    const stated = repository.versions();
    const hasFile = workspace.has('VERSION');
    const leader = hasFile
      ? { path: 'VERSION', line: 1, version: manifestText(workspace, 'VERSION').trim() }
      : stated.find(({ path }) => !path.includes('/'));
    const findings: Finding[] = [];
    // A single npm package has one place for its version already, and npm keeps the lockfile in step.
    const isOnePackage = leader !== undefined && stated.every(({ path }) => /^package(-lock)?\.json$/.test(path));
    if (!hasFile && !isOnePackage) findings.push(warningAt('VERSION', 1, 'there is no such file'));
    if (leader && !VERSION.test(leader.version)) {
      const message = `${quote(leader.version, 60)} is not a version such as 1.2.3 or 1.2.3-rc.1`;
      findings.push(errorAt(leader.path, leader.line, message));
    }
    return [...findings, ...stated.flatMap((each) => mismatch(each, each.follows ?? leader)), ...repository.faults];
  } catch (error) {
    if (error instanceof Malformed) return [error.finding];
    throw error;
  }
}

function mismatch({ path, line, version, mayDiffer }: StatedVersion, leader: StatedVersion | undefined): Finding[] {
  if (!leader || version === leader.version) return [];
  // Only Maven has snapshots.
  if (path.endsWith('Cargo.toml') && `${version}-SNAPSHOT` === leader.version) return [];
  const message = `the version is ${quote(version, 60)}, but ${showPath(leader.path)} has ${quote(leader.version, 60)}`;
  return [{ severity: mayDiffer ? 'warning' : 'error', path, line, message }];
}

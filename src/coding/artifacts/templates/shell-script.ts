import type { Workspace } from '../../workspace/workspace.ts';
import type { Draft } from '../draft.ts';
import { namesOf } from '../names.ts';

export const SCRIPT_TYPES = ['build', 'deploy', 'run'] as const;
export const SHELLS = ['bash', 'ps1'] as const;

type ScriptType = (typeof SCRIPT_TYPES)[number];
type Toolchain = Record<'build' | 'run' | 'output', string>;

const NPM: Toolchain = { build: 'npm run build --', run: 'npm start --', output: 'dist' };
const MAVEN: Toolchain = { build: 'mvn --batch-mode package', run: 'mvn --quiet exec:java', output: 'target' };

const DOES = {
  build: 'builds the project. Arguments go to the build',
  deploy: 'copies what was built to a folder',
  run: 'starts the project. Arguments go to it',
};

const bash = (type: ScriptType, toolchain: Toolchain, heading: string) => `#!/usr/bin/env bash
# ${heading}
set -euo pipefail
trap 'echo "\${0##*/}: failed at line $LINENO" >&2' ERR

root="$(cd "$(dirname "\${BASH_SOURCE[0]}")/.." && pwd)"
${
  type === 'deploy'
    ? `destination="\${1:?give the folder to deploy to}"

if [[ ! -d "$root/${toolchain.output}" ]]; then
  echo "There is no ${toolchain.output} folder: build first." >&2
  exit 1
fi
mkdir -p -- "$destination"
cp -R -- "$root/${toolchain.output}/." "$destination"
echo "Deployed to $destination"`
    : `cd "$root"
${toolchain[type]} "$@"`
}
`;

const ps1 = (type: ScriptType, toolchain: Toolchain, heading: string) => `# ${heading}
param(${type === 'deploy' ? '[Parameter(Mandatory)][string]$Destination' : '[Parameter(ValueFromRemainingArguments)][string[]]$Rest = @()'})
Set-StrictMode -Version Latest
$ErrorActionPreference = 'Stop'

$root = Split-Path -Parent $PSScriptRoot
${
  type === 'deploy'
    ? `$built = Join-Path $root '${toolchain.output}'

if (-not (Test-Path -LiteralPath $built)) { throw 'There is no ${toolchain.output} folder: build first.' }
New-Item -ItemType Directory -Force -Path $Destination | Out-Null
Get-ChildItem -LiteralPath $built -Force | Copy-Item -Destination $Destination -Recurse -Force
Write-Output "Deployed to $Destination"`
    : `Push-Location -LiteralPath $root
try {
    ${toolchain[type].replace(/--$/, "'--'")} @Rest
    # A program that fails throws nothing by itself.
    if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }
} finally {
    Pop-Location
}`
}
`;

export function shellScript(
  { name, scriptType, shell }: { name: string; scriptType: ScriptType; shell: (typeof SHELLS)[number] },
  workspace: Workspace,
): Draft {
  const { kebab, title } = namesOf(name);
  const toolchain = workspace.has('pom.xml') ? MAVEN : NPM;
  const heading = `${title}: ${DOES[scriptType]}.`;
  const file =
    shell === 'bash'
      ? { path: `scripts/${kebab}.sh`, content: bash(scriptType, toolchain, heading), mode: 0o755 }
      : { path: `scripts/${kebab}.ps1`, content: ps1(scriptType, toolchain, heading) };
  return { files: [file] };
}

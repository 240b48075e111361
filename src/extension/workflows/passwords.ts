// A workflow knows a password only by a secret's name. These are the ones that it still lacks.
import { checkSecretValue } from '../../guardrails/credentials.ts';
import { secrets } from '../../hosts/chrome/settings.ts';
import { typedPasswords, workflows } from '../../hosts/chrome/workflows.ts';
import { sitesOf, unusedName, type Workflow } from '../../workflows/workflow.ts';

export interface Lack {
  /** The workflow that types it. */
  name: string;
  secret: string;
  sites: string[];
}

/** Its own, and those of the workflow that signs in for it. A secret of that name for other sites is of no use. */
export async function lacksOf(name: string): Promise<Lack[]> {
  const workflow = await workflows.read(name);
  const { signIn } = workflow;
  const signsIn = signIn !== undefined && signIn !== name && (await workflows.names()).includes(signIn);
  return [...lacksIn(name, workflow), ...(signsIn ? lacksIn(signIn, await workflows.read(signIn)) : [])];
}

function lacksIn(name: string, workflow: Workflow): Lack[] {
  const sites = sitesOf(workflow);
  const stored = new Map(Object.entries(secrets.get().secrets));
  const needed = new Set(workflow.steps.flatMap(({ secret }) => secret ?? []));
  const isLacking = (secret: string) => !stored.get(secret)?.origins.some((origin) => sites.includes(origin));
  return sites.length > 0 ? [...needed].filter(isLacking).map((secret) => ({ name, secret, sites })) : [];
}

/** Another site's secret is not written over: the steps get a new name for theirs. */
export async function keepPassword({ name, secret }: Lack, origin: string, value: string): Promise<void> {
  checkSecretValue(value);
  let free = secret;
  await secrets.update((now) => {
    free = unusedName(secret, Object.keys(now.secrets));
    return { secrets: { ...now.secrets, [free]: { value, origins: [origin] } } };
  });
  typedPasswords.set(typedPasswords.get().filter((typed) => typed.secret !== secret || typed.origin !== origin));
  if (free === secret) return;
  const workflow = await workflows.read(name);
  const steps = workflow.steps.map((step) => (step.secret === secret ? { ...step, secret: free } : step));
  await workflows.write(name, { ...workflow, steps });
}

/**
 * A copy of this process's variables. Windows ignores the case of their names and a copy does not, so there each is also
 * given in capitals: `Path` as `PATH`.
 */
export function ownEnvironment(): NodeJS.ProcessEnv {
  const env = { ...process.env };
  if (process.platform === 'win32') for (const [name, value] of Object.entries(env)) env[name.toUpperCase()] = value;
  return env;
}

import { spawn } from 'node:child_process';

/** What every step of an installation works with. */
export interface Installation {
  home: string;
  env: NodeJS.ProcessEnv;
  say: (line: string) => void;
}

export type InstallCommand = [program: string, ...args: string[]];

export const MINUTE = 60_000;
const GRACE_MS = 5_000;
const KEPT_CHARACTERS = 8_000;
const QUOTED_LINES = 3;

/** Resolves with the end of the command's output, or rejects with a sentence that quotes its last lines. */
export function run([program, ...args]: InstallCommand, env: NodeJS.ProcessEnv, limitMs: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text: string) => {
        output[name] = (output[name] + text).slice(-KEPT_CHARACTERS);
      });
    }

    const fail = (what: string) => {
      const quote = lastLines(output.stderr) || lastLines(output.stdout);
      reject(new Error(`\`${[program, ...args].join(' ')}\` ${what}${quote ? `: ${quote}` : '.'}`));
    };
    const closePipes = () => {
      child.stdout.destroy();
      child.stderr.destroy();
    };

    let overdue = false;
    const failOverdue = () => fail(`did not finish in ${limitMs / 1000} s`);
    let timer = setTimeout(() => {
      overdue = true;
      // SIGTERM first, because sudo passes it on and a package manager releases its lock.
      child.kill();
      timer = setTimeout(() => {
        child.kill('SIGKILL');
        child.unref();
        closePipes();
        failOverdue();
      }, GRACE_MS);
    }, limitMs);

    child.on('error', (error) => {
      if (!overdue) fail(`could not run (${error.message})`);
    });
    child.on('exit', () => {
      clearTimeout(timer);
      // A service that the command started can hold the pipes open for good.
      timer = setTimeout(closePipes, 1_000);
    });
    child.on('close', (code, signal) => {
      clearTimeout(timer);
      if (overdue) failOverdue();
      else if (code === 0) resolve(output.stdout);
      else fail(signal ? `was ended by ${signal}` : `exited with code ${code}`);
    });
  });
}

/** Rejects when the browser's program cannot be loaded, as when it lacks a shared library. */
export async function checkLoads(browser: string, env: NodeJS.ProcessEnv): Promise<void> {
  // On Windows, Chrome answers --version by opening a window.
  if (process.platform !== 'win32') await run([browser, '--version'], env, MINUTE / 2);
}

function lastLines(text: string): string {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  return lines.filter(Boolean).slice(-QUOTED_LINES).join(' / ');
}

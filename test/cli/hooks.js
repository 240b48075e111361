import { afterAll, beforeAll, beforeEach, onTestFinished } from 'vitest';
import { startSite } from '../../fixtures/server/site.js';
import { createCli } from '../support/cli.js';

/** The practice site for one test file, reset before each test: see fixtures/README.md. */
export async function useSite() {
  const site = await startSite();
  beforeEach(() => site.reset());
  afterAll(() => site.close());
  return site;
}

/** A home with nothing running in it, for the current test. */
export function coldCli(options) {
  const cli = createCli(options);
  onTestFinished(() => cli.close());
  return cli;
}

/** One session for the enclosing group, with a page open. */
export function useWarmCli(url) {
  const cli = createCli();
  beforeAll(() => cli.must('open', url));
  afterAll(() => cli.close());
  return cli;
}

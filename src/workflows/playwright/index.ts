// A workflow as a test for Playwright's runner, which needs nothing of Surefoot's.
import type { Values } from '../template.ts';
import { type Workflow, withAnswers } from '../workflow.ts';
import { originIn } from './addresses.ts';
import { block, comment, paragraphs, stringLiteral } from './code.ts';
import { helpersFor } from './helpers.ts';
import { withLocators } from './locators.ts';
import { parameterLines, uniqueAmong } from './parameters.ts';
import { type Around, bodyOf } from './steps.ts';

export { requestPredicateCode } from './addresses.ts';
export { stringLiteral } from './code.ts';
export { locatorCode } from './locators.ts';
export { textCode } from './texts.ts';

export interface TestOptions {
  /** The workflow that signs in before the test. */
  signIn?: Workflow | undefined;
  /** In place of the samples. Like those, the ones that name the record get new letters in each run. */
  values?: Values | undefined;
  /** The parameters that keep their value in every run. */
  fixed?: string[] | undefined;
  title?: string | undefined;
  /** Its lines have `page`, `params`, `expect` and `test`, and the functions that the expressions from here call. */
  around?: Around | undefined;
}

export interface ExportedTest {
  source: string;
  /** The steps that could not be expressed. The test fails at the first of them. */
  gaps: string[];
  /** What the test cannot check. */
  warnings: string[];
}

/** The source of a `.spec.js` file. */
export const playwrightTest = (name: string, workflow: Workflow, options?: TestOptions): string =>
  exportTest(name, workflow, options).source;

export function exportTest(name: string, workflow: Workflow, options: TestOptions = {}): ExportedTest {
  const { signIn, fixed = [], around, title = workflow.description ?? name } = options;
  const [steps, { parameters }] = [withLocators(workflow.steps), withAnswers(workflow)];
  const samples = Object.entries(parameters).flatMap(([each, { type, sample }]) =>
    sample === undefined && type === 'text' ? [] : [[each, sample ?? '']],
  );
  const values: Values = { ...Object.fromEntries(samples), ...options.values };
  const free = Object.fromEntries(Object.entries(values).filter(([each]) => !fixed.includes(each)));
  const site = originIn(String(steps[0]?.value));
  const context = { steps, parameters, values, unique: uniqueAmong(steps, parameters, free), site, name: namer() };

  const body = bodyOf(context, around);
  const setUp = signIn && bodyOf({ ...context, steps: withLocators(signIn.steps), name: namer() });
  const ofSignIn = (notes: string[] = []) => notes.map((note) => `signing in, ${note}`);
  const warnings = [...ofSignIn(setUp?.warnings), ...body.warnings];
  const code = paragraphs([
    [
      comment(`Exported from the Surefoot workflow ${name}.`),
      ...warnings.map((warning) => comment(`Note, ${warning}.`)),
      "import { expect, test } from '@playwright/test';",
    ],
    parameterLines(context),
    site ? [`test.use({ baseURL: process.env.BASE_URL ?? ${stringLiteral(site)} });`] : [],
    setUp ? block("test.beforeEach('Sign in', async ({ page }) =>", setUp.lines, ');') : [],
    block(`test(${stringLiteral(title)}, async ({ page }) =>`, body.lines, ');'),
  ]).join('\n');
  return {
    source: `${[code, ...helpersFor(code)].join('\n\n')}\n`,
    gaps: [...ofSignIn(setUp?.gaps), ...body.gaps],
    warnings,
  };
}

function namer(): (stem: string) => string {
  const counts = new Map<string, number>();
  return (stem) => {
    const count = (counts.get(stem) ?? 0) + 1;
    counts.set(stem, count);
    return count > 1 ? `${stem}${count}` : stem;
  };
}

// A finding as a Playwright test, which fails until the page is mended.
import { CREDENTIAL_HEADER, FORGERY_COOKIE } from '../../driver/network/faults.ts';
import { harmless } from '../../text/text.ts';
import { fieldsBefore } from '../free-texts.ts';
import { addressCode, originIn, requestTestCodes } from '../playwright/addresses.ts';
import { awaited, block, comment, indented, paragraphs, stringLiteral } from '../playwright/code.ts';
import { playwrightTest } from '../playwright/index.ts';
import { locatorCode } from '../playwright/locators.ts';
import { rowsWith } from '../playwright/stored.ts';
import { textCode } from '../playwright/texts.ts';
import type { Step } from '../step.ts';
import type { Workflow } from '../workflow.ts';
import type { Yardstick } from '../yardstick.ts';
import type { Finding, Judged } from './findings.ts';
import { CLICK_GAP_MS } from './injection.ts';
import { FAULTS, SLOW_MS } from './kinds.ts';
import { FINDINGS, WHAT_WAS_DONE } from './wording.ts';

const COMPLAINT = '/error|fail|could not|couldn.t|cannot|unable|not saved|try again|offline|expired|sign in|log in/i';
const BUSY = '[aria-busy=true], progress, [role=progressbar], [class*=spinner], .loading, .loader';

interface Case {
  trial: Judged;
  workflow: Workflow;
  step: Step;
}

/** `fixed` are the parameters that were not varied. */
export function failingTest(
  name: string,
  workflow: Workflow,
  trial: Judged,
  given: { signIn?: Workflow | undefined; fixed: string[] },
): string {
  const { fault, findings, step: number, values } = trial;
  const step = workflow.steps[number - 1] as Step;
  const each = { trial, workflow, step };
  const needsComplaint = findings.some((finding) => /^(false-success|silent-failure|lost-input)$/.test(finding));
  const before = paragraphs([
    [comment(WHAT_WAS_DONE[fault]), ...faultLines(each)],
    needsComplaint
      ? [
          comment('Put the words here with which the page should complain.'),
          `const complaints = page.getByText(${COMPLAINT}).filter({ visible: true });`,
          'const earlier = await complaints.count();',
        ]
      : [],
  ]);
  const after = paragraphs([
    fault === 'double-click' ? ['release();'] : [],
    trial.sent > 0 && fault !== 'offline' ? [ended(1)] : [],
    needsComplaint
      ? [comment('The user must be told.'), 'await expect.poll(() => complaints.count()).toBeGreaterThan(earlier);']
      : [],
    // A look at the list leaves the page, so it comes last.
    ...findings
      .toSorted((a, b) => Number(a === 'duplicate') - Number(b === 'duplicate'))
      .map((finding) => ASSERTIONS[finding]?.(each) ?? []),
  ]);
  const steps = workflow.steps.with(
    number - 1,
    fault === 'double-click' ? { ...step, do: 'dblclick', hold: `${CLICK_GAP_MS}ms` } : step,
  );
  return playwrightTest(
    name,
    { ...workflow, steps },
    {
      ...given,
      values: Object.fromEntries(given.fixed.map((key) => [key, values[key] ?? ''])),
      title: `${name}, under ${FAULTS[fault].title}: no ${findings.map((finding) => FINDINGS[finding].title).join(', no ')}`,
      around: { step: number, before, after },
    },
  );
}

const ended = (count: number) =>
  `await expect.poll(() => writes.ended >= ${count} && writes.ended === writes.sent, { timeout: ${3 * SLOW_MS} }).toBe(true);`;

function faultLines({ trial: { fault, refusal }, step }: Case): string[] {
  if (fault === 'offline') return [awaited('page.context().setOffline', 'true')];
  const fetching = 'const response = await route.fetch({ maxRedirects: 0 });';
  const after = (wait: string) => [fetching, `if (copy === 1) await ${wait};`, 'await route.fulfill({ response });'];
  const answers = {
    none: [],
    'server-error': ["await route.fulfill({ status: 500, json: { error: 'Internal Server Error' } });"],
    refusal: [`await route.fulfill({ json: ${harmless(JSON.stringify(refusal ?? {}))} });`],
    'slow-answer': after(`new Promise((resolve) => setTimeout(resolve, ${SLOW_MS}))`),
    'double-click': after('clickedTwice'),
    'lost-answer': [fetching, "await (copy === 1 ? route.abort('connectionreset') : route.fulfill({ response }));"],
    'signed-out': [
      `const headers = Object.entries(request.headers()).filter(([name]) => !${CREDENTIAL_HEADER}.test(name));`,
      'await route.fallback({ headers: Object.fromEntries(headers) });',
    ],
  }[fault];
  const [method, path] = requestTestCodes(step.sample as Yardstick, 'request');
  return [
    ...(fault === 'signed-out'
      ? [awaited('page.context().clearCookies', `{ name: /^(?!.*(${FORGERY_COOKIE.source}))/i }`)]
      : []),
    ...(fault === 'double-click'
      ? ['let release;', 'const clickedTwice = new Promise((resolve) => (release = resolve));']
      : []),
    'const writes = { sent: 0, ended: 0 };',
    ...block(
      "await page.route('**/*', async (route, request) =>",
      [
        'const isWrite =',
        ...indented([`${method} && ${path};`]),
        'if (!isWrite) return route.fallback();',
        answers[0] === fetching ? 'const copy = ++writes.sent;' : 'writes.sent++;',
        ...answers,
        'writes.ended++;',
      ],
      ');',
    ),
  ];
}

const ASSERTIONS: Partial<Record<Finding, (each: Case) => string[]>> = {
  'lost-input': ({ workflow: { steps }, trial }) => [
    comment('What was typed must still be there.'),
    ...fieldsBefore(steps, trial.step - 1)
      .filter((step) => step.do === 'fill' && step.secret === undefined && !step.moves)
      .map((step) => `await expect(${locatorCode(step)}).not.toHaveValue('');`),
  ],

  'endless-spinner'({
    trial: {
      told: { busy },
    },
    step,
  }) {
    const sign = typeof busy === 'object' ? `page.getByText(${stringLiteral(busy.words)})` : `page.locator('${BUSY}')`;
    return [
      comment('The page must stop looking busy.'),
      busy === 'disabled'
        ? `await expect(${locatorCode(step)}).toBeEnabled();`
        : `await expect(${sign}.filter({ visible: true })).toHaveCount(0);`,
    ];
  },

  duplicate({ trial, step, workflow: { steps } }) {
    const { seenAt, listed } = step.sample as Yardstick;
    const again =
      trial.pressedAgain && step.on
        ? [
            comment('A person tries again.'),
            awaited(
              `${locatorCode(step)}.${step.do === 'click' ? 'click' : 'press'}`,
              step.do === 'click' ? '' : "'Enter'",
            ),
            ended(2),
          ]
        : [];
    if (!seenAt || !listed)
      return [...again, comment('No list is known to count the records in.'), 'expect(writes.sent).toBe(1);'];
    return [
      ...again,
      comment('There must be one record.'),
      awaited('loadAfresh', 'page', addressCode(seenAt, originIn(String(steps[0]?.value)))),
      `await expect(${rowsWith(listed.map((text) => textCode(text)))}).toHaveCount(1);`,
    ];
  },
};

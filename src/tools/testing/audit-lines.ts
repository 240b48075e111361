// An audit in words.
import { type Advice, advise, flag } from '../../contracts/advice.ts';
import type { Interaction, Load, Violation, Vitals } from '../../contracts/audit.ts';
import { showPoint } from '../../contracts/rects.ts';
import type { Accessibility } from '../../driver/audit/accessibility.ts';
import type { Named } from '../../driver/audit/culprits.ts';
import { plain, plural, quote } from '../../text/text.ts';

/** Up to the first figure it is good, and beyond the second it is poor. */
const THRESHOLDS = {
  lcp: [2500, 4000],
  cls: [0.1, 0.25],
  inp: [200, 500],
  fcp: [1800, 3000],
  ttfb: [800, 1800],
} as const;

type Metric = keyof typeof THRESHOLDS;

function ratingOf(metric: Metric, value: number) {
  const [good, poor] = THRESHOLDS[metric];
  return value <= good ? 'good' : value <= poor ? 'needs improvement' : 'poor';
}

export function ratingsOf({ lcp, cls, inp, fcp, ttfb }: Vitals<Named>) {
  const values = { lcp: lcp?.ms, cls: cls.score, inp: inp && (inp.slowest?.ms ?? 0), fcp: fcp?.ms, ttfb: ttfb?.ms };
  const measured = Object.entries(values).filter((entry): entry is [Metric, number] => entry[1] !== undefined);
  return Object.fromEntries(measured.map(([metric, value]) => [metric, ratingOf(metric, value)]));
}

export const breaksWcag = ({ criteria }: Violation<Named>): boolean => criteria.length > 0;

const indented = (lines: string[]) => lines.map((line) => `  ${line}`);

const elementLine = ({ line, markup, role, frame }: Named) =>
  [line, markup !== role && `<${plain(markup)}>`, frame && `in the frame ${frame}`].filter(Boolean).join(' ');

export function accessibilityLines({ violations, undecided, leftOut }: Accessibility, maxShown: number): Advice[] {
  const faults = violations.filter(breaksWcag);
  const countOf = (some: Violation<Named>[]) => some.reduce((sum, { count }) => sum + count, 0);
  const others = countOf(violations) - countOf(faults);
  const found = faults.length > 0 ? `${plural(countOf(faults), 'fault')} against WCAG` : 'no faults against WCAG found';
  const counts = undecided.map(({ rule, count }) => `${rule} (${count})`);
  return [
    `accessibility: ${found}${others > 0 ? `, and ${others} against best practice` : ''}`,
    ...leftOut.map(({ line, why }) => `! ${line} was not audited: ${why}`),
    ...violations.flatMap((violation) => violationLines(violation, maxShown)),
    ...(counts.length > 0 ? [`for a person to judge: ${counts.join(', ')}`] : []),
    ...(violations.some(({ count }) => count > maxShown) && violations.length > 1
      ? [advise`${flag('rule')} lists more of one rule's elements.`]
      : []),
  ];
}

function violationLines(violation: Violation<Named>, maxShown: number): string[] {
  const { rule, impact, help, criteria, count } = violation;
  const elements = violation.elements.slice(0, maxShown);
  const standard = breaksWcag(violation) ? `WCAG ${criteria.join(', ')}` : 'best practice';
  return [
    `${rule} (${impact}, ${standard}): ${help}`,
    ...indented(
      elements.flatMap((element, at) => {
        const isNew = element.why && element.why !== elements[at - 1]?.why;
        return [elementLine(element), ...(isNew ? [`  ${plain(element.why)}`] : [])];
      }),
    ),
    ...(count > elements.length ? [`  … and ${count - elements.length} more`] : []),
  ];
}

const time = (ms: number) => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(2)} s`);

const loadLine = ({ url, from, to }: Load) =>
  from === undefined || to === undefined ? url : `${url}, loaded from ${time(from)} to ${time(to)}`;

export function vitalsLines({ url, lcp, cls, inp, fcp, ttfb }: Vitals<Named>): string[] {
  const rated = (metric: Metric, value: number, shown = time(value)) =>
    `${metric.toUpperCase()} ${shown}, ${ratingOf(metric, value)}`;
  const on = (element: Named | undefined) =>
    element ? elementLine(element) : 'an element that has gone or is in a shadow root';
  const slowest = inp?.slowest;
  return [
    `vitals, since the load of ${url}:`,
    lcp ? `${rated('lcp', lcp.ms)}: ${on(lcp.element)}` : 'LCP: no content has been painted',
    ...indented(lcp?.image ? [loadLine(lcp.image)] : []),
    rated('cls', cls.score, String(cls.score)),
    ...indented(
      cls.shifts.map(
        ({ score, at, by, element, after }) =>
          `${score} at ${time(at)}: ${on(element)} moved${by ? ` by ${showPoint(by)}` : ''}${after ? `, just after ${after.url} arrived` : ''}`,
      ),
    ),
    slowest
      ? `${rated('inp', slowest.ms)}: ${slowest.type} on ${on(slowest.element)}`
      : inp
        ? `${rated('inp', 0, 'under 104 ms')}, over ${plural(inp.interactions, 'interaction')}`
        : 'INP: nothing has been pressed or typed yet',
    ...indented(slowest ? interactionLines(slowest) : []),
    fcp ? rated('fcp', fcp.ms) : 'FCP: no content has been painted',
    ...indented(fcp?.blockers.map((load) => `held up by ${loadLine(load)}`) ?? []),
    ...(ttfb ? [`${rated('ttfb', ttfb.ms)}: ${phasesOf(ttfb)}`] : []),
  ];
}

function interactionLines({ ms, delayMs, handlersMs, script }: Interaction<Named>): string[] {
  const paintMs = Math.max(0, ms - delayMs - handlersMs);
  return [
    `waiting ${time(delayMs)}, handlers ${time(handlersMs)}, painting ${time(paintMs)}`,
    ...(script ? [`${quote(script.name, 80)}${script.url && ` in ${script.url}`} ran for ${time(script.ms)}`] : []),
  ];
}

function phasesOf({ redirectMs, connectMs, serverMs }: NonNullable<Vitals['ttfb']>): string {
  const phases = { redirects: redirectMs, connecting: connectMs };
  const before = Object.entries(phases).flatMap(([name, ms]) => (ms > 0 ? `${name} ${time(ms)}` : []));
  return [...before, `the server ${time(serverMs)}`].join(', ');
}

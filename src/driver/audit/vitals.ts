// A page's web vitals, with refs for their elements and with addresses as a reply shows them.
import source from 'page-script:add-ons/audit';
import type { AuditAddOn, Culprit, Vitals } from '../../contracts/audit.ts';
import { showUrl } from '../../values/urls.ts';
import { scopeOf } from '../reading/scope.ts';
import { withAddOn } from '../tab/add-ons.ts';
import type { Page } from '../tab/page.ts';
import { type Named, named } from './culprits.ts';

export async function readVitals(page: Page): Promise<Vitals<Named>> {
  const { frame } = await scopeOf(page, undefined);
  const { url, ttfb, fcp, lcp, cls, inp } = await (await withAddOn<AuditAddOn>(page, frame, source)).vitals();
  const withRef = (culprit: Culprit | undefined) => culprit && named(page, frame, culprit);
  const shown = <T extends { url: string }>(load: T) => ({ ...load, url: showUrl(load.url, url) });
  const slowest = inp?.slowest;
  return {
    url: showUrl(url),
    ttfb,
    fcp: fcp && { ...fcp, blockers: fcp.blockers.map(shown) },
    lcp: lcp && { ms: lcp.ms, element: withRef(lcp.element), image: lcp.image && shown(lcp.image) },
    cls: {
      score: cls.score,
      shifts: cls.shifts.map((shift) => ({
        ...shift,
        element: withRef(shift.element),
        after: shift.after && shown(shift.after),
      })),
    },
    inp: inp && {
      interactions: inp.interactions,
      slowest: slowest && {
        ...slowest,
        element: withRef(slowest.element),
        script: slowest.script && shown(slowest.script),
      },
    },
  };
}

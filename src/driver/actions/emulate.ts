// Changes the emulated device, window and network, and reads the result back.
import { inShell } from '../../contracts/advice.ts';
import type { Environment } from '../../contracts/engine.ts';
import type { Expectation } from '../expectations/kind.ts';
import type { Plan } from '../pipeline/plan.ts';
import { type Emulation, type EmulationSettings, environmentOf, OTHER_DEVICE } from '../tab/emulation.ts';

export function emulationPlan(emulation: Emulation, change: EmulationSettings, summary: string): Plan {
  return {
    resolve: async (actor) => ({
      summary,
      async send() {
        const { page } = actor;
        const isOtherDevice = await emulation.change(change, page, () => actor.passGate());
        if (isOtherDevice && !page.tabs.showsNothing) actor.notes.add(inShell(OTHER_DEVICE));
        if (Object.values(change).some(Boolean)) return { readBack: readBackOf(emulation), readsBackOnce: true };
        return {
          afterwards: async () => [{ kind: 'remark', text: `the page sees ${describe(await environmentOf(page))}` }],
        };
      },
    }),
  };
}

function readBackOf({ wanted: { device, size, colorScheme, offline, userAgent } }: Emulation): Expectation {
  const { width, height } = size ?? device ?? {};
  const wanted = { width, height, scale: device?.scale, touch: device && true, colorScheme, offline };
  const expected = describe(wanted);
  return {
    expected,
    async read(page) {
      const seen = await environmentOf(page);
      // A phone lays a page out as wide as the page asks, whatever its screen.
      const found = device ? { ...seen, ...seen.screen } : seen;
      const asked = Object.entries(found).filter(([key]) => wanted[key as keyof typeof wanted] !== undefined);
      const actual = describe(Object.fromEntries(asked));
      if (userAgent && seen.userAgent !== userAgent) return { holds: false, actual: `${actual}, another user agent` };
      const layout = width && seen.width !== width ? `; the page is laid out ${seen.width} px wide` : '';
      return { holds: actual === expected, actual: actual + layout };
    },
  };
}

function describe({ width, height, scale, touch, colorScheme, offline }: Partial<Environment>): string {
  const parts = [width && `${width}×${height}`, scale && `scale ${Number(scale.toFixed(3))}`, touch && 'touch'];
  return [...parts, colorScheme, offline && 'offline'].filter(Boolean).join(', ');
}

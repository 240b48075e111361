import type { AuditAddOn } from '../../contracts/audit.ts';
import { engine } from './add-on.ts';
import { axeRules, nodesWithin, runAxe } from './audit/axe.ts';
import { vitals } from './audit/vitals.ts';

Object.assign(engine, { axeRules, nodesWithin, runAxe, vitals } satisfies AuditAddOn);

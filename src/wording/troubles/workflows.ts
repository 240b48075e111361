import type { WorkflowCause } from '../../contracts/causes/workflows.ts';
import { inBoth } from '../language.ts';
import type { Explanations } from './explanation.ts';

export const WORKFLOW_TROUBLES = inBoth<Explanations<WorkflowCause>>({}, {});

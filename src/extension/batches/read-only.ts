// Read-only bars a batch from sending, unless its workflow only reads.
import { config } from '../../hosts/chrome/settings.ts';
import type { Workflow } from '../../workflows/workflow.ts';
import { useCell } from '../use-cell.ts';

export const isBarred = ({ onlyReads }: Workflow): boolean => config.get().readOnly && !onlyReads;

export function useIsBarred(workflow: Workflow | undefined): boolean {
  useCell(config);
  return workflow !== undefined && isBarred(workflow);
}

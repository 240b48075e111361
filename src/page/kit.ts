// The parts of the engine that keep state, for an add-on that works with live elements. A copy in the add-on's own
// bundle would know none of the engine's elements.
import { elementAt, focusedElement, labelsOf } from './tree.ts';
import { currentView, refreshViewLater } from './view.ts';
import { offeredRows, shellOf } from './widgets/shell.ts';
import { valueHolder } from './widgets/traits.ts';

export const kit = {
  elementAt,
  focusedElement,
  labelsOf,
  currentView,
  refreshViewLater,
  offeredRows,
  shellOf,
  valueHolder,
};

// The parameter `tab`, by which callers that share a server keep out of each other's pages. It is the door's, not a tool's.
import { usageError } from '../contracts/errors.ts';
import { ticketConfirm } from '../tools/confirm.ts';
import { specOf, type ToolSpec } from '../tools/for-models.ts';
import type { Tool } from '../tools/tool.ts';
import { WORKFLOW_BATCH } from './batches/declaration.ts';

const MAX_CHARS = 64;

const TAB = { type: 'string', description: 'name of your own tab' };

/** A ticket remembers its tab, and a batch opens its own pages. */
const WITHOUT = [ticketConfirm.id, WORKFLOW_BATCH.id];

function takesTab(tool: Tool): boolean {
  const { id, pack, permissions, jumpsQueue } = tool;
  const concernsTab = permissions.includes('browser') || (pack === 'workflows' && !permissions.includes('machine'));
  // A saved workflow or a plugin's tool may have a parameter of that name.
  return concernsTab && !jumpsQueue && !WITHOUT.includes(id) && !('tab' in specOf(tool).inputSchema.properties);
}

export function specWithTab(tool: Tool): ToolSpec {
  const spec = specOf(tool);
  if (takesTab(tool)) spec.inputSchema.properties.tab = TAB;
  return spec;
}

/** Separates what a model gave into the tool's input and the name of the tab. */
export function splitTab(tool: Tool, given: unknown): { input: unknown; tab?: string | undefined } {
  if (typeof given !== 'object' || given === null || !('tab' in given) || !takesTab(tool)) return { input: given };
  const { tab, ...input } = given;
  const name = typeof tab === 'number' ? String(tab) : (tab ?? '');
  if (typeof name === 'string' && name.length <= MAX_CHARS) return { input, tab: name || undefined };
  throw usageError('"tab" cannot name a tab', `Give a text of up to ${MAX_CHARS} characters, or a tab's id.`);
}

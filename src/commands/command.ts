import type { Command } from '../tools/tool.ts';

/** A command of the command line's own. It is no tool, so no model can call it. Its handler is in `cli/`. */
export type OwnCommand = Omit<Command, 'parameters'>;

export type CommandEntry = OwnCommand & ({ tool: string; parameters: Command['parameters'] } | { tool?: undefined });

export function usageOf({ name, operands }: Pick<CommandEntry, 'name' | 'operands'>): string {
  return [name, ...operands].join(' ');
}

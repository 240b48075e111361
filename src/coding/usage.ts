// What each coding tool has cost a model in this session.
import { tokensOf } from '../contracts/lines.ts';
import type { Result } from '../tools/tool.ts';

interface Tally {
  calls: number;
  errors: number;
  tokensIn: number;
  tokensOut: number;
  largestOut: number;
}

export class TokenUsage {
  readonly byTool = new Map<string, Tally>();

  add(tool: string, input: unknown, { exit, lines, body = '' }: Result): void {
    const old = this.byTool.get(tool) ?? { calls: 0, errors: 0, tokensIn: 0, tokensOut: 0, largestOut: 0 };
    const out = estimateTokens([...lines, body].join('\n'));
    this.byTool.set(tool, {
      calls: old.calls + 1,
      errors: old.errors + Number(exit !== 0),
      tokensIn: old.tokensIn + estimateTokens(JSON.stringify(input)),
      tokensOut: old.tokensOut + out,
      largestOut: Math.max(old.largestOut, out),
    });
  }
}

export const estimateTokens = (text: string) => Math.ceil(tokensOf(text));

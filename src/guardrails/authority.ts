// Who may do what. The entry point (CLI, MCP, library or panel) builds a call's `Authority`. It is separate from the
// tool's parameters, so a model cannot add to it.

/** Whose call it is: the user's, by a command or a program; a model's behind an MCP client; or our own agent's. */
export type Asker = 'user' | 'client' | 'agent';

export interface Authority {
  asker: Asker;
  /** `--yes`: approves in advance every step that needs only `approval`. */
  yes?: boolean | undefined;
  /** A person was asked about the call's ticket, or about the batch that the call is a row of. */
  human?: boolean | undefined;
  /** The person said no to that ticket. */
  declined?: boolean | undefined;
  /** The approval of that ticket is to be remembered. */
  always?: boolean | undefined;
  /** For a row of a batch: the origins that the batch's approval named. */
  approvedOn?: string[] | undefined;
}

/**
 * What a step must have before it goes on.
 * - `approval`: any kind, also one that was given in advance, for a batch, or remembered.
 * - `ticket`: the confirmation of its own ticket.
 * - `person`: the same, and not by a model.
 */
export type Need = 'nothing' | 'approval' | 'ticket' | 'person';

const NEEDS = {
  /** It pays, deletes, sends or publishes. */
  commit: { user: 'approval', client: 'approval', agent: 'approval' },
  /** It may send a write for the second time. */
  repeat: { user: 'ticket', client: 'ticket', agent: 'person' },
  /** It shows or changes what the user keeps, such as cookies, files and workflows. */
  private: { user: 'nothing', client: 'approval', agent: 'approval' },
  /** It is a script, or may carry one. An MCP client gates such a tool itself. */
  script: { user: 'nothing', client: 'nothing', agent: 'person' },
  /** It can get round the other guardrails. */
  bypass: { user: 'nothing', client: 'approval', agent: 'person' },
  /** It gives code the user's rights for good. */
  install: { user: 'approval', client: 'person', agent: 'person' },
} as const satisfies Record<string, Record<Asker, Need>>;

/** What is at stake in a step. */
export type Stake = keyof typeof NEEDS;

interface Rules {
  strict: boolean;
  humanOnly: boolean;
  isGuest?: boolean | undefined;
}

export function needOf(stake: Stake, { asker }: Authority, { strict, isGuest }: Rules): Need {
  const need = NEEDS[stake][asker];
  return need === 'nothing' && (isGuest || (stake === 'script' && strict)) ? 'approval' : need;
}

/** The approval that the call already carries for this origin, if any. */
export function approvalIn(
  { yes, human, approvedOn }: Authority,
  origin: string,
  { humanOnly }: Rules,
): 'in advance' | 'batch' | undefined {
  if (yes && !humanOnly) return 'in advance';
  return approvedOn?.includes(origin) && (human || !humanOnly) ? 'batch' : undefined;
}

export function mayConfirm({ asker, human }: Authority, need: Need, { humanOnly }: Rules): boolean {
  if (human) return true;
  return !humanOnly && (asker === 'user' || (asker === 'client' && need !== 'person'));
}

// A batch in memory: a site that counts what it is sent, a runner that meets given fates, and a disk that can fail.
import { runBatch } from '../../src/batches/batch.ts';
import { identify } from '../../src/batches/identity.ts';
import { Journal } from '../../src/batches/journal.ts';

/** What the runner says, and whether the site has stored the row. */
export const FATES = {
  verified: [{ status: 'verified' }, true],
  refused: [{ status: 'failed' }, false],
  storedWithError: [{ status: 'failed' }, true],
  lostAfter: [{ status: 'in-doubt', lost: true }, true],
  lostBefore: [{ status: 'in-doubt', lost: true }, false],
  ignored: [{ status: 'in-doubt' }, false],
  unsent: [{ status: 'unsent' }, false],
  signedOut: [{ status: 'unsent', pause: 'sign in' }, false],
};

export const rowOf = (name, more = {}) => ({ cells: [name, ...Object.values(more)], values: { name, ...more } });

export class World {
  disk = [];
  /** The values of every row that reached the site, and of those that it kept. */
  sent = [];
  stored = [];

  constructor({ key = false, lookup = true } = {}) {
    this.identity = { key: key ? 'name' : undefined, content: ['name'] };
    this.workflow = { parameters: { name: { type: 'text' } }, steps: [], lookup: lookup ? {} : undefined };
  }

  journal(append = async (entry) => void this.disk.push(entry)) {
    const journal = new Journal({ append });
    for (const entry of this.disk) journal.recall(entry);
    return journal;
  }

  known(rows) {
    const placed = rows.map((row, at) => ({ ...row, line: at + 2, key: this.identity.key && row.values.name }));
    return identify(placed, this.identity, this.journal());
  }

  async statuses(rows) {
    const journal = this.journal();
    return (await this.known(rows)).map(({ id }) => journal.stateOf(id).status);
  }

  /** At its `stopAt`th move the process dies, the disk fills up, or the user presses Ctrl+C. */
  async run(rows, { fateOf = () => 'verified', finds, stopAt, stopBy, onSend, ...options } = {}) {
    const [stopped, died] = [new AbortController(), new AbortController()];
    let moves = 0;
    let isFull = false;
    const move = async () => {
      if (++moves === stopAt) {
        if (stopBy === 'full disk') isFull = true;
        else (stopBy === 'Ctrl+C' ? stopped : died).abort();
      }
      if (died.signal.aborted) await new Promise(() => undefined);
    };
    const around = (effect) => async (given) => {
      await move();
      const result = died.signal.aborted ? undefined : effect(given);
      await move();
      return result;
    };
    const runner = {
      queued: false,
      send: around((job) => {
        const [attempt, stores] = FATES[fateOf(job.values)];
        onSend?.(job, attempt);
        if (attempt.status !== 'unsent') this.sent.push(job.values);
        if (stores) this.stored.push(job.values);
        return { evidence: [attempt.status], ...attempt };
      }),
      lookUp: around((values) => {
        const isThere = this.stored.some((each) => Object.keys(values).every((name) => each[name] === values[name]));
        return { found: finds ? finds(values, isThere) : isThere, evidence: ['looked'] };
      }),
    };
    const append = around((entry) => {
      if (isFull) throw new Error('the disk is full');
      this.disk.push(structuredClone(entry));
    });
    const death = new Promise((resolve) => died.signal.addEventListener('abort', () => resolve('died')));
    const running = runBatch({
      workflow: this.workflow,
      rows: await this.known(rows),
      journal: this.journal(append),
      runner,
      lanes: 1,
      reconcile: true,
      maxFailures: 10,
      signal: stopped.signal,
      onProgress: () => undefined,
      ...options,
    });
    return Promise.race([running, death]);
  }
}

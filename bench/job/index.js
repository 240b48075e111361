// What a whole proven job costs with each tool: its region of docs/benchmark.md.
import { installApps, JOBS } from '../apps/jobs.js';
import { quantile } from '../measure.js';
import { MCP_TOOLS } from '../peers/tools.js';
import { bullets, count, ratio, table } from '../report.js';
import { measureJobs, ROUNDS } from './rounds.js';

const NAMES = Object.keys(MCP_TOOLS);
const MEASURES = ['ms', 'calls', 'tokens'];

function rowOf(title, samples, measure) {
  const medians = NAMES.map((name) => samples[name].map((sample) => sample[measure])).map((values) =>
    values.length > 0 ? quantile(values, 0.5) : undefined,
  );
  const [ours, ...peers] = medians;
  const finished = peers.filter(Boolean);
  return [
    `${title}, ${measure}`,
    ...medians.map((median) => (median ? count(median) : 'failed')),
    ours && finished.length > 0 ? ratio(ours, Math.min(...finished)) : '',
  ];
}

export async function compareJobs() {
  installApps();
  const { byJob, failures } = await measureJobs(JOBS);
  return [
    '## A whole proven job',
    `With no fault, and signed in beforehand, each tool opens the form, finds and fills its required fields, saves, and establishes that the record is stored. The database confirms each job. The figures are medians of ${ROUNDS} rounds in turns, after one that is left out, and the tokens are those of the replies.`,
    table([
      ['', ...NAMES, 'Against the best peer'],
      ...byJob.flatMap(({ title, samples }) => MEASURES.map((measure) => rowOf(title, samples, measure))),
    ]),
    bullets([
      'Surefoot fills and saves in one call, which expects the record as `stored`.',
      'A peer fills all fields in one call if it can. In Django admin and Flask-Admin a save leads to a fresh list, and the peer looks for the record there. In the others it opens the list anew.',
      'A snapshot is taken only if the last reply lacks the controls. One that comes before the page is ready costs time, but no call and no tokens, since a model would not have been so quick.',
      "The time holds no model's thinking, which each call would add. A caller who knows the page could do with fewer calls and tokens, by selectors, by a search of the page, or by a script of its own.",
      ...new Set(failures),
    ]),
  ];
}

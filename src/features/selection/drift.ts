/** Tells whether later rows are clearly harder to predict from earlier ones than from rows of any time. */
import { positions } from '../../base/sorting.js';
import { partOf, type Examples } from '../../model/examples/examples.js';
import { inForce } from '../../model/in-force.js';
import { DEFAULTS } from '../../model/options.js';
import type { Task } from '../../model/vote/tasks.js';
import { contentOrder } from '../../model/examples/content-order.js';
import { testedRows, type Split } from './split.js';
import { TIME_FOLDS, timeFolds } from './time-folds.js';
import { Trial } from './trial.js';

const ROWS = { least: 60, most: 1500 };
const MAX_NUMBERS = 1 << 18;
const K = 15;

/** The errors by time must be greater by this many standard errors, and by this share of a constant answer's. */
const LEAD = 3;
const DROP = 0.02;

/** `times` is by row. Folds by time train on fewer rows, so they are compared with folds of the same sizes in a random order. */
export async function drifts(
  all: Examples,
  times: Float64Array,
  task: Task,
  signal?: AbortSignal,
): Promise<boolean> {
  const size = Math.min(all.size, ROWS.most, Math.floor(MAX_NUMBERS / all.dimensions));
  if (size < ROWS.least) return false;
  const rows = (await contentOrder(all, true, signal)).subarray(0, size);
  const examples = await partOf(all, rows, signal);
  const order = positions(size);
  const alone = { order, unitOf: order, units: size, turnOf: new Uint8Array(size) };
  const [split, random] = [Float64Array.from(rows, (row) => times[row]), order].map((own) => ({
    ...alone,
    ...timeFolds(order, own),
  }));
  const queries = testedRows(split, Infinity).filter((row) => random.foldOf[row] < TIME_FOLDS);
  const options = inForce({ ...DEFAULTS, task, scale: 'standard' }, { examples });
  const trial = new Trial({ examples, split, queries }, options);
  // The errors' sizes and not their squares, as a few holidays would drown a change in all other days.
  const sizesUnder = async (own: Split): Promise<Float64Array> =>
    (await trial.run('standard', [K], { signal }, { split: own }))[0].errors.map(Math.sqrt);
  const [byTime, atRandom] = [await sizesUnder(split), await sizesUnder(random)];
  const drop = trial.mean(byTime) - trial.mean(atRandom);
  return (
    trial.lead(atRandom, byTime) > LEAD &&
    drop > DROP * trial.mean(trial.loss.baseline.map(Math.sqrt))
  );
}

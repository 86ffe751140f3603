/** Rows that were added because the model got them wrong are no sample of new rows, so no stated number is measured on them. */
import { spread } from '../../base/sampling.js';
import { ADDED } from '../../model/examples/fields.js';
import { trainingSetOf } from '../../model/examples/training-set.js';
import type { InForce } from '../../model/options.js';
import type { Run } from '../../model/run.js';
import { TASKS } from '../../model/vote/tasks.js';
import { Searcher } from '../../search/searcher.js';
import { forEachHeldOut, searchHeldOut, type HeldOut } from './held-out.js';
import { TRIED_ROWS } from './sample.js';
import { splitOf } from './split.js';

/** The added rows are corrections if this many and this share of them are wrong, and by this many standard errors more than fitted rows. */
const WRONG = { rows: 5, share: 1 / 4, lead: 2.5 };

/** More added rows than this share of the fitted ones are data, however hard they are. */
const MAX_ADDED = 1 / 2;

/** The rows that were added among few, if they are far harder than the fitted ones. Otherwise they are data, and it is empty. */
export async function correctionsOf(given: Run): Promise<Set<number>> {
  const [{ examples }, { signal }] = [given.model, given.call];
  const { taught, label } = examples.fields;
  const { task, weights, scale } = given.options;
  if (!taught || weights !== 'auto' || TASKS[task].numeric) return new Set();
  const split = await splitOf(examples, task, signal);
  const fitted = split.order.filter((row) => taught[row] !== ADDED);
  // Of a class that was only ever added, nothing else could be scored.
  const classes = new Set(fitted.map((row) => label[row]));
  const added = split.order.filter((row) => taught[row] === ADDED && classes.has(label[row]));
  if (added.length < WRONG.rows || added.length > MAX_ADDED * fitted.length) return new Set();

  // Corrections may bear each other out. So they, and one fold of the fitted rows, are predicted from the other fitted rows alone.
  const first = fitted.reduce((least, row) => Math.min(least, split.foldOf[row]), Infinity);
  const foldOf = split.foldOf.map((fold, row) => Number(fold !== first && taught[row] !== ADDED));
  const [own, others] = [added, fitted.filter((row) => foldOf[row] === 0)].map((rows) =>
    spread(rows, Math.min(rows.length, TRIED_ROWS)),
  );
  const options: InForce = {
    ...given.options,
    // An embedding may have learned the rows of either kind by heart.
    scale: scale === 'embedding' ? 'standard' : scale,
    threshold: undefined,
    backend: 'auto',
  };
  const voters = TASKS[task].voters(await trainingSetOf(examples, signal), options);
  const wrong = [0, 0];
  const count = (part: HeldOut): Promise<void> =>
    searchHeldOut(part, options.k, (row, ...found) => {
      const predicted = voters.open(...found).predict(part.run.options.k);
      wrong[Number(taught[row] === ADDED)] += Number(predicted !== examples.labelAt(row));
    });
  const searcher = new Searcher();
  const run = { ...given, options, searcher, call: { signal }, onPlan: undefined };
  await forEachHeldOut(run, Uint32Array.of(...own, ...others), count, {
    split: { ...split, foldOf, ordered: true },
  }).finally(() => searcher.release());

  const pooled = (wrong[0] + wrong[1]) / (own.length + others.length);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / own.length + 1 / others.length));
  const areHard =
    wrong[1] >= Math.max(WRONG.rows, WRONG.share * own.length) &&
    wrong[1] / own.length - wrong[0] / others.length > WRONG.lead * error;
  return new Set(areHard ? added : []);
}

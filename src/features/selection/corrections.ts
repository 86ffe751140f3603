/** Rows that were added because the model got them wrong are no sample of new rows, so no stated number is measured on them. */
import { spread } from '../../base/sampling.js';
import { ADDED } from '../../model/examples/fields.js';
import { trainingSetOf } from '../../model/examples/training-set.js';
import type { Run } from '../../model/run.js';
import { TASKS } from '../../model/vote/tasks.js';
import { Searcher } from '../../search/searcher.js';
import { forEachHeldOut, searchHeldOut, type HeldOut } from './held-out.js';
import { TRIED_ROWS } from './sample.js';
import { splitOf, testedRows } from './split.js';

/** The added rows are corrections if this many and this share of them are wrong, and by this many standard errors more than the others. */
const WRONG = { rows: 5, share: 1 / 3, lead: 2.5 };

/** The rows that were added among few, if they are far harder than the others. Otherwise they are data, and it is empty. */
export async function correctionsOf(given: Run): Promise<Set<number>> {
  const { examples } = given.model;
  const { taught, label } = examples.fields;
  const { signal } = given.call;
  const options = { ...given.options, threshold: undefined, backend: 'auto' as const };
  if (!taught || options.weights !== 'auto' || TASKS[options.task].numeric) return new Set();
  const split = await splitOf(examples, options.task, signal);
  // Of a class that was only ever added, nothing else could be scored.
  const fitted = new Set(
    split.order.filter((row) => taught[row] !== ADDED).map((row) => label[row]),
  );
  const added = new Set(
    split.order.filter((row) => taught[row] === ADDED && fitted.has(label[row])),
  );
  const tested = testedRows(split, TRIED_ROWS);
  const [own, others] = [true, false].map((kind) => {
    const rows = tested.filter((row) => added.has(row) === kind);
    return spread(rows, Math.min(rows.length, TRIED_ROWS));
  });
  if (own.length < WRONG.rows) return new Set();

  const voters = TASKS[options.task].voters(await trainingSetOf(examples, signal), options);
  const wrong = [0, 0];
  const count = (part: HeldOut): Promise<void> =>
    searchHeldOut(part, options.k, (row, ...found) => {
      const predicted = voters.open(...found).predict(part.run.options.k);
      wrong[Number(added.has(row))] += Number(predicted !== examples.labelAt(row));
    });
  const searcher = new Searcher();
  const run = {
    ...given,
    options,
    searcher,
    call: { signal },
    passing: undefined,
    onPlan: undefined,
  };
  await forEachHeldOut(run, Uint32Array.of(...own, ...others), count).finally(() =>
    searcher.release(),
  );

  const pooled = (wrong[0] + wrong[1]) / (own.length + others.length);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / own.length + 1 / others.length));
  const areHard =
    wrong[1] >= Math.max(WRONG.rows, WRONG.share * own.length) &&
    wrong[1] / own.length - wrong[0] / others.length > WRONG.lead * error;
  return areHard ? added : new Set();
}

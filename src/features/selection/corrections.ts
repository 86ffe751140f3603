/** Rows that were added because the model got them wrong are no sample of new rows, so no stated number is measured on them. */
import { spread } from '../../base/sampling.js';
import type { Lineage } from '../../model/examples/examples.js';
import { ADDED } from '../../model/examples/fields.js';
import { keyOf } from '../../model/in-force.js';
import type { Run } from '../../model/run.js';
import { TASKS } from '../../model/vote/tasks.js';
import { TRIED_ROWS } from './sample.js';
import { splitOf, type Split } from './split.js';
import { Trial } from './trial.js';

/** The added rows are corrections if this many and this share of them are wrong, and by this many standard errors more than fitted rows. */
const WRONG = { rows: 5, share: 1 / 4, lead: 2.5 };

/** More added rows than this share of the fitted ones are data, however hard they are. */
const MAX_ADDED = 1 / 2;

/** Corrections may bear each other out. So they, and one fold of the fitted rows, are predicted from the other fitted rows alone. */
async function areHard(
  run: Run,
  whole: Split,
  added: Uint32Array,
  fitted: Uint32Array,
): Promise<boolean> {
  const [{ model, options }, { signal }] = [run, run.call];
  const first = fitted.reduce((least, row) => Math.min(least, whole.foldOf[row]), Infinity);
  const foldOf = new Uint32Array(whole.foldOf.length);
  for (const row of fitted) foldOf[row] = Number(whole.foldOf[row] !== first);
  const [own, others] = [added, fitted.filter((row) => foldOf[row] === 0)].map((rows) =>
    spread(rows, Math.min(rows.length, TRIED_ROWS)),
  );
  const split = { ...whole, foldOf, ordered: true as const };
  const trial = new Trial({ ...model, split, queries: Uint32Array.of(...own, ...others) }, options);
  // An embedding may have learned the rows of either kind by heart.
  const scale = options.scale === 'embedding' ? 'standard' : options.scale;
  const [{ errors }] = await trial.run(scale, [options.k], { signal }, { split });
  const [wrong, usual] = [own, others].map((rows) => rows.filter((row) => errors[row]).length);
  const pooled = (wrong + usual) / (own.length + others.length);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / own.length + 1 / others.length));
  return (
    wrong >= Math.max(WRONG.rows, WRONG.share * own.length) &&
    wrong / own.length - usual / others.length > WRONG.lead * error
  );
}

/** The latest finding, by lineage, which a copy of the examples shares. */
const kept = new WeakMap<Lineage, { key: string; selection?: object; hard: boolean }>();

/** The rows that were added among few, if they are far harder than the fitted ones. Otherwise they are data, and it is empty. */
export async function correctionsOf(run: Run): Promise<Set<number>> {
  const [{ examples, selection }, { options }] = [run.model, run];
  const { taught, label } = examples.fields;
  if (!taught || options.weights !== 'auto' || TASKS[options.task].numeric) return new Set();
  const split = await splitOf(examples, options.task, run.call.signal);
  const fitted = split.order.filter((row) => taught[row] !== ADDED);
  // Of a class that was only ever added, nothing else could be scored.
  const classes = new Set(fitted.map((row) => label[row]));
  const added = split.order.filter((row) => taught[row] === ADDED && classes.has(label[row]));
  if (added.length < WRONG.rows || added.length > MAX_ADDED * fitted.length) return new Set();
  const key = keyOf(options);
  let known = kept.get(examples.lineage);
  if (known?.key !== key || known.selection !== selection) {
    known = { key, selection, hard: await areHard(run, split, added, fitted) };
    kept.set(examples.lineage, known);
  }
  return new Set(known.hard ? added : []);
}

/** Tells whether a table's rows follow a date, in a way that flatters a score from shuffled folds. */
import { spread } from '../../base/sampling.js';
import { contentOrder } from '../../model/examples/content-order.js';
import { partOf } from '../../model/examples/examples.js';
import { isLearned } from '../../model/in-force.js';
import type { Run } from '../../model/run.js';
import { Searcher } from '../../search/searcher.js';
import { fixedOptions } from '../selection/held-out.js';
import { Trial } from '../selection/trial.js';
import { dateColumns } from '../table/example-cells.js';
import { crossValidate } from './cross-validation.js';
import { splitter } from './folds.js';
import { timesOf } from './time.js';

const ROWS = { least: 60, most: 2000 };
const MAX_NUMBERS = 1 << 18;
/** Rows follow a date if this share of their steps go one way, as in several series end to end. */
const IN_ORDER = 0.9;

/** The errors by time must be greater by this many standard errors, and by this much of the score. */
const LEAD = 3;
const DROP = 0.02;

export interface Drift {
  column: string;
  /** Per example. One that has no date counts as the latest. */
  times: Float64Array;
}

function areInOrder(times: Float64Array): boolean {
  const signs = times.subarray(1).map((time, i) => Math.sign(time - times[i]) || 0);
  const [up, down] = [1, -1].map((way) => signs.filter((sign) => sign === way).length);
  return up + down >= 5 && Math.max(up, down) >= IN_ORDER * (up + down);
}

/** Folds by time train on fewer rows, so they are compared with folds of the same sizes in a random order. */
async function lowersScore(run: Run, rows: Uint32Array, times: Float64Array): Promise<boolean> {
  const { examples } = run.model;
  const { signal } = run.call;
  const size = Math.min(rows.length, ROWS.most, Math.floor(MAX_NUMBERS / examples.dimensions));
  const taken = spread(
    rows.map((_, i) => i),
    size,
  );
  const sampled = taken.map((i) => rows[i]);
  const sample = await partOf(examples, sampled, signal);
  const fixed = fixedOptions(run);
  const options = {
    ...fixed,
    scale: isLearned(fixed.scale) ? ('standard' as const) : fixed.scale,
    backend: 'auto' as const,
  };
  const own = {
    model: { examples: sample, task: options.task },
    options,
    requested: options,
    searcher: new Searcher(),
    call: { signal },
  };
  const trial = new Trial(sample, options, size);
  const shuffled = new Float64Array(size);
  (await contentOrder(sample, signal)).rows.forEach((row, place) => (shuffled[row] = place));
  const errors: Float64Array[] = [];
  for (const time of [Float64Array.from(taken, (i) => times[i]), shuffled]) {
    const split = await (await splitter(own, { time }))(options);
    if (size < ROWS.least || options.k > size - split.heldOut) return false;
    const found = new Float64Array(size).fill(NaN);
    await crossValidate(
      own,
      [
        {
          requested: options,
          split,
          hear: (row, predicted) => (found[row] = trial.loss.error(row, predicted)),
        },
      ],
      { background: true },
    );
    errors.push(found);
  }
  const [byTime, atRandom] = errors.map((found) =>
    found.map((error, row) => (Number.isNaN(errors[0][row] + errors[1][row]) ? 0 : error)),
  );
  return trial.lead(atRandom, byTime) > LEAD && trial.score(atRandom) - trial.score(byTime) > DROP;
}

export async function driftOf(run: Run): Promise<Drift | undefined> {
  const { model, call } = run;
  if (!model.examples.schema || model.examples.size < ROWS.least) return undefined;
  const rows = await model.examples.cells.rows(call.signal);
  for (const column of dateColumns(model, rows)) {
    const read = await timesOf(model, column, rows, call.signal).catch(() =>
      call.signal?.throwIfAborted(),
    );
    if (!read || !areInOrder(read)) continue;
    const latest = read.reduce((most, time) => (time > most ? time : most), -Infinity);
    const times = read.map((time) => (Number.isNaN(time) ? latest + 1 : time));
    return (await lowersScore(run, rows, times)) ? { column, times } : undefined;
  }
  return undefined;
}

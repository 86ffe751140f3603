/** Predicts a sample's held-out rows, for every k in one pass. */
import { subProgress, type CallOptions } from '../../base/call.js';
import { copyFinder } from '../../model/examples/copies.js';
import { trainingSetOf } from '../../model/examples/training-set.js';
import type { ModelSelection } from '../../model/in-force.js';
import type { InForce } from '../../model/options.js';
import type { Scale } from '../../model/scaling/scalers.js';
import { searchSpaceOf } from '../../model/scaling/search-space.js';
import { TASKS } from '../../model/vote/tasks.js';
import type { Found } from '../../model/vote/voters.js';
import { Searcher } from '../../search/searcher.js';
import { heldOutOf, partsOf, searchHeldOut, type Part } from './held-out.js';
import type { Learner } from './learner.js';
import { Comparison, lossOf } from './loss.js';
import type { Sample } from './sample.js';
import { scanSample } from './scan-sample.js';

/** How one k did. The arrays are by row, and only those of the queries count. */
export interface Outcome {
  k: number;
  errors: Float64Array;
  /** The error with the task's tie-break. */
  losses: Float64Array;
}

export class Trial extends Comparison {
  readonly sample: Sample;
  readonly options: InForce;

  constructor(sample: Sample, options: InForce) {
    super(lossOf(sample.examples, options), sample.queries, sample.split.unitOf);
    this.sample = sample;
    this.options = options;
  }

  /** The values of k must ascend. With `wholeFolds`, no row votes on another of its fold. */
  async run(
    scale: Scale,
    learner: Learner | undefined,
    ks: number[],
    wholeFolds: boolean,
    call: CallOptions,
  ): Promise<Outcome[]> {
    const { examples, split, queries, triedFolds } = this.sample;
    const { size } = examples;
    const outcomes = ks.map((k) => ({
      k,
      errors: new Float64Array(size),
      losses: new Float64Array(size),
    }));
    const folds = learner ? triedFolds : [0];
    for (const [i, fold] of folds.entries()) {
      const step = subProgress(call, i / folds.length, (i + 1) / folds.length);
      const rows = queries.filter((row) => !learner || split.foldOf[row] === fold);
      const parts = await partsOf(examples, split, rows, wholeFolds, call.signal);
      const selection = parts[0] && (await learner?.without(fold, subProgress(step, 0, 0.8)));
      const rest = subProgress(step, learner ? 0.8 : 0, 1);
      if (parts[0]) await this.#score(scale, selection as ModelSelection, parts, outcomes, rest);
    }
    return outcomes;
  }

  async #score(
    scale: Scale,
    selection: ModelSelection | undefined,
    parts: Part[],
    outcomes: Outcome[],
    call: CallOptions,
  ): Promise<void> {
    const { loss } = this;
    const { examples } = this.sample;
    const model = { examples, selection };
    const options = { ...this.options, scale, backend: 'auto' as const };
    const { corpus, space, projection } = await searchSpaceOf(model, options, call.signal);
    const voters = TASKS[options.task].voters(await trainingSetOf(examples, call.signal), options);
    const width = outcomes.at(-1)!.k;
    function note(row: number, available: number, found: Found): void {
      voters.open(...found);
      for (const { k, errors, losses } of outcomes) {
        errors[row] = loss.error(row, voters.predict(Math.min(k, available)));
        losses[row] = errors[row] + (loss.tieBreak?.(row, voters) ?? 0);
      }
    }
    if (!projection) {
      const { data, dimensions, count } = corpus;
      const all = { data, dimensions, count };
      const finders = new Map<Part, Awaited<ReturnType<typeof copyFinder>>>();
      for (const part of options.weights === 'auto' ? parts : []) {
        finders.set(part, await copyFinder(examples, all, part.passing?.mask, call.signal));
      }
      const request = { space, k: width, countTies: options.ties === 'include' };
      return scanSample(corpus, parts, request, call, (batch, own, part) => {
        const copies = finders.get(part)?.(own.row, own.row);
        note(own.row, part.available, [batch, 0, part.passing ? undefined : own, copies]);
      });
    }
    // A projection's points are wide or well parted, so an index repays itself.
    const searcher = Searcher.onThisThread();
    try {
      for (const [i, part] of parts.entries()) {
        const step = subProgress(call, i / parts.length, (i + 1) / parts.length);
        const run = { model, options, requested: options, searcher, call: step };
        await searchHeldOut(await heldOutOf(run, part), width, (query, ...found) =>
          note(part.rows[query], part.available, found),
        );
      }
    } finally {
      searcher.release();
    }
  }
}

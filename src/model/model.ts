import { knnError } from '../errors/error.js';
import { encodedWidth, oneHotColumns, type FeatureEncoder } from '../preprocess/feature-encoder.js';
import { checkScaled, scalingFor, Statistics } from '../preprocess/statistics.js';
import type { Matrix } from '../search/data/matrix.js';
import { spaceFor, type Scaling } from '../search/metrics/space.js';
import type { Plan } from '../search/planner/plan.js';
import type { Search, Searcher } from '../search/searcher.js';
import type { CallOptions } from '../tasks/call.js';
import type { Examples } from './examples.js';
import type { Scale, Settings } from './options.js';

/** Examples, and what turns a table's columns and a row's values into their coordinates. */
export class Model {
  readonly examples: Examples;
  readonly encoder?: FeatureEncoder;
  readonly statistics: Statistics;

  constructor(examples: Examples, encoder?: FeatureEncoder) {
    this.examples = examples;
    this.encoder = encoder;
    this.statistics = new Statistics(examples);
  }

  /** 0 while a row of any length may be added. */
  get dimensions(): number {
    return this.encoder ? encodedWidth(this.encoder) : this.examples.corpus.dimensions;
  }

  /** A model of other examples with the same columns. */
  with(examples: Examples): Model {
    return examples === this.examples ? this : new Model(examples, this.encoder);
  }

  /** Throws unless there are k examples, besides the `heldOut` that an evaluation sets aside. */
  require(k: number, heldOut = 0): void {
    const { size } = this.examples;
    if (size === 0) throw knnError('noExamples');
    if (k <= size - heldOut) return;
    throw knnError('kTooLarge', { k, available: size - heldOut, heldOut });
  }

  async scaling(scale: Scale, signal?: AbortSignal): Promise<Scaling | undefined> {
    if (scale === 'none') return undefined;
    return scalingFor(
      scale,
      await this.statistics.summaries(signal),
      this.encoder ? oneHotColumns(this.encoder) : [],
    );
  }

  async search(
    searcher: Searcher,
    queries: Matrix,
    settings: Settings,
    receive: Search['receive'],
    call: CallOptions,
  ): Promise<Plan> {
    const { k, metric, p, scale, ties, backend, gpu } = settings;
    const scaling = await this.scaling(scale, call.signal);
    if (scaling) await checkScaled(queries, scaling, call.signal);
    const space = spaceFor(metric, p, this.dimensions, scaling);
    return searcher.search(
      {
        corpus: this.examples.corpus,
        queries,
        space,
        k,
        countTies: ties === 'include',
        backend,
        gpu,
        receive,
      },
      call,
    );
  }
}

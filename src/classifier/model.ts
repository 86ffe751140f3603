import { counted } from '../formats/quote.js';
import { encodedWidth, oneHotColumns, type Encoding } from '../formats/tables/encoding.js';
import type { Matrix } from '../search/matrix.js';
import type { Plan } from '../search/plan.js';
import type { Search, Searcher } from '../search/searcher.js';
import { spaceFor, type Scaling } from '../search/space.js';
import type { CallOptions } from '../tasks/pace.js';
import type { Examples } from './examples.js';
import type { Scale, Settings } from './options.js';
import { checkScaled, scalingFor, Statistics } from './statistics.js';

/** Examples, and what turns a table's columns and a row's values into their coordinates. */
export class Model {
  readonly examples: Examples;
  readonly encoding?: Encoding;
  readonly statistics: Statistics;

  constructor(examples: Examples, encoding?: Encoding) {
    this.examples = examples;
    this.encoding = encoding;
    this.statistics = new Statistics(examples);
  }

  /** 0 while a row of any length may be added. */
  get dimensions(): number {
    return this.encoding ? encodedWidth(this.encoding) : this.examples.corpus.dimensions;
  }

  /** A model of other examples with the same columns. */
  with(examples: Examples): Model {
    return examples === this.examples ? this : new Model(examples, this.encoding);
  }

  /** Throws unless there are k examples, besides the `heldOut` that an evaluation sets aside. */
  require(k: number, heldOut = 0): void {
    const { size } = this.examples;
    if (size === 0) throw new Error('There are no examples; fit, add or load some first.');
    if (k <= size - heldOut) return;
    const available =
      heldOut > 0
        ? `${counted(size - heldOut, 'example')} left to train on`
        : counted(size, 'example');
    throw new RangeError(`The option k is ${k}; expected at most the ${available}.`);
  }

  async scaling(scale: Scale, signal?: AbortSignal): Promise<Scaling | undefined> {
    if (scale === 'none') return undefined;
    return scalingFor(
      scale,
      await this.statistics.summaries(signal),
      this.encoding ? oneHotColumns(this.encoding) : [],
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

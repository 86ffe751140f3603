import type { Corpus } from '../data/corpus.js';
import type { IndexDelta } from '../index/index-delta.js';
import { distanceIn, type Distance } from '../metrics/distance.js';
import { roundingSlack, type Distortion } from '../metrics/distortion.js';
import { transformRow, transformQueries, type Space } from '../metrics/space.js';
import {
  TIE_TOLERANCE,
  type QueryBatch,
  type Candidates,
  type NeighborBatch,
  type SearchRequest,
} from '../types.js';
import { BatchWriter } from './batch-writer.js';
import { CandidateList, type Ranker } from './candidate-list.js';
import { NeighborHeap } from './neighbor-heap.js';
import { summarizerFor, type TieSummarizer } from './tie-summary.js';

/** Below this distance, squares underflow even in float64, so a filter's bounds mean nothing. */
const UNDERFLOW = 1e-150;

/** One batch in progress: takes what a filter offers and ranks it exactly. */
export class Reranker implements QueryBatch, Ranker {
  readonly count: number;
  readonly k: number;
  readonly points: Float64Array;
  readonly signal: AbortSignal;
  readonly hidden?: Uint8Array;
  readonly #corpus: Corpus;
  readonly #delta: IndexDelta;
  readonly #space: Space;
  readonly #summarizer?: TieSummarizer;
  readonly #bounds?: Float64Array;
  readonly #distance: Distance;
  /** The queries in the space that is searched, whereas `points` are in the filter's. */
  readonly #exactPoints: Float64Array;
  /** Per query, what rounding can add to a distance or take from it. */
  readonly #slack: Float64Array;
  readonly #transformed: Float64Array;
  readonly #high: number;
  /** Turns a true distance into a limit: covers ties, float64 rounding and the distortion. */
  readonly #widen: number;
  readonly #open: CandidateList[];
  readonly #spare: CandidateList[] = [];
  readonly #out: BatchWriter;
  /** Rows ranked since a query was last closed. */
  #ranked = 0;

  constructor(
    corpus: Corpus,
    delta: IndexDelta,
    request: SearchRequest,
    distortion: Distortion,
    room: Float64Array,
    signal: AbortSignal,
  ) {
    const { queries, space, k } = request;
    this.count = queries.count;
    this.k = k;
    this.signal = signal;
    this.hidden = corpus.removed.length > 0 ? delta.hidden : undefined;
    this.#corpus = corpus;
    this.#delta = delta;
    this.#space = space;
    this.#summarizer = request.tieSummary && summarizerFor(request.tieSummary, corpus);
    this.#bounds = request.bounds;
    this.#distance = distanceIn(space);
    this.#exactPoints = transformQueries(space, queries, room);
    this.points = distortion.querySpace
      ? transformQueries(distortion.querySpace, queries)
      : this.#exactPoints;
    this.#slack = new Float64Array(this.count).fill(2 * UNDERFLOW);
    for (let q = 0; distortion.querySpace && q < this.count; q++) {
      const [start, end] = [q * space.width, (q + 1) * space.width];
      this.#slack[q] += roundingSlack(
        this.points.subarray(start, end),
        this.#exactPoints.subarray(start, end),
      );
    }
    this.#transformed = new Float64Array(space.width);
    this.#high = distortion.high;
    this.#widen = (1 + 2 * TIE_TOLERANCE + space.width * 2 ** -48) / distortion.low;
    this.#open = new Array<CandidateList>(this.count);
    this.#out = new BatchWriter(this.count, k, request.tieRoom);
  }

  open(query: number): Candidates {
    const list =
      this.#spare.pop() ??
      new CandidateList(this.k, this, new NeighborHeap(this.#out, this.#summarizer));
    list.start(query, this.limitAfterRadius(query, this.#bounds?.[query] ?? Infinity));
    return (this.#open[query] = list);
  }

  close(query: number): number {
    const { tieLength } = this.#out;
    const list = this.#open[query];
    list.settle();
    for (const row of this.#delta.recent) this.rank(query, row, list.heap);
    list.heap.drain(query);
    this.#spare.push(list);
    const ranked = this.#ranked;
    this.#ranked = 0;
    return this.k + ranked * this.#space.width + this.#out.tieLength - tieLength;
  }

  finish(): NeighborBatch {
    return this.#out.finish();
  }

  limitAfterBound(query: number, upper: number): number {
    return (upper * this.#high + 2 * this.#slack[query]) * this.#widen;
  }

  limitAfterRadius(query: number, radius: number): number {
    return (
      ((this.#space.cosine ? Math.sqrt(2 * radius) : radius) + this.#slack[query]) * this.#widen
    );
  }

  touch(row: number): void {
    this.#transformed[0] = this.#corpus.data[row * this.#corpus.dimensions];
  }

  rank(query: number, row: number, heap: NeighborHeap): void {
    this.#ranked++;
    transformRow(this.#space, this.#corpus, row, this.#transformed, 0);
    const distance = this.#distance(
      this.#exactPoints,
      query * this.#transformed.length,
      this.#transformed,
    );
    if (distance > heap.radius) return;
    const duplicates = this.#delta.duplicates?.sets.get(row);
    if (duplicates) duplicates.addTo(heap, distance, this.k, this.#summarizer);
    else heap.add(row, distance);
  }
}

/** The refine step of multi-step k-NN search: exact float64 distances for the candidates that are left. */
import { copyValues } from '../../base/matrix.js';
import { TIE_TOLERANCE } from '../../base/tolerance.js';
import type { Corpus } from '../corpus.js';
import { roundingSlack, type Distortion } from '../index/distortion.js';
import type { IndexDelta } from '../index/index-delta.js';
import { distanceIn, euclidean, fourEuclidean, type Distance } from '../metrics/distance.js';
import type { Geometry } from '../metrics/metrics.js';
import { geometryOf, transformQueries, type Space } from '../metrics/space.js';
import {
  ASSUMED_RADIUS_RESULTS,
  type Candidates,
  type QueryBatch,
  type ResultBatch,
  type SearchRequest,
  type ShortlistBatch,
  type Shortlists,
} from '../types.js';
import { CandidateList, type Ranker } from './candidate-list.js';
import type { PointCache } from './point-cache.js';
import { outputFor, type BatchOutput, type ResultSet } from './result-set.js';
import { certainWinner, tieCounterFor, type TieCounter } from './tie-counter.js';

/** Below this distance, squares underflow even in float64, so an index's bounds mean nothing. */
const UNDERFLOW = 1e-150;

/** A shortlist has at most this many rows beyond k. */
const SHORTLIST_SPARE = 16;

const four = new Float64Array(4);

/** Buffers that a shard reuses from batch to batch. New ones each time would pile up faster than they are collected. */
export interface Scratch {
  /** What the lists were made for. */
  k?: number;
  points: Float64Array;
  /** For the query whose rows are being ranked. */
  query: Float64Array;
  rows: PointCache;
  lists: CandidateList[];
}

/** One batch in progress: takes what an index offers and ranks it exactly. */
export class Reranker implements QueryBatch, ShortlistBatch, Ranker {
  readonly count: number;
  readonly k: number;
  readonly nearest: number;
  readonly gain: number;
  readonly points: Float64Array;
  readonly signal?: AbortSignal;
  readonly maxTerms?: number;
  readonly hidden?: Uint8Array;
  readonly #corpus: Corpus;
  readonly #delta: IndexDelta;
  /** Whether each row is in the index, and stands for itself alone. */
  readonly #indexesAll: boolean;
  readonly #space: Space;
  /** Unset in a radius search. */
  readonly #k?: number;
  readonly #bounds?: Float64Array;
  readonly #tieCounter?: TieCounter;
  readonly #request: SearchRequest;
  readonly #geometry?: Geometry;
  readonly #distance: Distance;
  /** The queries in the space that is searched, whereas `points` are in the index's. */
  readonly #exactPoints: Float64Array;
  /** Per query, what rounding can add to a distance or take from it. */
  readonly #slack: Float64Array;
  readonly #rows: PointCache;
  /** The exact point of the query whose number is `#current`. */
  readonly #query: Float64Array;
  #current = -1;
  /** Where `touch` puts what it reads, so that the read is not optimised away. */
  touched = 0.5;

  /** Turns a true distance into a limit: covers ties, float64 rounding and the distortion. */
  readonly #widen: number;
  readonly #open: CandidateList[];
  readonly #spare: CandidateList[];
  /** By query, once any of its rows has been ranked. */
  readonly #results: (ResultSet | undefined)[];
  readonly #spareResults: ResultSet[] = [];
  readonly #shortlists?: Shortlists;
  #listed = 0;
  readonly #winners?: Int32Array;
  readonly #counter: TieCounter;
  readonly #out: BatchOutput;
  /** Rows ranked since a query was last closed. */
  #ranked = 0;

  constructor(
    corpus: Corpus,
    delta: IndexDelta,
    request: SearchRequest,
    distortion: Distortion,
    scratch: Scratch,
    signal?: AbortSignal,
  ) {
    const { queries, space } = request;
    const nearest = request.kind === 'nearest' ? request : undefined;
    const k = (this.#k = nearest?.k);
    this.#bounds = nearest?.bounds;
    this.count = queries.count;
    this.k = k ?? ASSUMED_RADIUS_RESULTS;
    this.nearest = k ?? 0;
    this.signal = signal;
    this.maxTerms = request.maxTerms;
    this.hidden = request.mask
      ? delta.hiddenBy(request.mask)
      : corpus.removed.length > 0
        ? delta.hidden
        : undefined;
    this.#corpus = corpus;
    this.#delta = delta;
    this.#indexesAll = delta.recent.length === 0 && !delta.duplicates;
    this.#space = space;
    this.#tieCounter = nearest?.countTies ? tieCounterFor(corpus) : undefined;
    this.#request = request;
    this.#geometry = geometryOf(space);
    this.#distance = distanceIn(space);
    const length = this.count * space.width;
    if (scratch.points.length < length) scratch.points = new Float64Array(length);
    if (scratch.query.length !== space.width) scratch.query = new Float64Array(space.width);
    if (scratch.k !== k) Object.assign(scratch, { k, lists: [] });
    this.#spare = scratch.lists;
    this.#exactPoints = transformQueries(space, queries, scratch.points);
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
    this.#query = scratch.query;
    (this.#rows = scratch.rows).open(space, this.count * this.k);

    this.#widen = (1 + 2 * TIE_TOLERANCE + space.width * 2 ** -48) / distortion.low;
    this.gain = distortion.high * this.#widen;
    this.#open = new Array<CandidateList>(this.count);
    this.#results = new Array<ResultSet>(this.count);
    this.#out = outputFor(request, corpus);
    this.#counter = tieCounterFor(corpus);
    if (nearest?.winners && !nearest.partial) this.#winners = new Int32Array(this.count).fill(-1);
    if (!nearest?.winners || !nearest.partial) return;
    this.#shortlists = {
      entries: new Float64Array(3 * this.count * (this.k + SHORTLIST_SPARE)),
      ranges: new Uint32Array(2 * this.count),
      radii: new Float64Array(this.count).fill(Infinity),
    };
  }

  firstLimit(query: number): number {
    const { radius = Infinity } = this.#request;
    return this.limitAfterRadius(query, Math.min(radius, this.#bounds?.[query] ?? Infinity));
  }

  allowance(query: number): number {
    return 2 * this.#slack[query] * this.#widen;
  }

  open(query: number): Candidates {
    const list = this.#spare.pop() ?? new CandidateList(this.#k);
    list.start(this, query, this.firstLimit(query));
    return (this.#open[query] = list);
  }

  close(query: number): number {
    const list = this.#open[query];
    this.#spare.push(list);
    const unranked = !this.#results[query] && this.#indexesAll;
    if (
      unranked &&
      (this.#decideWinner(query, list.rows, list.size) || this.#shortlist(query, list))
    ) {
      return this.k;
    }
    const results = this.resultsOf(query);
    list.rankWaiting();
    this.#spareResults.push(results);
    return this.#conclude(query, results);
  }

  settle(query: number, rows: Uint32Array, count: number): number {
    if (this.#indexesAll && this.#decideWinner(query, rows, count)) return count;
    const results = (this.#spareResults[0] ??= this.#out.newResultSet());
    // In a loop of their own, the rows' cache misses overlap.
    for (let i = 0; i < count; i++) this.touch(rows[i]);
    let i = 0;
    for (; i + 4 <= count && this.#distance === euclidean; i += 4) {
      for (let j = 0; j < 4; j++) four[j] = this.#rows.find(rows[i + j], j);
      fourEuclidean(this.#rows.points, four, this.#pointOf(query));
      for (let j = 0; j < 4; j++) this.#add(rows[i + j], four[j], results);
    }
    for (; i < count; i++) this.rank(query, rows[i], results);
    return this.#conclude(query, results);
  }

  /** `time` is what the search took. */
  finish(time: number): ResultBatch {
    const batch = this.#out.finish();
    batch.time = time;
    if (batch.kind === 'nearest') {
      batch.winners = this.#winners;
      batch.shortlists = this.#shortlists;
    }
    return batch;
  }

  resultsOf(query: number): ResultSet {
    return (this.#results[query] ??= this.#spareResults.pop() ?? this.#out.newResultSet());
  }

  limitAfterBound(query: number, upper: number): number {
    return this.gain * upper + this.allowance(query);
  }

  limitAfterRadius(query: number, radius: number): number {
    return (
      ((this.#geometry?.toNorm(radius, this.#space.width - 1) ?? radius) + this.#slack[query]) *
      this.#widen
    );
  }

  touch(row: number): void {
    this.touched = this.#corpus.data[row * this.#corpus.dimensions];
  }

  rank(query: number, row: number, results: ResultSet): void {
    const point = this.#pointOf(query);
    this.#add(row, this.#distance(this.#rows.points, this.#rows.find(row), point), results);
  }

  #pointOf(query: number): Float64Array {
    const point = this.#query;
    if (query !== this.#current) {
      copyValues(this.#exactPoints, query * point.length, point.length, point, 0);
    }
    this.#current = query;
    return point;
  }

  #add(row: number, distance: number, results: ResultSet): void {
    this.#ranked++;
    if (distance > results.radius) return;
    const duplicates = this.#delta.duplicates?.sets.get(row);
    if (duplicates) duplicates.addTo(results, distance, this.#tieCounter, this.#request.mask);
    else results.add(row, distance);
  }

  /** Ranks the rows that the index lacks, and writes the answer. Gives about how many numbers the query took. */
  #conclude(query: number, results: ResultSet): number {
    const written = this.#out.written();
    const { recent } = this.#delta;
    for (let i = 0; i < recent.length; i++) {
      if (this.#request.mask?.[recent[i]] !== 0) this.rank(query, recent[i], results);
    }
    results.drain(query);
    const ranked = this.#ranked;
    this.#ranked = 0;
    return this.k + ranked * this.#space.width + this.#out.written() - written;
  }

  /** Names the winner with no ranking, if that is wanted and the candidates leave no doubt. */
  #decideWinner(query: number, rows: Uint32Array, count: number): boolean {
    if (!this.#winners) return false;
    for (let i = 0; i < count; i++) this.#counter.add(rows[i]);
    return (this.#winners[query] = certainWinner(this.#counter, this.k)) >= 0;
  }

  /** Lists the candidates with no ranking, if that is wanted and they are few. */
  #shortlist(query: number, list: CandidateList): boolean {
    if (!this.#shortlists || list.size > this.k + SHORTLIST_SPARE) return false;
    const { entries, ranges, radii } = this.#shortlists;
    // In the space that is searched, so that the bounds of different indexes can be compared.
    const farthest = (upper: number): number => this.limitAfterBound(query, upper) / this.#widen;
    ranges[2 * query] = this.#listed;
    for (let i = 0, { size, rows, bounds } = list; i < size; i++) {
      entries[this.#listed++] = rows[i];
      entries[this.#listed++] = bounds[2 * i] / this.#widen - this.#slack[query];
      entries[this.#listed++] = farthest(bounds[2 * i + 1]);
    }
    ranges[2 * query + 1] = this.#listed;
    const reach = farthest(list.reach);
    radii[query] = this.#geometry?.fromNorm(reach, this.#space.width - 1) ?? reach;
    return true;
  }
}

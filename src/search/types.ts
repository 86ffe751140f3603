/**
 * The contract between backends and everything else: filter-and-refine search (multi-step k-NN).
 *
 * A backend's index never ranks. For each query it offers rows together with a lower and an
 * upper bound on their distance, and it may skip a row only if the row is provably farther than the
 * query's `limit`. What is left is ranked by one float64 function (see `results/`), so every backend
 * gives the same bits, and a loose bound costs time but never an answer.
 */
import { yieldIfDue } from '../base/scheduling.js';
import type { Corpus } from './corpus.js';
import type { Matrix } from '../base/matrix.js';
import type { Space } from './metrics/space.js';

/** How many results a query of a radius search is assumed to have, for sizing batches and buffers. */
export const ASSUMED_RADIUS_RESULTS = 32;

export type BackendName = 'webgpu' | 'kdtree' | 'scan';

/** `direct` is plain JavaScript, `codes` is 8-bit SIMD, `sketch` puts a projection before it, `bits` packs rows of 0 and 1. */
export type IndexKind = 'webgpu' | 'kdtree' | 'direct' | 'codes' | 'sketch' | 'bits';

export type Simd = 'relaxed' | 'plain' | 'none';

/** The part of WebGPU's `GPU` interface that is needed, so that users need no WebGPU types. */
export interface GpuProvider {
  requestAdapter(options?: { powerPreference?: 'high-performance' }): Promise<unknown>;
  wgslLanguageFeatures?: { has(feature: string): boolean };
}

/** What both kinds of search are given. */
export interface SearchInput {
  corpus: Corpus;
  queries: Matrix;
  space: Space;
  /** The rows to search, if not all: 1 for each in `mask`, and their number. None of them has been removed. */
  passing?: { mask: Uint8Array; size: number };
  backend: BackendName | 'auto';
  gpu?: GpuProvider;
}

/** A search for each query's k nearest rows. */
export interface Search extends SearchInput {
  /** At least 1. */
  k: number;
  /** Farther rows may be left out. */
  radius?: number;
  /** Whether the rows beyond the k-th that are tied with it are counted in `ties`. Otherwise they are dropped. */
  countTies?: boolean;
  /** Given if only the vote key with the most voters is wanted. It is called in place of `receive` where bounds decide that. */
  receiveWinner?(query: number, voteKey: number): void;
  /** Called once per query, in order. Its answer is the `at`-th in `batch`, which equal queries may share. */
  receive(query: number, batch: NeighborBatch, at: number): void;
  /** About how many numbers `receive` writes, so that it yields the thread in time. */
  receiveCost?: number;
}

/** A search for all rows within `radius` of each query, the boundary included. */
export interface RadiusSearch extends SearchInput {
  radius: number;
  /** Called once per query, in order, with its rows by distance and then by row. The views are valid during the call. */
  receive(query: number, rows: Uint32Array, distances: Float64Array): void;
}

/** What an index is built over. */
export interface IndexSource {
  matrix: Matrix;
  /** The row numbers to index. The index may reorder and keep this array. */
  rows: Uint32Array;
  /** Its `p` is one that the index supports: see `distortion.ts`. */
  space: Space;
  simd: Simd;
  gpu?: GpuProvider;
  /** As in the request. */
  floatProducts?: boolean;
  signal?: AbortSignal;
}

export interface Candidates {
  /** Rows farther than this cannot vote. It only ever shrinks. */
  readonly limit: number;
  offer(row: number, lower: number, upper: number): void;
}

interface Queries {
  /** 1 for the rows that cannot be in an answer, which an index need not offer. */
  readonly hidden?: Uint8Array;
  count: number;
  /** The queries, as points in the index's space. There may be spare room after them. */
  points: Float64Array;
  signal?: AbortSignal;
}

/** For an index that keeps each query's limit itself, and hands over only the rows that are left. */
export interface ShortlistBatch extends Queries {
  /** k, or 0 in a radius search. */
  readonly nearest: number;
  /** A limit starts at `firstLimit`. Once k rows that are not hidden lie within d, it is `gain * d + allowance`. */
  firstLimit(query: number): number;
  readonly gain: number;
  allowance(query: number): number;
  /** Called once per query: the first `count` of `rows` are all that may vote. Gives about how many numbers it took. */
  settle(query: number, rows: Uint32Array, count: number): number;
}

/** For an index that offers rows with their bounds. */
export interface QueryBatch extends Queries {
  /** How many results a query is expected to have. It only sizes buffers. */
  k: number;
  /** As in the request. */
  maxTerms?: number;
  /** Called once per query, before its rows are offered. */
  open(query: number): Candidates;
  /** Called once per query, after its rows have been offered. Gives about how many numbers it took. */
  close(query: number): number;
}

/** Numbers that closing may take between checks of the clock. */
const YIELD_NUMBERS = 1 << 14;

export async function closeAll(batch: QueryBatch, start = 0, end = batch.count): Promise<void> {
  for (let query = start, work = 0; query < end; query++) {
    work += batch.close(query);
    if (work < YIELD_NUMBERS) continue;
    work = 0;
    await yieldIfDue(batch.signal);
  }
}

export interface SearchIndex {
  search(batch: QueryBatch & ShortlistBatch): Promise<void>;
  /** Set if it counts bits, so that its distances are just what a geometry's `toNorm` gives. */
  readonly onBits?: boolean;
  /** For an index that can grow: how many more rows it takes, and the way to give them. */
  readonly room?: number;
  add?(rows: Uint32Array): void;
  dispose?(): void;
}

/** One batch of a search, in a form that can be sent to a worker. */
export interface BaseRequest extends Pick<SearchInput, 'queries' | 'space'> {
  mask?: Uint8Array;
  /** How many numbers the batch's ties or radius results may take. Beyond that it fails with `batchOverflow`. */
  room: number;
  /** Set once a GPU has been lost: the most terms that one dispatch may take. */
  maxTerms?: number;
  /** Set where a GPU was timed, and multiplies floats faster than packed integers. */
  floatProducts?: boolean;
  index: IndexKind;
  simd: Simd;
}

export interface NearestRequest extends BaseRequest, Pick<Search, 'k' | 'radius' | 'countTies'> {
  kind: 'nearest';
  /** Per query, a distance within which other shards hold k rows. Farther rows may be left out. */
  bounds?: Float64Array;
  /** Whether a query may be answered by its winner alone. */
  winners?: boolean;
  /** Set for a shard with only some of the rows, which cannot name a winner and gives shortlists. */
  partial?: boolean;
}

export interface RadiusRequest extends BaseRequest {
  kind: 'radius';
  radius: number;
}

export type SearchRequest = NearestRequest | RadiusRequest;

/** The rows that may vote, where a shard has not ranked them. */
export interface Shortlists {
  /** (row, lower, upper) triples. A row cannot vote if its `lower` is above the `upper` of k others. */
  entries: Float64Array;
  /** Query q owns `entries[ranges[2q]]` up to `entries[ranges[2q + 1]]`. */
  ranges: Uint32Array;
  /** Per query, a distance within which k of its listed rows lie, or `Infinity`. */
  radii: Float64Array;
}

/** The k nearest rows of a batch of queries. */
export interface NeighborBatch {
  kind: 'nearest';
  k: number;
  /** k per query, by distance and then by row. A shard with fewer rows pads with `Infinity`. */
  rows: Uint32Array;
  distances: Float64Array;
  /** The further tied rows. Each tied distance is followed by a length, and by that many numbers: (vote key, count) pairs. */
  ties: Float64Array;
  /** Query q owns `ties[tieRanges[2q]]` up to `ties[tieRanges[2q + 1]]`, nearest first. */
  tieRanges: Uint32Array;
  /** The milliseconds that the search took, less any building of an index. */
  time: number;
  /** Per query, the vote key that wins its vote, or -1. One that has a winner has no neighbours. */
  winners?: Int32Array;
  /** Only from a partial shard. */
  shortlists?: Shortlists;
}

/** The rows within a radius of a batch of queries. */
export interface RadiusBatch {
  kind: 'radius';
  rows: Uint32Array;
  distances: Float64Array;
  /** Query q owns the entries from `ranges[2q]` up to `ranges[2q + 1]`, by distance and then by row. */
  ranges: Uint32Array;
  /** As in `NeighborBatch`. */
  time: number;
}

export type ResultBatch = NeighborBatch | RadiusBatch;

/** The batch that answers a request. */
export type BatchFor<Request extends SearchRequest> = Extract<ResultBatch, Pick<Request, 'kind'>>;

/** Whoever holds the indexes for a corpus: one shard on this thread, or several in workers. */
export interface Executor {
  /** How many batches to keep in flight. */
  readonly depth: number;
  /** Catches up with changes to the corpus, before the batches of one call. `signal` is aborted when that ends. */
  sync(signal: AbortSignal): Promise<void>;
  /** Gives a batch of the request's kind. `inStream` says that there are batches enough to keep every worker busy with one of its own. */
  search(request: SearchRequest, signal: AbortSignal, inStream: boolean): Promise<ResultBatch>;
  close(): void;
}

export type BackendErrorKind = 'gpu' | 'wasm' | 'worker-wasm' | 'worker' | 'worker-start';

/**
 * A failure of the machine, not of the input: another attempt or another route may succeed. `terms` is
 * the size of the dispatch that a GPU failed in.
 */
export function backendError(kind: BackendErrorKind, cause: unknown, terms = 0): Error {
  // The name carries these because it survives the trip from a worker.
  return Object.assign(new Error(cause instanceof Error ? cause.message : String(cause)), {
    name: `BackendError:${kind}:${terms}`,
  });
}

export interface BackendFailure {
  kind: BackendErrorKind;
  message: string;
  terms: number;
}

export function backendFailure(error: unknown): BackendFailure | undefined {
  const [name, kind, terms] = error instanceof Error ? error.name.split(':') : [];
  if (name !== 'BackendError') return undefined;
  const { message } = error as Error;
  return { kind: kind as BackendErrorKind, message, terms: Number(terms) };
}

/** A batch has more ties or radius results than room, and must be asked again in smaller parts. */
export function batchOverflow(): Error {
  return Object.assign(new Error('The results of a batch did not fit.'), { name: 'BatchOverflow' });
}

export function isBatchOverflow(error: unknown): boolean {
  return error instanceof Error && error.name === 'BatchOverflow';
}

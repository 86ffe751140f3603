/**
 * The seam between backends and everything else.
 *
 * A backend never ranks. It is a filter: for each query it offers rows together with a lower and an
 * upper bound on their distance, and it may skip a row only if the row is provably farther than the
 * query's `limit`. What is left is ranked by one float64 function (see `results/`), so every backend
 * gives the same bits, and a loose bound costs time but never an answer.
 */
import { yieldIfDue } from '../core/scheduling.js';
import type { Corpus } from '../core/corpus.js';
import type { Matrix } from '../core/matrix.js';
import type { Space } from '../metrics/space.js';

/** Distances or votes within this relative difference count as equal. */
export const TIE_TOLERANCE = 1e-9;

/** What stands in for k where a search by radius is sized. */
export const USUAL_HITS = 32;

export type BackendName = 'webgpu' | 'kdtree' | 'scan';

/** `direct` is plain JavaScript, `codes` is 8-bit SIMD, `sketch` puts a projection before it. */
export type FilterKind = 'webgpu' | 'kdtree' | 'direct' | 'codes' | 'sketch';

/** What an estimator needs to know of tied rows: see `results/tie-summary.ts`. */
export type TieSummaryKind = 'countByGroup';

export type Simd = 'relaxed' | 'plain' | 'none';

/** The part of WebGPU's `GPU` interface that is needed, so that users need no WebGPU types. */
export interface GpuProvider {
  requestAdapter(options?: { powerPreference?: 'high-performance' }): Promise<unknown>;
  wgslLanguageFeatures?: { has(feature: string): boolean };
}

/** A whole search, as an estimator asks for it. */
export interface Search {
  corpus: Corpus;
  queries: Matrix;
  space: Space;
  /** 0 for all rows within `radius`. */
  k: number;
  /** Farther rows may be left out. */
  radius?: number;
  /** The rows to search, if not all: 1 for each in `mask`, and their number. None of them has been removed. */
  passing?: { mask: Uint8Array; size: number };
  /** Without it, the rows beyond the k-th that are tied with it are dropped. */
  tieSummary?: TieSummaryKind;
  /** Given if only the group with the most voters is wanted. It stands in for `receive` where bounds settle that. */
  receiveWinner?(query: number, group: number): void;
  backend: BackendName | 'auto';
  gpu?: GpuProvider;
  /** Called once per query, in order. Its answer is the `at`-th in `batch`, which equal queries may share. */
  receive(query: number, batch: NeighborBatch, at: number): void;
  /** About how many numbers `receive` writes, so that it yields the thread in time. */
  receiveCost?: number;
}

/** What a filter is built over. */
export interface FilterSource {
  matrix: Matrix;
  /** The row numbers to index. The filter may reorder and keep this array. */
  rows: Uint32Array;
  /** Its `p` is one that the filter supports: see `distortion.ts`. */
  space: Space;
  simd: Simd;
  gpu?: GpuProvider;
  signal: AbortSignal;
}

export interface Candidates {
  /** Rows farther than this cannot vote. It only ever shrinks. */
  readonly limit: number;
  offer(row: number, lower: number, upper: number): void;
}

export interface QueryBatch {
  /** 1 for the rows that candidates will refuse, which a filter need not offer. */
  readonly hidden?: Uint8Array;
  count: number;
  k: number;
  /** The queries, as points in the filter's space. */
  points: Float64Array;
  signal: AbortSignal;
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

export interface Filter {
  search(batch: QueryBatch): Promise<void>;
  /** For a filter that can grow: how many more rows it takes, and the way to give them. */
  readonly room?: number;
  add?(rows: Uint32Array): void;
  dispose?(): void;
}

/** One batch of a search, in a form that can be sent to a worker. */
export interface SearchRequest extends Pick<
  Search,
  'queries' | 'space' | 'k' | 'radius' | 'tieSummary'
> {
  mask?: Uint8Array;
  /** How many numbers the batch's ties may take. Beyond that it fails with `tieOverflow`. */
  tieRoom: number;
  /** Per query, a distance within which other shards hold k rows. Farther rows may be left out. */
  bounds?: Float64Array;
  /** Whether a query may be answered by its winner alone. */
  winners?: boolean;
  /** Set for a shard with only some of the rows, which cannot name a winner and gives shortlists. */
  partial?: boolean;
  /** Set once a GPU has been lost: the most terms that one dispatch may take. */
  maxTerms?: number;
  filter: FilterKind;
  simd: Simd;
}

/** The rows that may vote, where a shard has not ranked them. */
export interface Shortlists {
  /** (row, lower, upper) triples. A row cannot vote if its `lower` is above the `upper` of k others. */
  entries: Float64Array;
  /** Query q owns `entries[ranges[2q]]` up to `entries[ranges[2q + 1]]`. */
  ranges: Uint32Array;
  /** Per query, a distance within which k of its listed rows lie, or `Infinity`. */
  radii: Float64Array;
}

/** The exact neighbours of a batch of queries. */
export interface NeighborBatch {
  k: number;
  /** k per query, by distance and then by row. A shard with fewer rows pads with `Infinity`. */
  rows: Uint32Array;
  distances: Float64Array;
  /** The further tied rows. Each tied distance is followed by the length of its summary, and by that. For a k of 0, see `RadiusSet`. */
  ties: Float64Array;
  /** Query q owns `ties[tieRanges[2q]]` up to `ties[tieRanges[2q + 1]]`, nearest first. */
  tieRanges: Uint32Array;
  /** The milliseconds that the search took, less any building of an index. */
  time: number;
  /** Per query, the group that wins its vote, or -1. One that has a winner has no neighbours. */
  winners?: Int32Array;
  /** Only from a partial shard. */
  shortlists?: Shortlists;
}

/** Whoever holds the indexes for a corpus: one shard on this thread, or several in workers. */
export interface Executor {
  /** How many batches to keep in flight. */
  readonly depth: number;
  /** Catches up with changes to the corpus. */
  sync(signal: AbortSignal): Promise<void>;
  /** `inStream` says that there are batches enough to keep every worker busy with one of its own. */
  search(request: SearchRequest, signal: AbortSignal, inStream: boolean): Promise<NeighborBatch>;
  close(): void;
}

export type BackendErrorKind = 'gpu' | 'wasm' | 'worker' | 'worker-start';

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
  return {
    kind: kind as BackendErrorKind,
    message: (error as Error).message,
    terms: Number(terms),
  };
}

/** A batch has more ties than room, and must be asked again in smaller parts. */
export function tieOverflow(): Error {
  return Object.assign(new Error('The ties of a batch did not fit.'), { name: 'TieOverflow' });
}

export function isTieOverflow(error: unknown): boolean {
  return error instanceof Error && error.name === 'TieOverflow';
}

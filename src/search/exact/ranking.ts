import {
  TIE_TOLERANCE,
  type Batch,
  type Candidates,
  type Found,
  type SearchRequest,
} from '../contract.js';
import type { Corpus } from '../corpus.js';
import { distortionOf } from '../distortion.js';
import type { Roster } from '../roster.js';
import { place, placeQueries, type Space } from '../space.js';
import { distanceIn, type Distance } from './distance.js';
import { FoundWriter, Nearest } from './nearest.js';
import { Shortlist, type Judge } from './shortlist.js';
import { Ties } from './ties.js';

/** Distinct tied distances held for a whole batch. A query that needs more is asked again alone. */
const BATCH_TIES = 1 << 16;

/** Below this distance, squares underflow even in float64, so a filter's bounds mean nothing. */
const UNDERFLOW = 1e-150;

/** One batch in progress: takes what a filter offers and ranks it exactly. */
export class Ranking implements Batch, Judge {
  readonly count: number;
  readonly k: number;
  readonly points: Float64Array;
  readonly signal: AbortSignal;
  readonly hidden?: Uint8Array;
  readonly #corpus: Corpus;
  readonly #roster: Roster;
  readonly #space: Space;
  readonly #countTies: boolean;
  readonly #bounds?: Float64Array;
  readonly #distance: Distance;
  readonly #placed: Float64Array;
  readonly #high: number;
  /** Turns a true distance into a limit: covers ties, float64 rounding and the distortion. */
  readonly #widen: number;
  readonly #open: Shortlist[];
  readonly #spare: Shortlist[] = [];
  readonly #out: FoundWriter;

  constructor(
    corpus: Corpus,
    roster: Roster,
    request: SearchRequest,
    room: Float64Array,
    signal: AbortSignal,
  ) {
    const { queries, space, k } = request;
    const distortion = distortionOf(request.filter, space);
    this.count = queries.count;
    this.k = k;
    this.signal = signal;
    this.hidden = corpus.removed.length > 0 ? roster.hidden : undefined;
    this.#corpus = corpus;
    this.#roster = roster;
    this.#space = space;
    this.#countTies = request.countTies;
    this.#bounds = request.bounds;
    this.#distance = distanceIn(space);
    this.points = placeQueries(space, queries, room);
    this.#placed = new Float64Array(space.width);
    this.#high = distortion.high;
    this.#widen = (1 + 2 * TIE_TOLERANCE + space.width * 2 ** -48) / distortion.low;
    this.#open = new Array<Shortlist>(this.count);
    this.#out = new FoundWriter(this.count, k);
  }

  open(query: number): Candidates {
    const list = this.#spare.pop() ?? this.#newShortlist();
    list.start(query, this.limitAfterRadius(this.#bounds?.[query] ?? Infinity));
    return (this.#open[query] = list);
  }

  close(query: number): void {
    const list = this.#open[query];
    list.settle();
    for (const row of this.#roster.recent) this.rank(query, row, list.nearest);
    list.nearest.drain(this.#out, query);
    this.#spare.push(list);
  }

  finish(): Found {
    return this.#out.finish();
  }

  limitAfterBound(upper: number): number {
    return (upper * this.#high + 2 * UNDERFLOW) * this.#widen;
  }

  limitAfterRadius(radius: number): number {
    return ((this.#space.cosine ? Math.sqrt(2 * radius) : radius) + UNDERFLOW) * this.#widen;
  }

  touch(row: number): void {
    this.#placed[0] = this.#corpus.data[row * this.#corpus.dimensions];
  }

  rank(query: number, row: number, nearest: Nearest): void {
    place(this.#space, this.#corpus, row, this.#placed, 0);
    const distance = this.#distance(this.points, query * this.#placed.length, this.#placed);
    if (distance > nearest.radius) return;
    const twins = this.#roster.twins?.get(row);
    if (twins) twins.addTo(nearest, distance, this.k);
    else nearest.add(row, distance);
  }

  #newShortlist(): Shortlist {
    const ties = this.#countTies
      ? new Ties(this.count > 1 ? BATCH_TIES / Math.min(this.count, 1024) : Infinity)
      : undefined;
    return new Shortlist(this.k, this, new Nearest(this.k, this.#corpus.groups, ties));
  }
}

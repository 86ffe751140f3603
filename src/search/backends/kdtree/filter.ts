import { yieldIfDue } from '../../../tasks/scheduling.js';
import type { QueryBatch, Candidates, Filter, FilterSource } from '../../types.js';
import { runScanFor, type RunScan } from '../brute/row-scan.js';
import { buildTree, LEAF, NODE_FIELDS, type KdTree } from './build.js';

/** Numbers handled between checks of the clock. */
const YIELD_NUMBERS = 1 << 16;

/** Below this depth a subtree fits the cache, so its queries may come in any order. */
const ORDER_DEPTH = 10;

export async function buildKdTree(source: FilterSource): Promise<Filter> {
  const tree = await buildTree(source);
  const walk = new Walk(tree, source.space.p);
  return {
    async search(batch) {
      const order = leafOrder(tree, batch);
      for (let next = 0; next < batch.count; await yieldIfDue(batch.signal)) {
        next = walk.answer(batch, order, next);
      }
    },
  };
}

/** The queries in order of the leaves that they fall in, so that each finds its rows in the cache. */
function leafOrder({ nodes, width }: KdTree, { count, points }: QueryBatch): Uint32Array {
  const keys = new Float64Array(count);
  for (let q = 0; q < count; q++) {
    let node = 0;
    for (
      let depth = 0, at = 0;
      depth < ORDER_DEPTH && nodes[at] !== LEAF;
      depth++, at = node * NODE_FIELDS
    ) {
      node = points[q * width + (nodes[at] | 0)] < nodes[at + 3] ? node + 1 : nodes[at + 2] | 0;
    }
    keys[q] = node * count + q;
  }
  return new Uint32Array(keys.sort().map((key) => key % count));
}

/**
 * A depth-first search, nearer child first. It carries the distance from the query to the current
 * node's box (squared for L_2), which changes on one axis at a time.
 */
class Walk {
  readonly #tree: KdTree;
  readonly #p: number;
  readonly #scan: RunScan;
  readonly #query: Float64Array;
  /** Per axis, its term in the box distance. */
  readonly #terms: Float64Array;
  /** Numbers handled since the clock was last checked. */
  #work = 0;

  constructor(tree: KdTree, p: number) {
    this.#tree = tree;
    this.#p = p;
    this.#scan = runScanFor(p);
    this.#query = new Float64Array(tree.width);
    this.#terms = new Float64Array(tree.width);
  }

  /** Answers queries from `first` on for a slice of time, and returns the next to do. */
  answer(batch: QueryBatch, order: Uint32Array, first: number): number {
    const { width, min, max, rows } = this.#tree;
    let next = first;
    for (this.#work = 0; next < batch.count && this.#work < YIELD_NUMBERS; next++) {
      const q = order[next];
      let box = 0;
      for (let j = 0; j < width; j++) {
        const value = (this.#query[j] = batch.points[q * width + j]);
        const gap = rows.length > 0 ? Math.max(0, min[j] - value, value - max[j]) : 0;
        const term = (this.#terms[j] = this.#p === 2 ? gap * gap : gap);
        box = this.#p === Infinity ? Math.max(box, term) : box + term;
      }
      this.#visit(0, 0, rows.length, box, batch.open(q));
      this.#work += batch.close(q);
    }
    return next;
  }

  #visit(node: number, start: number, end: number, box: number, list: Candidates): void {
    const { nodes, points, rows } = this.#tree;
    const axis = nodes[node * NODE_FIELDS] | 0;
    if (axis === LEAF) {
      this.#scan(this.#query, points, rows, start, end, list);
      this.#work += (end - start) * this.#query.length;
      return;
    }
    const middle = nodes[node * NODE_FIELDS + 1] | 0;
    const right = nodes[node * NODE_FIELDS + 2] | 0;
    const gap = this.#query[axis] - nodes[node * NODE_FIELDS + 3];
    if (gap < 0) this.#visit(node + 1, start, middle, box, list);
    else this.#visit(right, middle, end, box, list);

    const squared = this.#p === 2;
    const before = this.#terms[axis];
    const term = squared ? gap * gap : Math.abs(gap);
    const farBox = this.#p === Infinity ? Math.max(box, term) : box + (term - before);
    if (farBox > (squared ? list.limit * list.limit : list.limit)) return;
    this.#terms[axis] = term;
    if (gap < 0) this.#visit(right, middle, end, farBox, list);
    else this.#visit(node + 1, start, middle, farBox, list);
    this.#terms[axis] = before;
  }
}

/**
 * Branch-and-bound search of a KD-tree (Friedman, Bentley and Finkel), with Arya and Mount's incremental
 * distance to a node's box.
 */
import { yieldIfDue } from '../../../core/scheduling.js';
import { orderOfBins } from '../../../core/sorting.js';
import type { QueryBatch, Candidates, SearchIndex, IndexSource } from '../../types.js';
import { runScanFor, type RunScan } from '../brute/row-scan.js';
import { buildTree, LEAF, NODE_FIELDS, UNSPLIT, type KdTree } from './build.js';

/** Numbers handled between checks of the clock. */
const YIELD_NUMBERS = 1 << 16;

/** Below this depth a subtree fits the cache, so its queries may come in any order. */
const ORDER_DEPTH = 10;

export async function buildKdTree(source: IndexSource): Promise<SearchIndex> {
  const tree = await buildTree(source);
  const walk = new DepthFirstSearch(tree, source.space.p);
  return {
    async search(batch) {
      const order = await leafOrder(tree, batch);
      for (let next = 0; next < batch.count; await yieldIfDue(batch.signal)) {
        next = walk.answer(batch, order, next);
      }
    },
  };
}

/** The queries roughly in order of their leaves, so that each finds its rows in the cache. */
async function leafOrder(
  tree: KdTree,
  { count, points, signal }: QueryBatch,
): Promise<Uint32Array> {
  const bins = new Uint16Array(count);
  for (let q = 0, work = 0; q < count; q++) {
    let [node, start, end] = [0, 0, tree.rows.length];
    for (let bit = 1 << (ORDER_DEPTH - 1); bit > 0; bit >>= 1) {
      const at = node * NODE_FIELDS;
      let axis = tree.nodes[at] | 0;
      if (axis === UNSPLIT) {
        axis = tree.split(node, start, end);
        work += (end - start) * tree.width;
      }
      if (axis === LEAF) break;
      const right = +(points[q * tree.width + axis] >= tree.nodes[at + 3]);
      if (right) start = tree.nodes[at + 1] | 0;
      else end = tree.nodes[at + 1] | 0;
      node = (tree.nodes[at + 2] | 0) + right;
      bins[q] += right * bit;
    }
    if (work < YIELD_NUMBERS) continue;
    work = 0;
    await yieldIfDue(signal);
  }
  return orderOfBins(bins, 2 ** ORDER_DEPTH);
}

/**
 * A depth-first search, nearer child first. It carries the distance from the query to the current
 * node's box (squared for L_2), which changes on one axis at a time.
 */
class DepthFirstSearch {
  readonly #tree: KdTree;
  readonly #p: number;
  readonly #scan: RunScan;
  readonly #query: Float64Array;
  /** Per axis, its term in the box distance. */
  readonly #terms: Float64Array;
  /** A stack of box distances, indexed by how many far children are on the path. A float argument would be boxed at each call. */
  readonly #boxes = [Infinity];
  /** Numbers handled since the clock was last checked. */
  #work = 0;

  constructor(tree: KdTree, p: number) {
    this.#tree = tree;
    this.#p = p;
    this.#scan = runScanFor(p, tree.width);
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
      this.#boxes[0] = box;
      this.#visit(0, 0, rows.length, 0, batch.open(q));
      this.#work += batch.close(q);
    }
    return next;
  }

  #visit(node: number, start: number, end: number, farDepth: number, list: Candidates): void {
    let axis = this.#tree.nodes[node * NODE_FIELDS] | 0;
    if (axis === UNSPLIT) {
      axis = this.#tree.split(node, start, end);
      this.#work += (end - start) * this.#query.length;
    }
    const { nodes, points, rows } = this.#tree;
    if (axis === LEAF) {
      this.#scan(this.#query, points, rows, start, end, list);
      this.#work += (end - start) * this.#query.length;
      return;
    }
    const middle = nodes[node * NODE_FIELDS + 1] | 0;
    const left = nodes[node * NODE_FIELDS + 2] | 0;
    const gap = this.#query[axis] - nodes[node * NODE_FIELDS + 3];
    if (gap < 0) this.#visit(left, start, middle, farDepth, list);
    else this.#visit(left + 1, middle, end, farDepth, list);

    const box = this.#boxes[farDepth];
    const squared = this.#p === 2;
    const before = this.#terms[axis];
    const term = squared ? gap * gap : Math.abs(gap);
    const farBox = this.#p === Infinity ? Math.max(box, term) : box + (term - before);
    if (farBox > (squared ? list.limit * list.limit : list.limit)) return;
    this.#terms[axis] = term;
    this.#boxes[farDepth + 1] = farBox;
    if (gap < 0) this.#visit(left + 1, middle, end, farDepth + 1, list);
    else this.#visit(left, start, middle, farDepth + 1, list);
    this.#terms[axis] = before;
  }
}

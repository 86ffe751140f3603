/** Builds a KD-tree lazily, with each node split at a sampled median on its axis of widest spread. */
import { inBlocks, yieldIfDue } from '../../../core/scheduling.js';
import { copyValues } from '../../../core/matrix.js';
import { randomSequence } from '../../../core/sampling.js';
import { transformRows } from '../../../metrics/space.js';
import type { IndexSource } from '../../types.js';
import type { Points } from '../brute/row-scan.js';

const LEAF_ROWS = 64;

/** A split is chosen from a sample, which takes one pass over a node in place of about four. */
const SMALL_SAMPLE = 7;
const LARGE_SAMPLE = 63;
const LARGE_NODE_ROWS = 1024;

/** A node of more numbers than this is split at once, so that no search stalls on it. */
const EAGER_NUMBERS = 1 << 21;

/** Per node: its axis, the position of its right child's first row, its left child, and its split. */
export const NODE_FIELDS = 4;

/** In place of an axis. */
export const LEAF = -1;
export const UNSPLIT = -2;

export async function buildTree({ matrix, rows, space, signal }: IndexSource): Promise<KdTree> {
  const { width } = space;
  // Float32 holds narrower values exactly, and half as much memory is faster to sort and to scan.
  const narrow = !space.transform && !space.geometry && !(matrix.data instanceof Float64Array);
  const points = new (narrow ? Float32Array : Float64Array)(rows.length * width);
  const min = new Float64Array(width).fill(Infinity);
  const max = new Float64Array(width).fill(-Infinity);
  await inBlocks(rows.length, width, { signal }, (start, end) => {
    const block = points.subarray(start * width, end * width);
    if (block instanceof Float64Array) {
      transformRows(space, matrix, rows.subarray(start, end), block);
    } else {
      for (let i = start; i < end; i++) {
        copyValues(matrix.data, rows[i] * width, width, points, i * width);
      }
    }
    enclose(block, min, max);
  });

  const tree = new KdTree(points, rows, min, max);
  for (const pending = [[0, 0, rows.length]]; pending.length > 0; await yieldIfDue(signal)) {
    const [node, start, end] = pending.pop()!;
    if ((end - start) * width <= EAGER_NUMBERS || tree.split(node, start, end) === LEAF) continue;
    const [, middle, left] = tree.nodes.subarray(node * NODE_FIELDS);
    pending.push([left, start, middle], [left + 1, middle, end]);
  }
  return tree;
}

function enclose(points: Points, min: Float64Array, max: Float64Array): void {
  for (let at = 0; at < points.length; at += min.length) {
    for (let j = 0; j < min.length; j++) {
      if (points[at + j] < min[j]) min[j] = points[at + j];
      if (points[at + j] > max[j]) max[j] = points[at + j];
    }
  }
}

/**
 * Every node owns a run of the rows, with left rows <= the split <= right rows on its axis. A right child
 * follows its left one. A node is split when a search first reaches it, so unvisited parts cost nothing.
 */
export class KdTree {
  readonly width: number;
  readonly points: Points;
  readonly rows: Uint32Array;
  /** The box around all rows. */
  readonly min: Float64Array;
  readonly max: Float64Array;
  /** A split may replace it with a longer array. */
  nodes = Float64Array.of(UNSPLIT, 0, 0, 0);
  #nodeCount = 1;
  readonly #sides: Uint32Array;
  readonly #random = randomSequence();
  readonly #sample = new Uint32Array(LARGE_SAMPLE);
  readonly #values = new Float64Array(LARGE_SAMPLE);

  constructor(points: Points, rows: Uint32Array, min: Float64Array, max: Float64Array) {
    this.width = min.length;
    this.points = points;
    this.rows = rows;
    this.#sides = new Uint32Array(rows.length);
    this.min = min;
    this.max = max;
  }

  /** Splits a node at a sample's median on the sample's widest axis, and gives that axis or `LEAF`. */
  split(node: number, start: number, end: number): number {
    const at = node * NODE_FIELDS;
    if (end - start <= LEAF_ROWS) return (this.nodes[at] = LEAF);
    const left = this.#nodeCount;
    if ((this.#nodeCount += 2) * NODE_FIELDS > this.nodes.length) {
      const before = this.nodes;
      (this.nodes = new Float64Array(2 * this.#nodeCount * NODE_FIELDS)).set(before);
    }
    const { nodes } = this;
    const size = end - start > LARGE_NODE_ROWS ? LARGE_SAMPLE : SMALL_SAMPLE;
    const axis = this.#widestAxis(start, end, size);
    nodes[at + 3] = this.#median(axis, size);
    nodes[at + 1] = this.#partition(start, end, axis, nodes[at + 3]);
    nodes[at + 2] = left;
    nodes[left * NODE_FIELDS] = nodes[(left + 1) * NODE_FIELDS] = UNSPLIT;
    return (nodes[at] = axis);
  }

  /** Draws distinct rows, so that the median has others on both sides and no child is empty. */
  #widestAxis(start: number, end: number, size: number): number {
    const sample = this.#sample;
    const stretch = Math.floor((end - start) / size);
    const first = start + Math.floor(this.#random() * stretch);
    for (let i = 0; i < size; i++) sample[i] = (first + i * stretch) * this.width;
    let widest = 0;
    let widestSpread = -1;
    for (let axis = 0; axis < this.width; axis++) {
      const origin = this.points[sample[0] + axis];
      let sum = 0;
      let squares = 0;
      for (let i = 1; i < size; i++) {
        const value = this.points[sample[i] + axis] - origin;
        sum += value;
        squares += value * value;
      }
      const spread = squares - (sum * sum) / size;
      if (spread > widestSpread) {
        widest = axis;
        widestSpread = spread;
      }
    }
    return widest;
  }

  #median(axis: number, size: number): number {
    const values = this.#values;
    for (let i = 0; i < size; i++) {
      const value = this.points[this.#sample[i] + axis];
      let at = i;
      for (; at > 0 && values[at - 1] > value; at--) values[at] = values[at - 1];
      values[at] = value;
    }
    return values[size >> 1];
  }

  /**
   * Lists the rows of each side, which takes no branch that cannot be predicted, and then swaps those
   * that are on the wrong one. Equal values go to each side in turn.
   */
  #partition(start: number, end: number, axis: number, split: number): number {
    const { points, rows, width } = this;
    const sides = this.#sides;
    const last = end - start - 1;
    let lefts = 0;
    for (let i = start, rights = 0, turn = 0; i < end; i++) {
      const value = points[i * width + axis];
      const left = value === split ? (turn ^= 1) : +(value < split);
      sides[lefts] = sides[last - rights] = i;
      lefts += left;
      rights += 1 - left;
    }
    const middle = start + lefts;
    for (let l = lefts - 1, r = last; l >= 0 && sides[l] >= middle; l--, r--) {
      const i = sides[l];
      const j = sides[r];
      const row = rows[i];
      rows[i] = rows[j];
      rows[j] = row;
      for (let a = i * width, b = j * width, stop = a + width; a < stop; a++, b++) {
        const value = points[a];
        points[a] = points[b];
        points[b] = value;
      }
    }
    return middle;
  }
}

import { inBlocks, yieldIfDue } from '../../../tasks/scheduling.js';
import { randomSequence } from '../../data/sampling.js';
import { transformRows } from '../../metrics/space.js';
import type { FilterSource } from '../../types.js';

const LEAF_ROWS = 32;

/** A split is chosen from a sample, which takes one pass over a node in place of about four. */
const SMALL_SAMPLE = 7;
const LARGE_SAMPLE = 63;
const LARGE_NODE_ROWS = 1024;

/** Numbers moved between checks of the clock. */
const YIELD_NUMBERS = 1 << 17;

/** Per node: its axis, the position of its right child's first row, its right child, and its split. */
export const NODE_FIELDS = 4;
export const LEAF = -1;

/**
 * Nodes are in preorder, so a left child follows its parent. Rows are reordered so that every node
 * owns a run of them, with left rows <= the split <= right rows on the node's axis.
 */
export interface KdTree {
  width: number;
  points: Float64Array;
  rows: Uint32Array;
  nodes: Float64Array;
  /** The box around all rows. */
  min: Float64Array;
  max: Float64Array;
}

export async function buildTree({ matrix, rows, space, signal }: FilterSource): Promise<KdTree> {
  const { width } = space;
  const points = new Float64Array(rows.length * width);
  const min = new Float64Array(width).fill(Infinity);
  const max = new Float64Array(width).fill(-Infinity);
  await inBlocks(rows.length, width, { signal }, (start, end) => {
    const block = points.subarray(start * width, end * width);
    transformRows(space, matrix, rows.subarray(start, end), block);
    enclose(block, min, max);
  });

  const splitter = new Splitter(points, rows, width);
  while (splitter.advance()) await yieldIfDue(signal);
  return { width, points, rows, min, max, nodes: new Float64Array(splitter.nodes) };
}

function enclose(points: Float64Array, min: Float64Array, max: Float64Array): void {
  for (let at = 0; at < points.length; at += min.length) {
    for (let j = 0; j < min.length; j++) {
      if (points[at + j] < min[j]) min[j] = points[at + j];
      if (points[at + j] > max[j]) max[j] = points[at + j];
    }
  }
}

/** Splits nodes at a sample's median on the sample's widest axis. */
class Splitter {
  readonly nodes: number[] = [];
  readonly #points: Float64Array;
  readonly #rows: Uint32Array;
  readonly #width: number;
  /** (start, end, parent) for each node yet to be made; the parent is given for right children. */
  readonly #pending: number[];
  readonly #random = randomSequence();
  readonly #sample = new Uint32Array(LARGE_SAMPLE);
  readonly #values = new Float64Array(LARGE_SAMPLE);

  constructor(points: Float64Array, rows: Uint32Array, width: number) {
    this.#points = points;
    this.#rows = rows;
    this.#width = width;
    this.#pending = [0, rows.length, LEAF];
  }

  /** Does a slice of the work. False once the tree is whole. */
  advance(): boolean {
    const pending = this.#pending;
    for (let work = 0; work < YIELD_NUMBERS && pending.length > 0;) {
      const parent = pending.pop()!;
      const end = pending.pop()!;
      const start = pending.pop()!;
      const node = this.nodes.length / NODE_FIELDS;
      if (parent !== LEAF) this.nodes[parent * NODE_FIELDS + 2] = node;
      if (end - start <= LEAF_ROWS) {
        this.nodes.push(LEAF, 0, 0, 0);
        continue;
      }
      const size = end - start > LARGE_NODE_ROWS ? LARGE_SAMPLE : SMALL_SAMPLE;
      const axis = this.#widestAxis(start, end, size);
      const split = this.#median(axis, size);
      const middle = this.#partition(start, end, axis, split);
      this.nodes.push(axis, middle, 0, split);
      pending.push(middle, end, node, start, middle, LEAF);
      work += (end - start) * this.#width;
    }
    return pending.length > 0;
  }

  /** Draws distinct rows, so that the median has others on both sides and no child is empty. */
  #widestAxis(start: number, end: number, size: number): number {
    const sample = this.#sample;
    const stretch = Math.floor((end - start) / size);
    const first = start + Math.floor(this.#random() * stretch);
    for (let i = 0; i < size; i++) sample[i] = (first + i * stretch) * this.#width;
    let widest = 0;
    let widestSpread = -1;
    for (let axis = 0; axis < this.#width; axis++) {
      const origin = this.#points[sample[0] + axis];
      let sum = 0;
      let squares = 0;
      for (let i = 1; i < size; i++) {
        const value = this.#points[sample[i] + axis] - origin;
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
      const value = this.#points[this.#sample[i] + axis];
      let at = i;
      for (; at > 0 && values[at - 1] > value; at--) values[at] = values[at - 1];
      values[at] = value;
    }
    return values[size >> 1];
  }

  /** Hoare's scheme: it stops at equal values from both ends, so they split evenly. */
  #partition(start: number, end: number, axis: number, split: number): number {
    const points = this.#points;
    const rows = this.#rows;
    const width = this.#width;
    for (let i = start, j = end - 1; ; i++, j--) {
      while (points[i * width + axis] < split) i++;
      while (points[j * width + axis] > split) j--;
      if (i >= j) return i;
      const row = rows[i];
      rows[i] = rows[j];
      rows[j] = row;
      for (let a = i * width, b = j * width, last = a + width; a < last; a++, b++) {
        const value = points[a];
        points[a] = points[b];
        points[b] = value;
      }
    }
  }
}

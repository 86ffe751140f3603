import type { Matrix } from '../../base/matrix.js';
import { inBlocks } from '../../base/scheduling.js';
import { compareLabels, isTarget, type Label } from '../label.js';
import { nearestCode } from './column-types.js';
import { encodingOf, type Schema } from './schema.js';

export interface Classes {
  /** Those that some example has: numbers ascending, then strings by code unit. */
  labels: readonly Label[];
  /** Per label code, the position of its label in `labels`. */
  positionOf: Int32Array;
}

/** The examples' labels by code, and how many examples have each. A code keeps its label when none is left. */
export class LabelCounts {
  readonly labels: Label[] = [];
  readonly codeOf = new Map<Label, number>();
  readonly sizes: number[] = [];
  #classes?: Classes;
  /** How many examples have a label that cannot be averaged. */
  #nonTargets = 0;

  get classes(): Classes {
    if (!this.#classes) {
      const labels = Object.freeze(
        this.labels.filter((_, code) => this.sizes[code] > 0).sort(compareLabels),
      );
      const positionOf = new Int32Array(this.labels.length);
      labels.forEach((label, position) => (positionOf[this.codeOf.get(label)!] = position));
      this.#classes = { labels, positionOf };
    }
    return this.#classes;
  }

  /** A label that cannot be averaged, if there is one. */
  get nonTarget(): Label | undefined {
    if (this.#nonTargets === 0) return undefined;
    return this.labels.find((label, code) => this.sizes[code] > 0 && !isTarget(label));
  }

  /** How many examples each class has. */
  classSizes(): Float64Array {
    return Float64Array.from(this.classes.labels, (label) => this.sizes[this.codeOf.get(label)!]);
  }

  /** Counts `change` more examples with this label. One that is new gets the next code. */
  add(label: Label, change: number): void {
    let code = this.codeOf.get(label);
    if (code === undefined) {
      this.codeOf.set(label, (code = this.labels.push(label) - 1));
      this.sizes.push(0);
    }
    const before = this.sizes[code];
    this.sizes[code] += change;
    if (!isTarget(label)) this.#nonTargets += change;
    if (before === 0 || before + change === 0) this.#classes = undefined;
  }
}

/** How many of the first `count` rows have each code below `codes`. */
export async function countCodes(
  rows: Uint32Array,
  count: number,
  codes: number,
  signal?: AbortSignal,
): Promise<Uint32Array> {
  const sizes = new Uint32Array(codes);
  await inBlocks(count, 1, { signal }, (start, end) => {
    for (let row = start; row < end; row++) sizes[rows[row]]++;
  });
  return sizes;
}

/** For each feature of a table: how many rows lack it, and how many have each of its values if it is coded. */
export class CellCounts {
  readonly missing: Int32Array;
  readonly values: (Int32Array | undefined)[];

  constructor(schema: Schema) {
    const { features } = encodingOf(schema);
    this.missing = new Int32Array(features.length);
    this.values = features.map(({ values }) => values && new Int32Array(values.length));
  }

  /** Counts all of `cells`, or the given rows. */
  static async of(
    schema: Schema,
    cells: Matrix,
    rows?: Uint32Array,
    signal?: AbortSignal,
  ): Promise<CellCounts> {
    const counts = new CellCounts(schema);
    const { missing, values } = counts;
    const { data, dimensions } = cells;
    await inBlocks(rows?.length ?? cells.count, dimensions, { signal }, (start, end) => {
      for (let i = start; i < end; i++) {
        for (let j = 0, at = (rows?.[i] ?? i) * dimensions; j < dimensions; j++, at++) {
          const byValue = values[j];
          if (Number.isNaN(data[at])) missing[j]++;
          else if (byValue) byValue[nearestCode(data[at], byValue.length)]++;
        }
      }
    });
    return counts;
  }

  /** Whether adding `other`, times `sign`, would bring a value into use or take one out of it. */
  changesValues(other: CellCounts, sign: 1 | -1): boolean {
    return this.values.some((counts, j) =>
      counts?.some((count, code) => count > 0 !== count + sign * other.values[j]![code] > 0),
    );
  }

  add(other: CellCounts, sign: 1 | -1): void {
    other.missing.forEach((count, j) => (this.missing[j] += sign * count));
    other.values.forEach((counts, j) =>
      counts?.forEach((count, code) => (this.values[j]![code] += sign * count)),
    );
  }
}

import { compareLabels, isTarget, type Label } from '../label.js';
import { inBlocks } from '../../base/scheduling.js';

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

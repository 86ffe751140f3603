import type { NumberFeature } from '../../model/inspection.js';

/** Room around the data, as a share of its range. */
const PADDING = 0.07;

/** Equal scales are kept unless they would squeeze the data into less than this share of an axis. */
const MIN_FILL = 0.3;

/** Maps a feature's values to pixels along one side of the plot. */
export class Axis {
  /** Absent for the second axis of data with one number. */
  readonly feature?: NumberFeature;
  /** The values at pixel 0 and at pixel `length`. */
  readonly from: number;
  readonly to: number;
  readonly length: number;

  constructor(feature: NumberFeature | undefined, from: number, to: number, length: number) {
    this.feature = feature;
    this.from = from;
    this.to = to;
    this.length = length;
  }

  pixel(value: number): number {
    return ((value - this.from) / (this.to - this.from)) * this.length;
  }

  value(pixel: number): number {
    return this.from + (pixel / this.length) * (this.to - this.from);
  }

  /** Where a row lies on this axis. */
  place(row: ArrayLike<number>): number {
    return this.feature ? this.pixel(row[this.feature.column]) : this.length / 2;
  }

  /** Whether this axis is for the same feature, and still has room for all of its values. */
  covers(feature?: NumberFeature): boolean {
    if (!feature || feature.name !== this.feature?.name) return feature === this.feature;
    return [feature.min, feature.max].every(
      (value) => Math.abs(this.clamp(this.pixel(value)) - this.pixel(value)) < 2,
    );
  }

  clamp(pixel: number): number {
    return Math.min(this.length, Math.max(0, pixel));
  }
}

export interface Viewport {
  x: Axis;
  y: Axis;
  /** Whether a unit of distance has different lengths on the two axes. */
  stretched: boolean;
}

function span({ min, max }: NumberFeature): number {
  return (max - min || Math.abs(max) || 1) * (1 + 2 * PADDING);
}

/** Fits the data, with equal scales where possible, so that a Euclidean ball is a circle. */
export function fitViewport(
  x: NumberFeature,
  y: NumberFeature | undefined,
  width: number,
  height: number,
): Viewport {
  let across = span(x);
  let up = y ? span(y) : 1;
  const ratio = y
    ? (across * x.weight) / x.divisor / width / ((up * y.weight) / y.divisor / height)
    : 1;
  const stretched = !!(y && x.curve) || !(Math.min(ratio, 1 / ratio) >= MIN_FILL);
  if (!stretched && ratio > 1) up *= ratio;
  if (!stretched && ratio < 1) across /= ratio;
  const middleX = (x.min + x.max) / 2;
  const middleY = y ? (y.min + y.max) / 2 : 0;
  return {
    x: new Axis(x, middleX - across / 2, middleX + across / 2, width),
    y: new Axis(y, middleY + up / 2, middleY - up / 2, height),
    stretched,
  };
}

import type { NumberFeature } from '../../../model/inspection.js';
import type { Pair } from './cloud.js';

/** Room around the data, as a share of its range. */
const PADDING = 0.07;

/** Equal scales are kept unless they would squeeze the data into less than this share of an axis. */
const MIN_FILL = 0.3;

/** Maps values to pixels along one side of the plot. */
export class Axis {
  /** Absent in a projection, and for the second axis of data with one number. */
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

  get span(): number {
    return Math.abs(this.to - this.from);
  }

  pixel(value: number): number {
    return ((value - this.from) / (this.to - this.from)) * this.length;
  }

  value(pixel: number): number {
    return this.from + (pixel / this.length) * (this.to - this.from);
  }

  shows(value: number): boolean {
    return Math.abs(this.clamp(this.pixel(value)) - this.pixel(value)) < 2;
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

/** What is on the axes. */
export interface Plane {
  /** Neither is set for a projection. */
  x?: NumberFeature;
  y?: NumberFeature;
  /** Whether they are longitude and latitude. */
  geographic?: boolean;
}

function span([min, max]: Pair): number {
  return (max - min || Math.abs(max) || 1) * (1 + 2 * PADDING);
}

/** The aspect ratio of a unit of x to a unit of y. NaN where it varies over the plane. */
function proportion({ x, y, geographic }: Plane, middleY: number): number {
  if (geographic) return Math.max(0.05, Math.cos((middleY * Math.PI) / 180));
  if (!x || !y) return 1;
  return x.curve ? NaN : x.weight / x.divisor / (y.weight / y.divisor);
}

/** Fits the ranges, with equal scales where possible, so that a Euclidean ball is a circle. */
export function fitViewport(plane: Plane, ranges: Pair[], width: number, height: number): Viewport {
  const { x, y, geographic } = plane;
  let [across, up] = ranges.map(span);
  const [middleX, middleY] = ranges.map(([min, max]) => (min + max) / 2);
  const ratio = x && !y ? 1 : (proportion(plane, middleY) * across * height) / (up * width);
  const stretched = !geographic && (!x || !(Math.min(ratio, 1 / ratio) >= MIN_FILL));
  if (!stretched && ratio > 1) up *= ratio;
  if (!stretched && ratio < 1) across /= ratio;
  return {
    x: new Axis(x, middleX - across / 2, middleX + across / 2, width),
    y: new Axis(y, middleY + up / 2, middleY - up / 2, height),
    stretched,
  };
}

/** Magnifies around a pixel, and then moves by some. Data with one feature does not move vertically. */
export function moved(
  { x, y, stretched }: Viewport,
  factor: number,
  around: Pair,
  by: Pair = [0, 0],
): Viewport {
  const change = (axis: Axis, i: number): Axis => {
    const start = around[i] - (around[i] + by[i]) / factor;
    const end = around[i] + (axis.length - around[i] - by[i]) / factor;
    return new Axis(axis.feature, axis.value(start), axis.value(end), axis.length);
  };
  return { x: change(x, 0), y: x.feature && !y.feature ? y : change(y, 1), stretched };
}

export function pixelsOf({ x, y }: Viewport, point: Pair): Pair {
  return [x.pixel(point[0]), y.pixel(point[1])];
}

export function isInView({ x, y }: Viewport, [px, py]: Pair): boolean {
  return x.clamp(px) === px && y.clamp(py) === py;
}

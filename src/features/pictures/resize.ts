/** Resizing with a triangle filter. It uses only exact operations, so every machine gets the same numbers. */
import type { Pixels } from './plugin.js';

/** Rows are resized before columns, unless there are more rows than this and than columns. */
const MANY_ROWS = 8192;

/** Colours in an array, with the distance in it from one pixel to the next along each axis. */
interface Grid {
  data: ArrayLike<number>;
  sides: number[];
  strides: number[];
}

/** Gives one axis, 0 for the width or 1 for the height, the length `to`. */
function resizedAlong(
  { data, sides, strides }: Grid,
  axis: number,
  to: number,
): Grid & { data: Float64Array } {
  const [from, lines] = [sides[axis], sides[1 - axis]];
  const newSides = sides.with(axis, to);
  const newStrides = [3, 3 * newSides[0]];
  const colours = new Float64Array(3 * to * lines);
  const [step, lineStep] = [strides[axis], strides[1 - axis]];
  const reach = Math.max(1, from / to);
  const weights = new Float64Array(Math.ceil(2 * reach) + 1);
  for (let i = 0; i < to; i++) {
    const centre = ((i + 0.5) * from) / to - 0.5;
    const first = Math.max(0, Math.floor(centre - reach) + 1);
    const length = Math.min(from, Math.ceil(centre + reach)) - first;
    let total = 0;
    for (let j = 0; j < length; j++) total += weights[j] = 1 - Math.abs(first + j - centre) / reach;
    for (let j = 0; j < length; j++) weights[j] /= total;
    for (let line = 0; line < lines; line++) {
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let j = 0, at = line * lineStep + first * step; j < length; j++, at += step) {
        red += weights[j] * data[at];
        green += weights[j] * data[at + 1];
        blue += weights[j] * data[at + 2];
      }
      const out = i * newStrides[axis] + line * newStrides[1 - axis];
      colours[out] = red;
      colours[out + 1] = green;
      colours[out + 2] = blue;
    }
  }
  return { data: colours, sides: newSides, strides: newStrides };
}

/** Red, green and blue for each new pixel, from 0 to 255. */
export function resized(picture: Pixels, ...to: [width: number, height: number]): Float64Array {
  const { data, width, height } = picture;
  const first = Number(height > Math.max(MANY_ROWS, width));
  const grid = { data, sides: [width, height], strides: [4, 4 * width] };
  return resizedAlong(resizedAlong(grid, first, to[first]), 1 - first, to[1 - first]).data;
}

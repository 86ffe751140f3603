/** Resizing with a triangle filter. It uses only exact operations, so every machine gets the same numbers. */
import type { Pixels } from './plugin.js';

/** For each new pixel along one side: the first old pixel that it takes in, and the weights from there on. */
function taps(from: number, to: number): { first: number; weights: number[] }[] {
  const reach = Math.max(1, from / to);
  return Array.from({ length: to }, (_, i) => {
    const centre = ((i + 0.5) * from) / to - 0.5;
    const first = Math.max(0, Math.floor(centre - reach) + 1);
    const length = Math.min(from, Math.ceil(centre + reach)) - first;
    const weights = Array.from({ length }, (_, j) => 1 - Math.abs(first + j - centre) / reach);
    const total = weights.reduce((a, b) => a + b);
    return { first, weights: weights.map((weight) => weight / total) };
  });
}

/** Red, green and blue for each new pixel, from 0 to 255. */
export function resized(picture: Pixels, width: number, height: number): Float64Array {
  const { data } = picture;
  const across = taps(picture.width, width);
  const narrow = new Float64Array(3 * width * picture.height);
  for (let y = 0, out = 0; y < picture.height; y++) {
    for (const { first, weights } of across) {
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let j = 0, at = 4 * (y * picture.width + first); j < weights.length; j++, at += 4) {
        red += weights[j] * data[at];
        green += weights[j] * data[at + 1];
        blue += weights[j] * data[at + 2];
      }
      narrow[out++] = red;
      narrow[out++] = green;
      narrow[out++] = blue;
    }
  }
  const line = 3 * width;
  const colours = new Float64Array(line * height);
  taps(picture.height, height).forEach(({ first, weights }, y) =>
    weights.forEach((weight, j) => {
      for (let x = 0; x < line; x++) {
        colours[y * line + x] += weight * narrow[(first + j) * line + x];
      }
    }),
  );
  return colours;
}

/** What each engine's canvas makes of a large picture. */
import { decode } from '../../../src/features/pictures/decode.ts';
import { expect } from '../../support/expect.js';

describe('a large picture', () => {
  for (const [width, height] of [
    [4000, 3000],
    [3001, 40],
  ]) {
    it(`keeps every thin line of ${width} × ${height} pixels`, async () => {
      const context = new OffscreenCanvas(width, height).getContext('2d');
      const lines = Array.from({ length: 50 }, (_, i) => 20 + 59 * i);
      for (const x of lines) context.fillRect(x, 0, 1, height);
      const small = await decode(context.canvas);
      const scale = width / small.width;
      // Each line's ink is still there, spread over wider pixels.
      for (const x of lines) {
        let ink = 0;
        for (let j = -2; j <= 2; j++) ink += 1 - small.data[4 * (Math.round(x / scale) + j)] / 255;
        expect(ink * scale, `the line at ${x}`).to.be.closeTo(1, 0.05);
      }
    });
  }
});

/** In a Firefox with `privacy.resistFingerprinting`. */
import { KnnClassifier } from '../../../src/core.ts';
import { expect, rejects } from '../../support/expect.js';

describe('a browser that scrambles what a canvas holds', () => {
  it('refuses a picture that needs one, and still takes pixels', async () => {
    const knn = new KnnClassifier();
    const { canvas } = new OffscreenCanvas(8, 8).getContext('2d');
    const error = await rejects(knn.add(canvas, 'blank'), 'fingerprinting');
    expect([error.code, knn.size]).to.eql(['canvasBlocked', 0]);
    await knn.add(new ImageData(8, 8), 'blank');
    expect(knn.size).to.equal(1);
  });
});

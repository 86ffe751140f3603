/**
 * The arithmetic of learning, on float32. No sum crosses lanes and no product is fused, so the SIMD build and
 * the JavaScript one give the same bits. Matrices lie row by row, and are a multiple of 4 high and of 8 wide.
 */
export { adam } from './adam';
export { drawBags, spreadOverBags, sumBags } from './bags';
export {
  add,
  multiply,
  normalize,
  passActive,
  rectify,
  symmetrize,
  throughNorm,
  transpose,
} from './dense';
export { pairSlopes, pointSlopes, squaredNorms } from './nca';

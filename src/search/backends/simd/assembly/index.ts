export { addMultiple, dot, multiply } from './algebra';
export { favoursNarrowSums } from './compare';
export { interleave, quantise, refine, startSketch, toFrame } from './encode';
export {
  copyRow,
  setDenseLayer,
  setFineQueries,
  setFullLayer,
  setHidden,
  setOrder,
  setScratch,
  sweep,
} from './sweep';
export { findHomes, setTiles, storeKeys } from './tiles';
export { normalize, scale, widen } from './transform';

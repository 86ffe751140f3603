export { setShortlist, setWanted } from '../../wasm/assembly/shortlist';
export { buildNode, joinBoxes, setScratch, splitNode } from './build';
export { loadPoints, setFrame } from './frame';
export { setTree } from './layout';
export { setNorm } from '../../wasm/assembly/norm';
export { leafOf, setQuery, shortlist, takeWork } from './search';

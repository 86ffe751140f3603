export { setNorm } from '../../wasm/assembly/norm';
export { setShortlist, setWanted } from '../../wasm/assembly/shortlist';
export { packRows, setBits, transpose } from './pack';
export { setQuery, shortlist } from './search';

export { addMultiple, dot, multiply } from './algebra';
export { interleave, quantise, refine, startSketch, toFrame } from './encode';
export { setDenseLayer, setFineQueries, setFullLayer, setOrder, setScratch, sweep } from './sweep';

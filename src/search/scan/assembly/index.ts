export { interleave, multiply, quantise, startSketch, toFrame } from './encode';
export { setDenseLayer, setFullLayer, setOrder, setScratch, sweep } from './sweep';

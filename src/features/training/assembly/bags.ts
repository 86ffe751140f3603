/**
 * A bag is a sparse row: entries of 8 bytes, each a token and its weight. `starts` has the position of each
 * bag's first entry, and then the end of the last.
 */
import {
  Lanes,
  loadSplat,
  multiplyAdd,
  splat,
  STEP,
} from '../../../search/backends/wasm/assembly/lanes';

/**
 * Copies the listed bags, with dropout. An entry stays with the chance `keep`. From the token `firstTerm`
 * on, the chance is `keepTerms`, or less so that about `most` stay.
 */
export function drawBags(
  starts: usize,
  entries: usize,
  rows: usize,
  count: usize,
  keep: f32,
  firstTerm: u32,
  keepTerms: f32,
  most: f32,
  seed: u32,
  toStarts: usize,
  toEntries: usize,
): void {
  let length: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const bag = starts + usize(load<u32>(rows + 4 * i)) * 4;
    const first = load<u32>(bag);
    const end = load<u32>(bag, 4);
    const ofTerms = min<f32>(keepTerms, most / f32(end - first + 1));
    for (let at = entries + 8 * first, stop = entries + 8 * end; at < stop; at += 8) {
      const chance = select<f32>(keep, ofTerms, load<u32>(at) < firstTerm);
      seed = seed * 1664525 + 1013904223;
      store<u32>(toEntries + 8 * length, load<u32>(at));
      store<f32>(toEntries + 8 * length, load<f32>(at, 4) / chance, 4);
      length += usize(f32(i32(seed >>> 16)) < chance * 65536);
    }
    store<u32>(toStarts + 4 * i, length, 4);
  }
}

/** Row i of `out` is the weighted sum of the rows of `table` that bag i names. `width` is a multiple of 32. */
export function sumBags(
  starts: usize,
  entries: usize,
  count: usize,
  table: usize,
  width: usize,
  out: usize,
): void {
  const stride = width * 4;
  for (let i: usize = 0; i < count; i++, out += stride) {
    const first = entries + usize(load<u32>(starts + 4 * i)) * 8;
    const end = entries + usize(load<u32>(starts + 4 * i, 4)) * 8;
    for (let column: usize = 0; column < stride; column += 8 * STEP) {
      let a = splat(0);
      let b = a;
      let c = a;
      let d = a;
      let e = a;
      let f = a;
      let g = a;
      let h = a;
      for (let at = first; at < end; at += 8) {
        const from = table + load<u32>(at) * stride + column;
        const weight = loadSplat(at + 4);
        a = multiplyAdd(weight, load<Lanes>(from), a);
        b = multiplyAdd(weight, load<Lanes>(from, STEP), b);
        c = multiplyAdd(weight, load<Lanes>(from, 2 * STEP), c);
        d = multiplyAdd(weight, load<Lanes>(from, 3 * STEP), d);
        e = multiplyAdd(weight, load<Lanes>(from, 4 * STEP), e);
        f = multiplyAdd(weight, load<Lanes>(from, 5 * STEP), f);
        g = multiplyAdd(weight, load<Lanes>(from, 6 * STEP), g);
        h = multiplyAdd(weight, load<Lanes>(from, 7 * STEP), h);
      }
      const to = out + column;
      store<Lanes>(to, a);
      store<Lanes>(to, b, STEP);
      store<Lanes>(to, c, 2 * STEP);
      store<Lanes>(to, d, 3 * STEP);
      store<Lanes>(to, e, 4 * STEP);
      store<Lanes>(to, f, 5 * STEP);
      store<Lanes>(to, g, 6 * STEP);
      store<Lanes>(to, h, 7 * STEP);
    }
  }
}

/** The reverse of `sumBags`: adds each row of `slopes` to the gradient of its bag's tokens, and marks those. */
export function spreadOverBags(
  starts: usize,
  entries: usize,
  count: usize,
  slopes: usize,
  width: usize,
  gradient: usize,
  touched: usize,
): void {
  const stride = width * 4;
  for (let i: usize = 0; i < count; i++, slopes += stride) {
    const first = entries + usize(load<u32>(starts + 4 * i)) * 8;
    const end = entries + usize(load<u32>(starts + 4 * i, 4)) * 8;
    for (let at = first; at < end; at += 8) {
      const token = load<u32>(at);
      const weight = loadSplat(at + 4);
      store<u8>(touched + token, 1);
      let to = gradient + token * stride;
      for (let from = slopes; from < slopes + stride; from += 4 * STEP, to += 4 * STEP) {
        store<Lanes>(to, multiplyAdd(weight, load<Lanes>(from), load<Lanes>(to)));
        store<Lanes>(to, multiplyAdd(weight, load<Lanes>(from, STEP), load<Lanes>(to, STEP)), STEP);
        store<Lanes>(
          to,
          multiplyAdd(weight, load<Lanes>(from, 2 * STEP), load<Lanes>(to, 2 * STEP)),
          2 * STEP,
        );
        store<Lanes>(
          to,
          multiplyAdd(weight, load<Lanes>(from, 3 * STEP), load<Lanes>(to, 3 * STEP)),
          3 * STEP,
        );
      }
    }
  }
}

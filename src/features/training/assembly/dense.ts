import {
  add as plus,
  greatest,
  Lanes,
  loadSplat,
  multiplyAdd,
  splat,
  STEP,
  wherePositive,
} from '../../../search/backends/wasm/assembly/lanes';

/** out = a b, but for its last `spare` columns. The entry (i, k) of `a` is its number `i * down + k * across`, so it may be read transposed. */
export function multiply(
  a: usize,
  down: usize,
  across: usize,
  b: usize,
  rows: usize,
  depth: usize,
  width: usize,
  out: usize,
  spare: usize,
): void {
  const stride = width * 4;
  down *= 4;
  for (let i: usize = 0; i < rows; i += 4) {
    for (let column: usize = 0; column < stride - 4 * spare; column += 2 * STEP) {
      let l0 = splat(0);
      let l1 = l0;
      let l2 = l0;
      let l3 = l0;
      let r0 = l0;
      let r1 = l0;
      let r2 = l0;
      let r3 = l0;
      let at = a + i * down;
      for (let from = b + column, end = from + depth * stride; from < end; from += stride) {
        const left = load<Lanes>(from);
        const right = load<Lanes>(from, STEP);
        let factor = loadSplat(at);
        l0 = multiplyAdd(factor, left, l0);
        r0 = multiplyAdd(factor, right, r0);
        factor = loadSplat(at + down);
        l1 = multiplyAdd(factor, left, l1);
        r1 = multiplyAdd(factor, right, r1);
        factor = loadSplat(at + 2 * down);
        l2 = multiplyAdd(factor, left, l2);
        r2 = multiplyAdd(factor, right, r2);
        factor = loadSplat(at + 3 * down);
        l3 = multiplyAdd(factor, left, l3);
        r3 = multiplyAdd(factor, right, r3);
        at += 4 * across;
      }
      let to = out + i * stride + column;
      store<Lanes>(to, l0);
      store<Lanes>(to, r0, STEP);
      store<Lanes>((to += stride), l1);
      store<Lanes>(to, r1, STEP);
      store<Lanes>((to += stride), l2);
      store<Lanes>(to, r2, STEP);
      store<Lanes>((to += stride), l3);
      store<Lanes>(to, r3, STEP);
    }
  }
}

export function transpose(from: usize, rows: usize, width: usize, out: usize): void {
  for (let i: usize = 0; i < rows; i++) {
    for (let j: usize = 0; j < width; j++, from += 4) {
      store<f32>(out + 4 * (j * rows + i), load<f32>(from));
    }
  }
}

/** Adds its transpose to a square matrix. */
export function symmetrize(matrix: usize, size: usize): void {
  for (let i: usize = 0; i < size; i++) {
    let across = matrix + 4 * i * size;
    for (let down = matrix + 4 * i, end = across + 4 * i; across <= end; across += 4) {
      const sum = load<f32>(across) + load<f32>(down);
      store<f32>(across, sum);
      store<f32>(down, sum);
      down += 4 * size;
    }
  }
}

/** Adds the first `columns` of each row of `from` to those of `to`. The two have widths of their own. */
export function add(
  from: usize,
  fromWidth: usize,
  rows: usize,
  columns: usize,
  to: usize,
  toWidth: usize,
): void {
  for (let i: usize = 0; i < rows; i++, from += 4 * fromWidth, to += 4 * toWidth) {
    for (let at: usize = 0; at < 4 * columns; at += STEP) {
      store<Lanes>(to + at, plus(load<Lanes>(to + at), load<Lanes>(from + at)));
    }
  }
}

export function rectify(from: usize, length: usize, out: usize): void {
  for (let at: usize = 0; at < 4 * length; at += STEP) {
    store<Lanes>(out + at, greatest(splat(0), load<Lanes>(from + at)));
  }
}

/** The reverse of `rectify`: clears the slopes of the units that were not active. */
export function passActive(active: usize, length: usize, slopes: usize): void {
  for (let at: usize = 0; at < 4 * length; at += STEP) {
    store<Lanes>(slopes + at, wherePositive(load<Lanes>(active + at), load<Lanes>(slopes + at)));
  }
}

export function dot(a: usize, b: usize, length: usize): f32 {
  let even: f32 = 0;
  let odd: f32 = 0;
  for (let at: usize = 0; at < 4 * length; at += 8) {
    even += load<f32>(a + at) * load<f32>(b + at);
    odd += load<f32>(a + at, 4) * load<f32>(b + at, 4);
  }
  return even + odd;
}

/** to = own × to + factor × from, for one row. */
export function mix(own: f32, to: usize, factor: f32, from: usize, length: usize): void {
  for (let at: usize = 0; at < 4 * length; at += STEP) {
    const kept = multiplyAdd(splat(own), load<Lanes>(to + at), splat(0));
    store<Lanes>(to + at, multiplyAdd(splat(factor), load<Lanes>(from + at), kept));
  }
}

/** Gives each row the length `radius`, and notes what it was multiplied by. A row of zeros stays one. */
export function normalize(
  points: usize,
  rows: usize,
  width: usize,
  radius: f32,
  factors: usize,
): void {
  for (let i: usize = 0; i < rows; i++, points += 4 * width) {
    const factor = radius / sqrt<f32>(dot(points, points, width) + 1e-12);
    store<f32>(factors + 4 * i, factor);
    mix(factor, points, 0, points, width);
  }
}

/** The reverse of `normalize`: turns the slopes along its results into those along its arguments. */
export function throughNorm(
  points: usize,
  rows: usize,
  width: usize,
  radius: f32,
  factors: usize,
  slopes: usize,
): void {
  for (let i: usize = 0; i < rows; i++, points += 4 * width, slopes += 4 * width) {
    const factor = load<f32>(factors + 4 * i);
    mix(factor, slopes, (-factor * dot(points, slopes, width)) / (radius * radius), points, width);
  }
}

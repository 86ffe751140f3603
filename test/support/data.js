/** Seeded data, much of it hostile to low-precision arithmetic. */

export function generator(seed) {
  let state = ((Math.imul(seed, 2654435761) >>> 0) % 2147483646) + 1;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  return {
    uniform,
    integer: (below) => Math.floor(uniform() * below),
    gaussian: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()),
  };
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Each gives a function from a row's number to the row. */
export const KINDS = {
  gaussian: (r, d) => () => times(d, r.gaussian),
  bytes: (r, d) => () => times(d, () => r.integer(256)),
  grid: (r, d) => () => times(d, () => r.integer(3) - 1),
  sparse: (r, d) => () => times(d, () => (r.uniform() < 0.1 ? r.integer(5) : 0)),
  duplicates(r, d) {
    const originals = times(5, () => times(d, r.gaussian));
    return () => [...originals[r.integer(5)]];
  },
  offset: (r, d) => () => times(d, () => 1.7e12 + r.integer(1000) / 8),
  outlier: (r, d) => (i) => times(d, () => (i % 97 === 3 ? 1e25 : 1) * r.gaussian()),
  huge: (r, d) => () => times(d, () => 1e30 * r.gaussian()),
  tiny: (r, d) => () => times(d, () => 1e-30 * r.gaussian()),
  mixedUnits: (r, d) => () => times(d, (j) => 10 ** ((j % 5) * 4 - 8) * r.gaussian()),
  /** Gaps far below float32's resolution, in two distant clusters. */
  nearTies: (r, d) => () => {
    const side = r.integer(2) * 1000;
    return times(d, () => side + 1 + r.integer(4) * 1e-10);
  },
  sorted: (r, d) => (i) => times(d, () => 5000 - i + r.uniform()),
  /** Few underlying factors, as in images, so that a projection prunes. */
  lowRank: (r, d) => () => {
    const weights = times(4, r.gaussian);
    return times(d, (j) =>
      weights.reduce(
        (sum, w, f) => sum + w * Math.cos(((f + 1) * j * Math.PI) / d),
        r.gaussian() / 20,
      ),
    );
  },
};

export function dataset({ kind, seed, rows, dimensions, queries, classes = 3 }) {
  const random = generator(seed);
  const make = KINDS[kind](random, dimensions);
  const training = times(rows, make);
  return {
    rows: training,
    labels: times(rows, () => random.integer(classes)),
    // Every third query is a training row, to meet distances of zero.
    queries: times(queries, (i) => (i % 3 === 2 ? [...training[random.integer(rows)]] : make(i))),
  };
}

/** Rows of 0 and 1. Each has a density of its own, so that some are all zeros, all ones or equal. */
export function bitRows(seed, rows, dimensions, queries) {
  const { uniform, integer } = generator(seed);
  const make = (i) => {
    const density = [0, 1, 0.02][i % 23] ?? uniform() ** 2;
    return times(dimensions, () => Number(uniform() < density));
  };
  return {
    rows: times(rows, make),
    labels: times(rows, () => integer(3)),
    queries: times(queries, make),
  };
}

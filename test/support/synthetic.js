/** Made-up tables in which it is known what matters. Each is an array of records. */
import { generator, times } from './data.js';

/** The class follows `signal` and `kind`. `loud` is noise in large units, and `quiet` in small ones. */
export function mixedTable(seed, rows) {
  const { gaussian, integer, uniform } = generator(seed);
  return times(rows, () => {
    const [signal, kind] = [gaussian(), integer(3)];
    return {
      loud: Math.round(1e5 * Math.exp(gaussian())),
      signal: Number(signal.toFixed(3)),
      quiet: uniform() < 0.1 ? null : Number(uniform().toFixed(2)),
      kind: ['red', 'green', 'blue'][kind],
      label: signal + (kind === 0 ? 1.5 : -0.5) + gaussian() / 5 > 0 ? 'yes' : 'no',
    };
  });
}

/** The price follows `area` alone. */
export function priceTable(seed, rows) {
  const { gaussian, uniform } = generator(seed);
  return times(rows, () => {
    const area = Math.round(300 + 1200 * uniform()) / 10;
    return {
      area,
      distance: Math.round(20_000 * uniform()),
      price: Math.round(3000 * area + 9000 * gaussian()),
    };
  });
}

export function shuffled(list, seed) {
  const { uniform } = generator(seed);
  return list
    .map((item) => [uniform(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

export const asCsv = (records) =>
  [Object.keys(records[0]), ...records.map(Object.values)].join('\n');

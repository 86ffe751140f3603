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

/** Made-up words, the same for the same seed. */
export function madeUpWords(seed, count) {
  const { integer } = generator(seed);
  return times(count, () =>
    times(3, () => 'bdfgklmnprstvz'[integer(14)] + 'aeiou'[integer(5)]).join(''),
  );
}

/** Each text has one word of its class, among common ones that say nothing. */
export function topicTexts(seed, rows, classes = 4) {
  const { integer } = generator(seed);
  const [topical, common] = [madeUpWords(1001, 6 * classes), madeUpWords(1002, 40)];
  const labels = times(rows, () => integer(classes));
  const texts = labels.map((label) =>
    times(7, () => common[integer(40)])
      .toSpliced(integer(8), 0, topical[6 * label + integer(6)])
      .join(' '),
  );
  return [texts, labels.map((label) => `topic ${label}`)];
}

/** The class is the sign of a product of two differences, which no weighing of the columns shows. */
export function interactingTable(seed, rows, gap = 1) {
  const { gaussian } = generator(seed);
  return times(rows, () => {
    const [a, c, u, v] = times(4, gaussian);
    return {
      a,
      b: a + gap * u,
      c,
      d: c + gap * v,
      noise: gaussian(),
      label: u * v > 0 ? 'same' : 'opposite',
    };
  });
}

/** A row a day, in which the price and three features are unrelated random walks. */
export function randomWalks(seed, rows) {
  const { gaussian } = generator(seed);
  let walks = [0, 0, 0, 0];
  return times(rows, (day) => {
    const [a, b, c, price] = (walks = walks.map((value) =>
      Number((value + gaussian()).toFixed(2)),
    ));
    return { date: new Date(Date.UTC(2020, 0, day + 1)).toJSON().slice(0, 10), a, b, c, price };
  });
}

/** Three answers from 0 to 9, so that rows match by chance, and a label that is wrong one time in four. */
export function surveyTable(seed, count) {
  const { integer, uniform } = generator(seed);
  return times(count, () => times(3, () => integer(10))).map(([a, b, c]) => ({
    a,
    b,
    c,
    label: uniform() < (a + b > 9 ? 0.75 : 0.25) ? 'yes' : 'no',
  }));
}

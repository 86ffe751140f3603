import { generator } from '../../test/support/data.js';

/** Standard normal rows, labelled by the signs of their first two coordinates. */
export function gaussianSet(rowCount, dimensions, queryCount) {
  const random = generator(1);
  const make = (count) => {
    const data = new Float32Array(count * dimensions);
    for (let i = 0; i < data.length; i++) data[i] = random.gaussian();
    return [
      data,
      Uint8Array.from(
        { length: count },
        (_, i) => (data[i * dimensions] > 0) + 2 * (data[i * dimensions + 1] > 0),
      ),
    ];
  };
  const [rows, labels] = make(rowCount);
  const [queries, truth] = make(queryCount);
  return { dimensions, rows, labels, queries, truth };
}

/** 50 MB: twelve measurements, a text column and a label. */
export function csvText() {
  const random = generator(2);
  const lines = [[...'abcdefghijkl', 'site', 'label'].join()];
  for (let bytes = 0; bytes < 50e6; bytes += lines.at(-1).length + 1) {
    const numbers = Array.from({ length: 12 }, (_, j) =>
      (50 + 10 * random.gaussian()).toFixed(j % 5),
    );
    lines.push(
      [
        ...numbers,
        ['north', 'south', 'east'][random.integer(3)],
        `class ${random.integer(5)}`,
      ].join(),
    );
  }
  return lines.join('\n');
}

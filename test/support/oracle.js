/** The rules written as plainly as possible, with no code from the product. */

const TOLERANCE = 1e-9;
const sum = (values) => values.reduce((a, b) => a + b, 0);
const largest = (values) => values.reduce((a, b) => Math.max(a, Math.abs(b)), 0);

function norm(values, p) {
  const top = largest(values);
  return top === 0 || p === Infinity
    ? top
    : top * sum(values.map((v) => (Math.abs(v) / top) ** p)) ** (1 / p);
}

export function distance(a, b, { metric = 'euclidean', p = 2 }) {
  const differences = a.map((value, j) => value - b[j]);
  if (metric === 'euclidean') return Math.sqrt(sum(differences.map((v) => v * v)));
  if (metric === 'manhattan') return sum(differences.map(Math.abs));
  if (metric === 'chebyshev') return largest(differences);
  if (metric === 'minkowski') return norm(differences, p);
  const [x, y] = [norm(a, 2), norm(b, 2)];
  return x === 0 || y === 0
    ? 1
    : Math.max(0, 1 - sum(a.map((value, j) => (value / x) * (b[j] / y))));
}

export function scaler(rows, scale = 'none') {
  if (scale === 'none') return (row) => row;
  const columns = rows[0].map((_, j) => {
    const values = rows.map((row) => row[j]);
    const [min, max] = [Math.min(...values), Math.max(...values)];
    const mean = min + sum(values.map((v) => v - min)) / values.length;
    const centred = values.map((v) => v - mean);
    const drift = sum(centred) / values.length;
    const deviation =
      norm(
        centred.map((v) => v - drift),
        2,
      ) / Math.sqrt(values.length);
    return scale === 'standard' ? [mean, deviation || 1] : [min, max - min || 1];
  });
  return (row) => row.map((value, j) => (value - columns[j][0]) / columns[j][1]);
}

export function sortedClasses(labels) {
  const distinct = [...new Set(labels)];
  return [
    ...distinct.filter((l) => typeof l === 'number').sort((a, b) => a - b),
    ...distinct.filter((l) => typeof l === 'string').sort(),
  ];
}

/** `distances` has one entry per row. */
export function vote(
  distances,
  labels,
  { k = 1, ties = 'include', weights = 'uniform', maxDistance = Infinity },
) {
  const all = distances
    .map((d, id) => ({ id, distance: d, label: labels[id] }))
    .sort((a, b) => a.distance - b.distance || a.id - b.id);
  const voters = all
    .filter(
      (row, i) =>
        i < k || (ties === 'include' && row.distance <= all[k - 1].distance * (1 + TOLERANCE)),
    )
    .filter((row) => row.distance <= maxDistance);
  const weight = (row) =>
    weights === 'uniform'
      ? 1
      : all[0].distance === 0
        ? Number(row.distance === 0)
        : 1 / row.distance;
  const tallies = sortedClasses(labels).map((label) => {
    const own = voters.filter((row) => row.label === label);
    return { label, votes: sum(own.map(weight)), nearest: own[0]?.distance ?? Infinity };
  });
  const total = sum(tallies.map(({ votes }) => votes));
  let leaders = tallies.filter(
    ({ votes }) => votes * (1 + TOLERANCE) >= largest(tallies.map((t) => t.votes)),
  );
  if (ties === 'include') {
    leaders = leaders.filter(
      ({ nearest }) => nearest <= Math.min(...leaders.map((t) => t.nearest)) * (1 + TOLERANCE),
    );
  }
  return {
    label: voters.length > 0 ? leaders[0].label : null,
    probabilities: tallies.map(({ votes }) => (total > 0 ? votes / total : 0)),
    neighbors: all.slice(0, k),
    tied: Math.max(0, voters.length - k),
  };
}

export function distances(rows, query, options) {
  const scale = scaler(rows, options.scale);
  return rows.map((row) => distance(scale(query), scale(row), options));
}

export function classify(rows, labels, query, options) {
  return vote(distances(rows, query, options), labels, options);
}

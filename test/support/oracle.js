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

/** Vincenty's formula for a sphere, which is precise at every distance. */
function greatCircle(...places) {
  const { sin, cos } = Math;
  const [[a, from], [b, to]] = places.map((place) => place.map((angle) => (angle * Math.PI) / 180));
  const across = Math.hypot(
    cos(b) * sin(to - from),
    cos(a) * sin(b) - sin(a) * cos(b) * cos(to - from),
  );
  return 6371.0088 * Math.atan2(across, sin(a) * sin(b) + cos(a) * cos(b) * cos(to - from));
}

export function distance(a, b, { metric = 'euclidean', p = 2 }) {
  if (metric === 'haversine') return greatCircle(a, b);
  const differences = a.map((value, j) => value - b[j]);
  if (metric === 'hamming') return differences.filter(Boolean).length / a.length;
  if (metric === 'jaccard') {
    return differences.filter(Boolean).length / a.filter((value, j) => value || b[j]).length || 0;
  }
  if (metric === 'euclidean') return Math.sqrt(sum(differences.map((v) => v * v)));
  if (metric === 'manhattan') return sum(differences.map(Math.abs));
  if (metric === 'chebyshev') return largest(differences);
  if (metric === 'minkowski') return norm(differences, p);
  const [x, y] = [norm(a, 2), norm(b, 2)];
  return x === 0 || y === 0
    ? 1
    : Math.max(0, 1 - sum(a.map((value, j) => (value / x) * (b[j] / y))));
}

/** Straight lines between the knots, and the line through the ends' slope beyond them. */
function interpolate(knots, value) {
  const next = knots.findIndex(([from]) => from > value);
  if (next <= 0) {
    const [[firstX, firstY], [lastX, lastY], [endX, endY]] = [0, -1, next].map((i) => knots.at(i));
    return endY + ((lastY - firstY) * ((value - endX) / (lastX - firstX)) || 0);
  }
  const [[x0, y0], [x1, y1]] = knots.slice(next - 1);
  return y0 + ((y1 - y0) * (value - x0)) / (x1 - x0);
}

function ranker(rows) {
  const columns = rows[0].map((_, j) => {
    const values = rows.map((row) => row[j]).sort((a, b) => a - b);
    const place = (value) => (values.indexOf(value) + values.lastIndexOf(value)) / 2;
    return [...new Set(values)].map((value) => [value, place(value) / (rows.length - 1)]);
  });
  return (row) => row.map((value, j) => interpolate(columns[j], value));
}

/** `learned` has the curves and weights that the product found, as only their use is checked here. */
export function scaler(rows, { scale = 'none', featureWeights, learned }) {
  const unweighted =
    scale === 'learned' ? follower(learned) : scale === 'rank' ? ranker(rows) : linear(rows, scale);
  return (row) => unweighted(row).map((value, j) => value * (featureWeights?.[j] ?? 1));
}

function follower({ starts, from, to, weight }) {
  const knots = Array.from(from, (value, i) => [value, to[i]]);
  return (row) =>
    row.map((value, j) => interpolate(knots.slice(starts[j], starts[j + 1]), value) * weight[j]);
}

function linear(rows, scale) {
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
function votersAmong(
  distances,
  labels,
  { k = 1, ties = 'include', weights = 'uniform', maxDistance = Infinity, sampleWeights },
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
  if (weights === 'auto' && all[0].distance === 0) {
    const copies = all.filter(({ distance }) => distance === 0);
    return { all, voters: copies, weight: (row) => sampleWeights?.[row.id] ?? 1 };
  }
  const closeness = {
    uniform: () => 1,
    distance: (row) => (all[0].distance === 0 ? Number(row.distance === 0) : 1 / row.distance),
    auto: (row) => (row.distance + all[k - 1].distance / 2) ** -4,
  }[weights];
  return { all, voters, weight: (row) => closeness(row) * (sampleWeights?.[row.id] ?? 1) };
}

export function average(distances, labels, options) {
  const { voters, weight } = votersAmong(distances, labels, options);
  const heard = voters.filter(weight).map(({ label }) => label);
  return {
    value: sum(voters.map((row) => row.label * weight(row))) / sum(voters.map(weight)),
    range: [Math.min(...heard), Math.max(...heard)],
  };
}

export function vote(distances, labels, options) {
  const { k = 1, ties = 'include', classWeights = {} } = options;
  const { all, voters, weight } = votersAmong(distances, labels, options);
  const factor = (label) =>
    classWeights === 'balanced'
      ? 1 / labels.filter((each) => each === label).length
      : (classWeights[label] ?? 1);
  const tallies = sortedClasses(labels).map((label) => {
    const own = voters.filter((row) => row.label === label);
    return {
      label,
      votes: factor(label) * sum(own.map(weight)),
      nearest: own[0]?.distance ?? Infinity,
    };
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
  const scale = scaler(rows, options);
  return rows.map((row) => distance(scale(query), scale(row), options));
}

export function classify(rows, labels, query, options) {
  return vote(distances(rows, query, options), labels, options);
}

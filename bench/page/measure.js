/** What the measurements in a page share. */

export function median(values) {
  return [...values].sort((a, b) => a - b)[values.length >> 1];
}

/** In milliseconds. */
export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { time: performance.now() - start, result };
}

export async function medianTime(repeats, work) {
  const times = [];
  for (let i = 0; i < repeats; i++) times.push((await timed(() => work(i))).time);
  return median(times);
}

/** Adds `stall`: the longest gap between the ticks of a 4 ms timer while `work` ran. */
export async function watched(work) {
  let last = performance.now();
  let stall = 0;
  const tick = () => {
    stall = Math.max(stall, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(tick, 4);
  const outcome = await work();
  clearInterval(timer);
  tick();
  return { ...outcome, stall };
}

/** `part` gives the contents of one of a set's files. */
export async function setOf(part) {
  return {
    dimensions: Number(new TextDecoder().decode(await part('dimensions'))),
    rows: new Float32Array(await part('rows')),
    labels: new Uint8Array(await part('labels')),
    queries: new Float32Array(await part('queries')),
    truth: new Uint8Array(await part('truth')),
  };
}

export function load(name) {
  return setOf(async (file) => (await fetch(`/build/bench-data/${name}/${file}`)).arrayBuffer());
}

/** The queries from `start` on, in the form that the classifier takes. */
export function someQueries({ queries, dimensions }, count, start = 0) {
  return { data: queries.subarray(start * dimensions, (start + count) * dimensions), dimensions };
}

export function nested(data, dimensions) {
  return Array.from({ length: data.length / dimensions }, (_, i) =>
    Array.from(data.subarray(i * dimensions, (i + 1) * dimensions)),
  );
}

export function countRight(predicted, truth) {
  return predicted.filter((label, i) => label === truth[i]).length;
}

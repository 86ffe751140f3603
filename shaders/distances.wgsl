// Computes the distance from every query to every training row in a range, and appends those
// within the query's limit to a list. Selection and voting happen on the CPU.
//
// Rows and queries are both stored in blocks of 64, coordinate by coordinate: a vec4 holds one
// coordinate of four rows, and 16 neighbouring threads read 256 contiguous bytes.

const MANHATTAN = 0u;
const EUCLIDEAN = 1u; // Also cosine, whose rows arrive as unit vectors.
const CHEBYSHEV = 2u;
const MINKOWSKI = 3u;
override METRIC: u32 = EUCLIDEAN;

const SIDE = 16u; // Threads on each side of a workgroup, and vec4s across a block.
const BLOCK = 64u;
const ROW_BITS = 20u;
const TINY = 1e-30; // Keeps division and log2 away from zero, where WGSL promises nothing.

struct Range {
  width: u32,
  firstRow: u32, // A multiple of BLOCK.
  rowCount: u32,
  queryCount: u32,
  p: f32,
}

struct Hit {
  pair: u32, // query << ROW_BITS | row within the range
  distance: f32,
}

struct Hits {
  count: atomic<u32>, // May exceed the list's length: the CPU then splits the range.
  finishedWorkgroups: atomic<u32>, // Proof that the dispatch ran.
  list: array<Hit>,
}

@group(0) @binding(0) var<uniform> range: Range;
@group(0) @binding(1) var<storage, read> rows: array<vec4f>;
@group(0) @binding(2) var<storage, read> queries: array<vec4f>;
@group(0) @binding(3) var<storage, read> limits: array<f32>;
@group(0) @binding(4) var<storage, read_write> hits: Hits;

var<workgroup> rowTile: array<vec4f, SIDE * SIDE>;
var<workgroup> queryTile: array<vec4f, SIDE * SIDE>;

// Four distances in the making. Minkowski's sum is relative to the largest difference so far, so
// that no power overflows or vanishes.
struct Partial {
  sum: vec4f,
  largest: vec4f,
}

fn accumulate(partial: Partial, difference: vec4f) -> Partial {
  if METRIC == EUCLIDEAN {
    return Partial(fma(difference, difference, partial.sum), partial.largest);
  }
  let size = abs(difference);
  if METRIC == MANHATTAN {
    return Partial(partial.sum + size, partial.largest);
  }
  let largest = max(partial.largest, size);
  if METRIC == CHEBYSHEV {
    return Partial(partial.sum, largest);
  }
  let ratio = max(min(partial.largest, size) / max(largest, vec4f(TINY)), vec4f(TINY));
  let term = exp2(max(range.p * log2(ratio), vec4f(-100.0)));
  return Partial(select(partial.sum + term, partial.sum * term + 1.0, size > partial.largest), largest);
}

fn complete(partial: Partial) -> vec4f {
  if METRIC == EUCLIDEAN {
    return sqrt(max(partial.sum, vec4f(TINY)));
  }
  if METRIC == MANHATTAN {
    return partial.sum;
  }
  if METRIC == CHEBYSHEV {
    return partial.largest;
  }
  return partial.largest * exp2(log2(max(partial.sum, vec4f(1.0))) / range.p);
}

fn report(query: u32, firstRow: u32, distances: vec4f) {
  if query >= range.queryCount {
    return;
  }
  let within = distances <= vec4f(limits[query]);
  if !any(within) {
    return;
  }
  for (var i = 0u; i < 4u; i++) {
    if within[i] && firstRow + i < range.rowCount {
      let slot = atomicAdd(&hits.count, 1u);
      if slot < arrayLength(&hits.list) {
        hits.list[slot] = Hit((query << ROW_BITS) | (firstRow + i), distances[i]);
      }
    }
  }
}

// For batches, tiled like a matrix product. A workgroup takes 64 rows by 64 queries through shared
// memory, 16 coordinates at a time, and each thread keeps 4 × 4 distances in registers.
@compute @workgroup_size(SIDE, SIDE)
fn manyQueries(
  @builtin(workgroup_id) tile: vec3u,
  @builtin(local_invocation_id) thread: vec3u,
  @builtin(local_invocation_index) index: u32,
) {
  let rowBlock = (range.firstRow / BLOCK + tile.x) * range.width * SIDE;
  let queryBlock = tile.y * range.width * SIDE;
  var a = Partial();
  var b = Partial();
  var c = Partial();
  var d = Partial();
  for (var first = 0u; first < range.width; first += SIDE) {
    let steps = min(SIDE, range.width - first);
    if thread.y < steps {
      rowTile[index] = rows[rowBlock + first * SIDE + index];
      queryTile[index] = queries[queryBlock + first * SIDE + index];
    }
    workgroupBarrier();
    for (var j = 0u; j < steps; j++) {
      let row = rowTile[j * SIDE + thread.x];
      let query = queryTile[j * SIDE + thread.y];
      a = accumulate(a, row - query.x);
      b = accumulate(b, row - query.y);
      c = accumulate(c, row - query.z);
      d = accumulate(d, row - query.w);
    }
    workgroupBarrier();
  }
  let firstRow = tile.x * BLOCK + thread.x * 4u;
  let firstQuery = tile.y * BLOCK + thread.y * 4u;
  report(firstQuery, firstRow, complete(a));
  report(firstQuery + 1u, firstRow, complete(b));
  report(firstQuery + 2u, firstRow, complete(c));
  report(firstQuery + 3u, firstRow, complete(d));
  if index == 0u {
    atomicAdd(&hits.finishedWorkgroups, 1u);
  }
}

// For a few queries, where memory bandwidth is the limit. A workgroup takes 64 rows and one query,
// and splits the coordinates 16 ways. The norm of the 16 partial norms is the whole norm.
@compute @workgroup_size(SIDE, SIDE)
fn oneQuery(
  @builtin(workgroup_id) tile: vec3u,
  @builtin(local_invocation_id) thread: vec3u,
  @builtin(local_invocation_index) index: u32,
) {
  let rowBlock = (range.firstRow / BLOCK + tile.x) * range.width * SIDE;
  var part = Partial();
  for (var j = thread.y; j < range.width; j += SIDE) {
    part = accumulate(part, rows[rowBlock + j * SIDE + thread.x] - queries[j * SIDE + tile.y / 4u][tile.y % 4u]);
  }
  rowTile[index] = complete(part);
  workgroupBarrier();
  if thread.y == 0u {
    var whole = Partial();
    for (var j = 0u; j < SIDE; j++) {
      whole = accumulate(whole, rowTile[j * SIDE + thread.x]);
    }
    report(tile.y, tile.x * BLOCK + thread.x * 4u, complete(whole));
  }
  if index == 0u {
    atomicAdd(&hits.finishedWorkgroups, 1u);
  }
}

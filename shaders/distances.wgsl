// Computes the distance from every query to every training row in a range, as a lower and an upper
// bound. Selection and voting happen on the CPU. One of the products files goes before this one.
//
// A point is a record of 32-bit words: a header, as in the SIMD scan, and then four 8-bit codes, 32 bits
// or one float32 per word. Records are interleaved in groups of four, so a vec4 is one word of each.

const MANHATTAN = 0u;
const EUCLIDEAN = 1u; // Also cosine, whose rows arrive as unit vectors.
const CHEBYSHEV = 2u;
const MINKOWSKI = 3u;
override METRIC: u32 = EUCLIDEAN;

const FLOATS = 0u;
const CODES = 1u;
const DIFFERING = 2u; // Bits. The squared distance is the number of columns that differ,
const DICE = 3u; // or twice that over the ones of both rows.
override FORMAT: u32 = CODES;

const HEADER = 8u;
const SCALE = 0u;
const SQUARES = 2u;
const ERROR = 3u;
const EXCESS = 4u;

const SIDE = 16u; // Threads on each side of a workgroup, and groups of four in a block.
const BLOCK = 64u;
const STRIDE = 17u; // Of a shared tile, so that neither writing nor reading it meets in one bank.
const ROW_BITS = 20u;
const TINY = 1e-30; // Keeps division, roots and log2 away from zero, where WGSL promises nothing.
const HUGE_BITS = 0x7d000000u; // About 1e37, in place of an infinity, for the same reason.
const MARGIN = 1.0 / 131072.0; // Covers the rounding of a few operations.

struct Range {
  words: u32,
  firstRow: u32, // A multiple of BLOCK.
  rowCount: u32,
  queryCount: u32,
  firstResult: u32, // Where oneQuery starts to write.
  p: f32,
  relative: f32, // A float32 sum is within this factor of the truth.
  maxError: f32, // Two points' errors add up to at most this.
}

struct Results {
  count: atomic<u32>, // Of hits. It may exceed their room: the CPU then splits the range.
  finishedWorkgroups: atomic<u32>, // Proof that the dispatch ran.
  words: array<u32>,
}

@group(0) @binding(0) var<uniform> range: Range;
@group(0) @binding(1) var<storage, read> rows: array<vec4u>;
@group(0) @binding(2) var<storage, read> queries: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> results: Results;
@group(0) @binding(4) var<storage, read> limits: array<f32>;

var<workgroup> rowTile: array<vec4u, SIDE * STRIDE>;
var<workgroup> queryTile: array<vec4u, SIDE * STRIDE>;

// Four distances in the making. Minkowski's sum is relative to the largest difference so far, so
// that no power overflows or vanishes. Euclidean codes have only their exact dot product.
struct Partial {
  sum: vec4f,
  largest: vec4f,
  dotProduct: vec4i,
}

struct Bounds {
  lower: vec4f,
  upper: vec4f,
}

fn byDotProduct() -> bool {
  return FORMAT != FLOATS && METRIC == EUCLIDEAN;
}

fn dotProducts(rows: vec4u, query: u32) -> Products {
  if FORMAT >= DIFFERING {
    return Products(countOneBits(rows & vec4u(query)));
  }
  return products(rows, query);
}

fn coordinate(words: vec4u, part: u32) -> vec4f {
  if FORMAT == FLOATS {
    return bitcast<vec4f>(words);
  }
  return vec4f(bitcast<vec4i>(words << vec4u(24u - 8u * part)) >> vec4u(24u));
}

fn accumulate(partial: Partial, difference: vec4f) -> Partial {
  var next = partial;
  let size = abs(difference);
  if METRIC == EUCLIDEAN {
    next.sum = fma(difference, difference, partial.sum);
  } else if METRIC == MANHATTAN {
    next.sum += size;
  } else {
    next.largest = max(partial.largest, size);
  }
  if METRIC == MINKOWSKI {
    let ratio = max(min(partial.largest, size) / max(next.largest, vec4f(TINY)), vec4f(TINY));
    let term = exp2(max(range.p * log2(ratio), vec4f(-100.0)));
    next.sum = select(partial.sum + term, partial.sum * term + 1.0, size > partial.largest);
  }
  return next;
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

fn queryField(query: u32, field: u32) -> u32 {
  return queries[query / 4u * range.words + field][query % 4u];
}

// `group` is where the four rows' records start. docs/architecture.md proves these bounds.
fn bound(partial: Partial, group: u32, query: u32) -> Bounds {
  var least: vec4f;
  var most: vec4f;
  if byDotProduct() {
    let squares = bitcast<vec4f>(rows[group + SQUARES]) + bitcast<f32>(queryField(query, SQUARES));
    let scales = bitcast<vec4f>(rows[group + SCALE]) * bitcast<f32>(queryField(query, SCALE));
    let overlap = 2.0 * scales * vec4f(partial.dotProduct);
    let factor = select(vec4f(1.0), 2.0 / max(squares, vec4f(1.0)), FORMAT == DICE);
    least = sqrt(max(factor * (squares * (1.0 - MARGIN) - overlap), vec4f(TINY)));
    most = sqrt(max(factor * (squares * (1.0 + MARGIN) - overlap), vec4f(TINY)));
  } else {
    let computed = complete(partial);
    least = computed / range.relative;
    most = computed * range.relative;
  }
  let errors = bitcast<vec4f>(rows[group + ERROR]) + bitcast<f32>(queryField(query, ERROR));
  let error = min(errors, vec4f(range.maxError)) * (1.0 + MARGIN);
  let excess = bitcast<vec4f>(min(rows[group + EXCESS], vec4u(HUGE_BITS)))
    + bitcast<f32>(min(queryField(query, EXCESS), HUGE_BITS));
  return Bounds(least * (1.0 - MARGIN) - error, (most + error + excess) * (1.0 + MARGIN));
}

// Appends the pairs within the query's limit, each as (query << ROW_BITS | row, lower, upper).
fn report(partial: Partial, group: u32, firstRow: u32, query: u32) {
  if query >= range.queryCount {
    return;
  }
  let bounds = bound(partial, group, query);
  let within = bounds.lower <= vec4f(limits[query]);
  if !any(within) {
    return;
  }
  for (var i = 0u; i < 4u; i++) {
    if within[i] && firstRow + i < range.rowCount {
      let slot = atomicAdd(&results.count, 1u);
      if slot < arrayLength(&results.words) / 3u {
        results.words[3u * slot] = (query << ROW_BITS) | (firstRow + i);
        results.words[3u * slot + 1u] = bitcast<u32>(bounds.lower[i]);
        results.words[3u * slot + 2u] = bitcast<u32>(bounds.upper[i]);
      }
    }
  }
}

// For batches, tiled like a matrix product. A workgroup takes 64 rows by 64 queries through shared
// memory, 16 words or floats at a time, and each thread keeps 4 × 4 distances in registers.
@compute @workgroup_size(SIDE, SIDE)
fn manyQueries(
  @builtin(workgroup_id) tile: vec3u,
  @builtin(local_invocation_id) thread: vec3u,
  @builtin(local_invocation_index) index: u32,
) {
  let firstGroup = range.firstRow / 4u + tile.x * SIDE;
  var a = Partial();
  var b = Partial();
  var c = Partial();
  var d = Partial();
  // Unless words are multiplied whole, codes become floats as they enter the tile, and so only once.
  let whole = FORMAT >= DIFFERING || (byDotProduct() && PACKED);
  let parts = select(1u, 4u, FORMAT == CODES && !whole);
  for (var first = HEADER; first < range.words; first += SIDE / parts) {
    let steps = min(SIDE, (range.words - first) * parts);
    if thread.x < steps {
      let word = first + thread.x / parts;
      let row = rows[(firstGroup + thread.y) * range.words + word];
      let query = queries[(tile.y * SIDE + thread.y) * range.words + word];
      let at = thread.y * STRIDE + thread.x;
      rowTile[at] = select(bitcast<vec4u>(coordinate(row, thread.x % parts)), row, whole);
      queryTile[at] = select(bitcast<vec4u>(coordinate(query, thread.x % parts)), query, whole);
    }
    workgroupBarrier();
    var sums = array<Products, 4>();
    for (var j = 0u; j < steps; j++) {
      let row = rowTile[thread.x * STRIDE + j];
      let query = queryTile[thread.y * STRIDE + j];
      let values = bitcast<vec4f>(row);
      let others = bitcast<vec4f>(query);
      if whole {
        sums[0] += dotProducts(row, query.x);
        sums[1] += dotProducts(row, query.y);
        sums[2] += dotProducts(row, query.z);
        sums[3] += dotProducts(row, query.w);
      } else if byDotProduct() {
        sums[0] += Products(values * others.x);
        sums[1] += Products(values * others.y);
        sums[2] += Products(values * others.z);
        sums[3] += Products(values * others.w);
      } else {
        a = accumulate(a, values - others.x);
        b = accumulate(b, values - others.y);
        c = accumulate(c, values - others.z);
        d = accumulate(d, values - others.w);
      }
    }
    a.dotProduct += vec4i(sums[0]);
    b.dotProduct += vec4i(sums[1]);
    c.dotProduct += vec4i(sums[2]);
    d.dotProduct += vec4i(sums[3]);
    workgroupBarrier();
  }
  let group = (firstGroup + thread.x) * range.words;
  let firstRow = tile.x * BLOCK + thread.x * 4u;
  let firstQuery = tile.y * BLOCK + thread.y * 4u;
  report(a, group, firstRow, firstQuery);
  report(b, group, firstRow, firstQuery + 1u);
  report(c, group, firstRow, firstQuery + 2u);
  report(d, group, firstRow, firstQuery + 3u);
  if index == 0u {
    atomicAdd(&results.finishedWorkgroups, 1u);
  }
}

// For a few queries, where memory bandwidth and latency are the limits. A workgroup takes 64 rows and
// one query, and splits the words 16 ways. The norm of the 16 partial norms is the whole norm. It
// needs no limit, as it writes (lower, upper) for every row, one query after another.
@compute @workgroup_size(SIDE, SIDE)
fn oneQuery(
  @builtin(workgroup_id) tile: vec3u,
  @builtin(local_invocation_id) thread: vec3u,
  @builtin(local_invocation_index) index: u32,
) {
  let group = (range.firstRow / 4u + tile.x * SIDE + thread.y) * range.words;
  var share = Partial();
  for (var word = HEADER + thread.x; word < range.words; word += SIDE) {
    let row = rows[group + word];
    let query = queryField(tile.y, word);
    if byDotProduct() {
      share.dotProduct += vec4i(dotProducts(row, query));
    } else {
      for (var part = 0u; part < select(4u, 1u, FORMAT == FLOATS); part++) {
        share = accumulate(share, coordinate(row, part) - coordinate(vec4u(query), part));
      }
    }
  }
  rowTile[thread.y * STRIDE + thread.x] = select(bitcast<vec4u>(complete(share)), bitcast<vec4u>(share.dotProduct), byDotProduct());
  workgroupBarrier();
  if thread.x == 0u {
    var whole = Partial();
    for (var j = 0u; j < SIDE; j++) {
      let each = rowTile[thread.y * STRIDE + j];
      if byDotProduct() {
        whole.dotProduct += bitcast<vec4i>(each);
      } else {
        whole = accumulate(whole, bitcast<vec4f>(each));
      }
    }
    let bounds = bound(whole, group, tile.y);
    for (var i = 0u; i < 4u; i++) {
      let row = tile.x * BLOCK + thread.y * 4u + i;
      if row < range.rowCount {
        let at = range.firstResult + 2u * (tile.y * range.rowCount + row);
        results.words[at] = bitcast<u32>(bounds.lower[i]);
        results.words[at + 1u] = bitcast<u32>(bounds.upper[i]);
      }
    }
  }
  if index == 0u {
    atomicAdd(&results.finishedWorkgroups, 1u);
  }
}

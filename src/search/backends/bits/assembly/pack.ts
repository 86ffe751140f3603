/** Packs rows of 0 and 1 into bits, by row and by column. */

/** A block is 128 rows, which is one vector per column. A column's vectors for `GROUP` blocks share a cache line. */
export const BLOCK: usize = 128;
export const GROUP: usize = 4;

/** The bytes of a packed row, a multiple of 16. It has at least one column more than the rows, all zeros. */
export let rowSize: usize;
/** The packed rows in the order of loading, and a count of ones for each. */
export let packed: usize, ones: usize;
/** `order` lists the packed rows by rising count, and `columns` has them in that order. */
export let order: usize, columns: usize, rowCount: usize;

export function setBits(
  count: usize,
  size: usize,
  packedAt: usize,
  onesAt: usize,
  orderAt: usize,
  columnsAt: usize,
): void {
  rowCount = count;
  rowSize = size;
  packed = packedAt;
  ones = onesAt;
  order = orderAt;
  columns = columnsAt;
}

/** From `count` rows of `width` bytes, which become the packed rows from `first` on. */
export function packRows(source: usize, width: usize, first: usize, count: usize): void {
  for (let row = first; row < first + count; row++, source += width) {
    let sum: u32 = 0;
    for (let j: usize = 0, to = packed + row * rowSize; j < width; j += 16, to += 2) {
      let bits: u32 = i8x16.bitmask(i16x8.shl(v128.load(source + j), 7));
      if (j + 16 > width) bits &= (1 << u32(width - j)) - 1;
      store<u16>(to, bits);
      sum += popcnt(bits);
    }
    store<u32>(ones + (row << 2), sum);
  }
}

/** The packed row that comes at a position of the order. Beyond the end, the last. */
export function rowAt(position: usize): usize {
  return load<u32>(order + (min(position, rowCount - 1) << 2));
}

/** The vector of a block's first column. Those of further columns follow at 64 bytes each. */
export function columnsOf(block: usize): usize {
  return columns + (block / GROUP) * (rowSize << 9) + ((block % GROUP) << 4);
}

/** Transposes blocks, 16 rows at a time. `scratch` has room for that many packed rows. */
export function transpose(first: usize, end: usize, scratch: usize): void {
  for (let position = first * BLOCK; position < end * BLOCK; position += 16) {
    for (let i: usize = 0; i < 16; i++) {
      const from = packed + rowAt(position + i) * rowSize;
      for (let j: usize = 0; j < rowSize; j++) {
        store<u8>(scratch + (j << 4) + i, load<u8>(from + j));
      }
    }
    const to = columnsOf(position / BLOCK) + ((position % BLOCK) >> 3);
    for (let j: usize = 0; j < rowSize; j++) {
      let bytes = v128.load(scratch + (j << 4));
      for (let bit = 7; bit >= 0; bit--, bytes = i8x16.add(bytes, bytes)) {
        store<u16>(to + (((j << 3) + bit) << 6), i8x16.bitmask(bytes));
      }
    }
  }
}

/** A spreadsheet's names for cells and blocks. Rows and columns count from 0. */

/** Both ends are included. */
export interface Block {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}

export function addressOf(row: number, column: number): string {
  return columnLetters(column) + (row + 1);
}

export function rangeOf({ top, left, bottom, right }: Block): string {
  return `${addressOf(top, left)}:${addressOf(bottom, right)}`;
}

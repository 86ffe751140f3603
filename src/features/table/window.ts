/** Some of a grid's columns and rows, less those that are hidden. Rows keep their numbers. */
import { inBlocks } from '../../base/scheduling.js';
import { addressOf, type Block } from './address.js';
import type { Cell, Cells, TypedCell } from './cells.js';
import { cellText, type Grid } from './table.js';

const EVERYTHING: Block = { top: 0, left: 0, bottom: Infinity, right: Infinity };

export class Window implements Cells {
  readonly count: number;
  readonly grid: Grid;
  readonly #block: Block;
  /** The grid's columns that show, where some are hidden. */
  readonly #shown?: number[];

  constructor(grid: Grid, block = EVERYTHING) {
    const { left, right, bottom } = block;
    const hidden = grid.hidden?.columns;
    this.grid = grid;
    this.#block = block;
    this.count = Math.min(grid.cells.count, bottom + 1);
    if (hidden?.size) {
      this.#shown = Array.from(
        { length: Math.min(right + 1, grid.cells.width(0)) - left },
        (_, j) => left + j,
      ).filter((column) => !hidden.has(column));
    }
  }

  /** The grid's own cells where they have the same columns, as those are quicker to read. */
  get cells(): Cells {
    return this.#block.left === 0 && !this.#shown ? this.grid.cells : this;
  }

  /** From the window's column `left` to its column `right`. */
  narrowed(left: number, right: number): Window {
    return new Window(this.grid, {
      ...this.#block,
      left: this.columnAt(left),
      right: this.columnAt(right),
    });
  }

  columnAt(column: number): number {
    return this.#shown
      ? (this.#shown[column] ?? this.grid.cells.width(0))
      : this.#block.left + column;
  }

  width(row: number): number {
    const { left, right } = this.#block;
    const { cells, hidden } = this.grid;
    const end = hidden && right < Infinity ? right + 1 : Math.min(cells.width(row), right + 1);
    return this.#shown
      ? this.#shown.findLastIndex((column) => column < end) + 1
      : Math.max(0, end - left);
  }

  at(row: number, column: number): Cell {
    return this.grid.cells.at(row, this.columnAt(column));
  }

  typed(row: number, column: number): TypedCell | undefined {
    return this.grid.cells.typed?.(row, this.columnAt(column));
  }

  texts(row: number): string[] {
    return Array.from({ length: this.width(row) }, (_, column) => cellText(this.at(row, column)));
  }

  isEmptyFrom(row: number, first: number): boolean {
    for (let column = first, end = this.width(row); column < end; column++) {
      if (cellText(this.at(row, column)) !== '') return false;
    }
    return true;
  }

  /** Whether a row of the grid shows, and is one of its own. */
  has(row: number): boolean {
    return !this.grid.hidden?.rows.has(row) && !this.grid.continued?.has(row);
  }

  /** The first rows that show something. */
  filledRows(limit: number, from = this.#block.top): number[] {
    const rows: number[] = [];
    for (let row = from; row < this.count && rows.length < limit; row++) {
      if (this.has(row) && !this.isEmptyFrom(row, 0)) rows.push(row);
    }
    return rows;
  }

  /** The address of a cell that shows to the left or the right of a block. */
  async firstBeside(
    { top, left, bottom, right }: Block,
    signal?: AbortSignal,
  ): Promise<string | undefined> {
    const { cells, hidden } = this.grid;
    let found: string | undefined;
    const rows = this.#block.right === Infinity && left === 0 ? 0 : bottom + 1 - top;
    await inBlocks(rows, 8, { signal }, (start, end) => {
      for (let row = top + start; row < top + end && !found; row++) {
        for (let column = 0; column < cells.width(row) && !found; column++) {
          if (column === left) column = right;
          else if (!hidden?.columns.has(column) && cellText(cells.at(row, column)) !== '') {
            found = addressOf(row, column);
          }
        }
      }
    });
    return found;
  }

  /** How many hidden rows and columns have something in them, from one row up to another. */
  hiddenIn(first: number, end: number): { rows: number; columns: number } {
    const { cells, hidden } = this.grid;
    const { left, right } = this.#block;
    const isUsed = (column: number): boolean =>
      column >= left - 1 && column <= right + 1 && cells.at(first, column) !== '';
    return {
      rows: [...(hidden?.rows ?? [])].filter(
        (row) => row >= first && row < end && !this.isEmptyFrom(row, 0),
      ).length,
      columns: [...(hidden?.columns ?? [])].filter(isUsed).length,
    };
  }
}

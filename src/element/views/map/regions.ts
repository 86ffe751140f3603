/** Has the model predict a grid of cells, coarse first and then sharper, while time allows. */
import type { Label } from '../../../model/label.js';
import { nearestAllowed } from '../../../search/metrics/metrics.js';
import { levelOf, type Palette } from '../symbols.js';
import type { Surface } from './layers.js';

/** Cells a side. Up to `FULL` every cell is predicted; beyond it only those next to a border. */
const LEVELS = [8, 64, 256, 512, 1024];
const SLOW_LEVELS = [8, 16, 32, 64, 128, 256];
export const FULL = 256;

/** A level that is expected to take longer than this is not started. */
const LEVEL_BUDGET_MS = 2500;

/** One call should take about this long, as the user's own calls wait for it. */
const CALL_MS = 80;
const CALL_NUMBERS = 1 << 20;

/** Few enough that a small model's map never counts as a job worth starting workers for. */
const CALL_CELLS = 1024;

export const NO_CLASS = -1;

/** Per cell, row by row, a position in the classes or the shades. */
export interface Regions {
  side: number;
  cells: Int32Array;
}

/** Gives the position of a label in the classes, or in a regression that of its shade. */
export function positionsIn({ slots, range }: Palette): (label: Label | null) => number {
  const positions = new Map(slots.map((label, position) => [label, position]));
  return (label) =>
    range && label !== null ? levelOf(label as number, range) : (positions.get(label!) ?? NO_CLASS);
}

/** Whether a cell has a neighbour of another class, to its right or below, or is such a neighbour. */
function borders({ side, cells }: Regions): Uint8Array {
  const onBorder = new Uint8Array(cells.length);
  for (let i = 0; i < cells.length; i++) {
    if ((i + 1) % side !== 0 && cells[i] !== cells[i + 1]) onBorder[i] = onBorder[i + 1] = 1;
    if (i + side < cells.length && cells[i] !== cells[i + side]) {
      onBorder[i] = onBorder[i + side] = 1;
    }
  }
  return onBorder;
}

/** The next level's cells, and those of them that need predicting. */
function subdivide(before: Regions | undefined, side: number): [Int32Array, Uint32Array] {
  const cells = new Int32Array(side * side);
  const open = new Uint32Array(cells.length);
  const onBorder = before && side > FULL ? borders(before) : undefined;
  let count = 0;
  for (let y = 0, i = 0; y < side; y++) {
    for (let x = 0; x < side; x++, i++) {
      const parent = (y >> 1) * (side >> 1) + (x >> 1);
      if (onBorder && !onBorder[parent]) cells[i] = before!.cells[parent];
      else open[count++] = i;
    }
  }
  return [cells, open.subarray(0, count)];
}

export async function* computeRegions(
  { viewport: { x, y }, row, scene }: Surface,
  predict: (rows: { data: Float64Array; dimensions: number }) => Promise<(Label | null)[]>,
): AsyncGenerator<Regions> {
  const { metric } = scene.options;
  const dimensions = row.length;
  const positionOf = positionsIn(scene);
  // A regression has no class borders to refine.
  const finest = Math.max(FULL, scene.range ? 0 : x.length * devicePixelRatio);
  // A cell stands for the nearest values that the metric takes, such as a latitude up to a pole.
  const place = (data: Float64Array, i: number, axis: typeof x, share: number): void => {
    if (!axis.feature) return;
    const { column } = axis.feature;
    data[i * dimensions + column] = nearestAllowed(metric, axis.value(share * axis.length), column);
  };
  let regions: Regions | undefined;
  let msPerCell = Infinity;
  let batch = LEVELS[0] ** 2;
  for (let side: number | undefined = LEVELS[0]; side;) {
    const [cells, open] = subdivide(regions, side);
    if (side > FULL && open.length * msPerCell > LEVEL_BUDGET_MS) return;
    for (let start = 0; start < open.length;) {
      const part = open.subarray(start, start + batch);
      const data = new Float64Array(part.length * dimensions);
      for (let i = 0; i < part.length; i++) {
        for (let j = 0; j < dimensions; j++) data[i * dimensions + j] = row[j];
        place(data, i, x, ((part[i] % side) + 0.5) / side);
        place(data, i, y, (Math.floor(part[i] / side) + 0.5) / side);
      }
      const began = performance.now();
      const labels = await predict({ data, dimensions });
      // The best rate so far, as a call may also have built an index or waited its turn.
      msPerCell = Math.min(msPerCell, (performance.now() - began + 0.1) / part.length);
      batch = Math.ceil(
        Math.min(
          CALL_CELLS,
          CALL_NUMBERS / dimensions,
          Math.max(LEVELS[0] ** 2, CALL_MS / msPerCell),
        ),
      );
      for (let i = 0; i < part.length; i++) cells[part[i]] = positionOf(labels[i]);
      start += part.length;
    }
    yield (regions = { side, cells });
    const done: number = side;
    const affordable = (next: number): boolean =>
      next > FULL || next * next * msPerCell <= LEVEL_BUDGET_MS || next <= SLOW_LEVELS[1];
    const next = [LEVELS, SLOW_LEVELS].map((levels) => levels.find((level) => level > done));
    side =
      done >= finest ? undefined : next.find((level) => level !== undefined && affordable(level));
  }
}

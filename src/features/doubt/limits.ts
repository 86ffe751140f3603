/** Cross-conformal prediction: the limits that a share of the held-out rows stay within. */
import type { InForce } from '../../model/options.js';
import type { Calibration } from './plugin.js';

/** An interval's width is in proportion to the neighbours' spread plus one of these multiples of the mean spread. */
const FLOORS = [8, 4, 2, 1, 0.5, 0.25];

/** With too few rows for `unknown`, a row must be this many times as strange as the strangest. */
const FAR = 1.5;

/** Copies, or new rows, get limits of their own from this many on. */
const OWN_CASE = 30;

export interface Limits {
  /** The least chance that a label of a set has is 1 less this. For an interval it is the greatest residual, in units of spread + `floor`. */
  error: number;
  floor: number;
  strangeness: number;
  /** How many rows the first is from. */
  rows: number;
}

/** The conformal quantile: a new score is at most this with at least the chance `share`. Infinity if there are too few. */
function quantile(scores: number[], share: number): number {
  return (
    Float64Array.from(scores).sort()[
      Math.max(1, Math.ceil((scores.length + 1) * share - 1e-9)) - 1
    ] ?? Infinity
  );
}

/** For a new row or for a copy. With `tested`, they come from the other folds alone, or by time from the earlier ones, if there are any. */
export function limitsOf(
  calibration: Calibration,
  { coverage = 1, unknown }: InForce,
  isCopy: boolean,
  tested?: number,
): Limits {
  const { errors, spreads, strangeness, folds, copies, ordered } = calibration;
  const narrowed = (rows: number[], keep: (row: number) => boolean, least: number): number[] =>
    rows.filter(keep).length >= least ? rows.filter(keep) : rows;
  const all = narrowed(
    [...errors.keys()],
    (row) => (ordered ? folds[row] > tested! : folds[row] !== tested),
    1,
  );
  const alike = narrowed(all, (row) => !!copies[row] === isCopy, OWN_CASE);
  const scored = alike.filter((row) => errors[row] >= 0);
  const blocks = ordered ? scored.map((row) => folds[row]) : [];
  const ends = [Math.min(...blocks), Math.max(...blocks)];
  const samples = [
    scored,
    ...ends.map((end) => narrowed(scored, (row) => folds[row] === end, OWN_CASE)),
  ];
  const mean = scored.reduce((sum, row) => sum + spreads[row], 0) / scored.length;
  // Of the floors, it takes the one whose intervals are narrowest on the held-out rows.
  const { floor, error } = (mean ? FLOORS.map((multiple) => multiple * mean) : [1])
    .map((floor) => {
      const scoreOf = (row: number): number => errors[row] / (spreads[row] + floor);
      const [whole, latest, earliest] = samples.map((rows) =>
        quantile(rows.map(scoreOf), coverage),
      );
      // Where errors grow with time, they are taken to go on growing for one more block.
      const growth = mean && latest > earliest ? (latest - earliest) / (ends[1] - ends[0]) : 0;
      return { floor, error: Math.max(whole, latest + growth) };
    })
    .reduce((a, b) => (b.error * (mean + b.floor) < a.error * (mean + a.floor) ? b : a));
  const distances = alike.map((row) => strangeness[row]);
  const limit =
    unknown &&
    Math.min(quantile(distances, 1 - unknown) || Infinity, FAR * Math.max(0, ...distances));
  return { floor, error, strangeness: limit || Infinity, rows: scored.length };
}

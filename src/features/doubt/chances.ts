/** The chance of each class: a softmax of what speaks for it, whose coefficients are fitted to held-out rows by Newton's method. */
import { logarithm, power } from '../../base/power.js';
import { forEachInBlocks } from '../../base/scheduling.js';

/** What the neighbours of one query say. */
export interface Evidence {
  /** The classes that they have, and how many they lack. */
  positions: number[];
  others: number;
  /** The same numbers for each of the first, and then once for all of the others if there are any. */
  features: number[][];
  /** The class that won the vote, or -1. */
  winner: number;
  /** A row with copies among the examples is a case of its own, with its own coefficients. */
  isCopy: boolean;
  strangeness: number;
}

/** A held-out row: its evidence, the position of its true class, how much it counts, and its fold. */
export type Case = [Evidence, actual: number, weight: number, fold: number];

/** Where the coefficients start, for a new row and for a copy, and what holds them there while there are few rows. The last is for strangeness. */
const PRIORS = [
  [0, 0.5, 0.3, 0.5, -1, 0, 0, -0.5],
  [0, 1, 0, 0, 0, 0, 0, 0],
];
const RIDGE = 2;
const WIDTH = PRIORS[0].length;
const MAX_STEPS = 24;

/** Both sets of coefficients, and last a typical strangeness. Between these, a fit has both sets again without each fold. */
export const UNFITTED = Float64Array.of(...PRIORS.flat(), 0);

/** Each candidate's numbers, of which the last says for the winner how strange the row is. */
function inputsOf(
  { positions, features, winner, strangeness }: Evidence,
  typical: number,
): number[][] {
  const strange = typical && Math.max(-2, Math.min(3, logarithm(strangeness / typical)));
  return features.map((own, i) => [...own, positions[i] === winner ? strange : 0]);
}

/** Per candidate. The last may stand for several classes together. */
function softmax(
  inputs: number[][],
  { positions, others }: Evidence,
  coefficients: ArrayLike<number>,
): number[] {
  const scores = inputs.map((own) =>
    own.reduce((sum, value, j) => sum + value * coefficients[j], 0),
  );
  const most = scores.reduce((a, b) => Math.max(a, b));
  const odds = scores.map(
    (score, i) => power(1 / Math.E, most - score) * (i < positions.length ? 1 : others),
  );
  const total = odds.reduce((a, b) => a + b);
  return odds.map((each) => each / total);
}

/** Writes the chance of every class. An example of a `fold` gets coefficients that were not fitted to it, as a few cases would flatter them. */
export function chancesOf(
  evidence: Evidence,
  fitted: Float64Array,
  out: Float64Array,
  fold = -1,
): void {
  const { positions, others, isCopy } = evidence;
  // `UNFITTED` has just the first two sets, which then serve every fold.
  const start = (2 * WIDTH * (fold + 1)) % (fitted.length - 1);
  const coefficients = fitted.subarray(start + (isCopy ? WIDTH : 0));
  const chances = softmax(inputsOf(evidence, fitted.at(-1)!), evidence, coefficients);
  out.fill(chances.at(-1)! / others);
  positions.forEach((position, i) => (out[position] = chances[i]));
}

/** Keeps the winner of the vote first, with its own chance if that is an even share or more. What others have above it goes to the rest. */
export function letLead(winner: number, out: Float64Array): void {
  if (winner < 0 || out.every((chance) => chance <= out[winner])) return;
  // A hair's lead keeps the winner first for whoever takes the greatest.
  const hair = 1e-6 / out.length;
  const own = Math.max(out[winner], 1 / out.length + hair);
  const others = out.map((chance, position) => (position === winner ? 0 : chance + 1e-12));
  let [room, rest] = [1 - own, others.reduce((a, b) => a + b)];
  for (const chance of others.toSorted().reverse()) {
    if (chance * room <= (own - hair) * rest) break;
    [room, rest] = [room - (own - hair), rest - chance];
  }
  others.forEach(
    (chance, position) => (out[position] = Math.min(own - hair, (chance * room) / rest)),
  );
  out[winner] = own;
}

/** Solves a positive definite system in place. Each row ends with its right-hand side. */
function solve(rows: Float64Array[]): number[] {
  rows.forEach((pivot, i) => {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[i] / pivot[i];
      pivot.forEach((value, j) => (row[j] -= factor * value));
    }
  });
  return rows.map((row, i) => row[WIDTH] / row[i]);
}

const [mean, centred] = [new Float64Array(WIDTH), new Float64Array(WIDTH)];

/** Adds a case's curvature and slope to Newton's system, and gives its loss. */
function addCase(
  system: Float64Array[],
  [evidence, actual, weight]: Case,
  inputs: number[][],
  coefficients: number[],
): number {
  const chances = softmax(inputs, evidence, coefficients);
  const truth = evidence.positions.indexOf(actual);
  mean.fill(0);
  inputs.forEach((own, i) => {
    for (let j = 0; j < WIDTH; j++) mean[j] += chances[i] * own[j];
  });
  inputs.at(truth)!.forEach((value, j) => (system[j][WIDTH] += weight * (mean[j] - value)));
  inputs.forEach((own, i) => {
    for (let j = 0; j < WIDTH; j++) centred[j] = own[j] - mean[j];
    for (let j = 0; j < WIDTH; j++) {
      const row = system[j];
      const slope = weight * chances[i] * centred[j];
      for (let l = 0; l < WIDTH; l++) row[l] += slope * centred[l];
    }
  });
  return -weight * logarithm(chances.at(truth)!);
}

/** The coefficients, and then those without each fold. One step of Newton's from the former gives these. */
async function fitCase(
  cases: Case[],
  prior: number[],
  typical: number,
  folds: number,
  signal?: AbortSignal,
): Promise<number[][]> {
  const inputs = cases.map(([evidence]) => inputsOf(evidence, typical));
  let best = { all: [prior], loss: Infinity };
  let coefficients = prior;
  for (let step = 0; step < MAX_STEPS; step++) {
    const gaps = coefficients.map((value, j) => value - prior[j]);
    let loss = gaps.reduce((sum, gap) => sum + (RIDGE * gap * gap) / 2, 0);
    const parts = Array.from({ length: folds }, () => prior.map(() => new Float64Array(WIDTH + 1)));
    await forEachInBlocks(cases.length, 2048, { signal }, (c) => {
      loss += addCase(parts[cases[c][3]], cases[c], inputs[c], coefficients);
    });
    const stepWithout = (fold: number): number[] => {
      const system = gaps.map((gap, j) => {
        const row = new Float64Array(WIDTH + 1);
        [row[j], row[WIDTH]] = [RIDGE, RIDGE * gap];
        parts.forEach((part, f) => f === fold || part[j].forEach((value, l) => (row[l] += value)));
        return row;
      });
      const moves = solve(system);
      // Where the chances are near 0 or 1, a whole step can be many times too long.
      const brake = Math.max(1, ...moves.map(Math.abs));
      return moves.map((move, j) => coefficients[j] - move / brake);
    };
    if (Math.abs(loss - best.loss) < 0.01) break;
    const improved = loss < best.loss;
    if (improved) {
      best = { all: [coefficients, ...parts.map((_, fold) => stepWithout(fold))], loss };
    }
    // A step that overshot is halved.
    coefficients = improved
      ? stepWithout(-1)
      : coefficients.map((value, j) => (value + best.all[0][j]) / 2);
  }
  return best.all;
}

/** The median of the distances that are above 0, or else 0. */
export function typicalOf(distances: number[]): number {
  const sorted = Float64Array.from(distances).filter(Boolean).sort();
  return sorted[sorted.length >> 1] ?? 0;
}

export async function fitChances(
  cases: Case[],
  folds: number,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const typical = typicalOf(cases.map(([{ strangeness }]) => strangeness));
  const fitted = new Float64Array(2 * WIDTH * (folds + 1) + 1).fill(typical);
  for (const [kind, prior] of PRIORS.entries()) {
    const own = cases.filter(([{ isCopy }]) => Number(isCopy) === kind);
    const sets = await fitCase(own, prior, typical, folds, signal);
    sets.forEach((set, i) => fitted.set(set, (2 * i + kind) * WIDTH));
  }
  return fitted;
}

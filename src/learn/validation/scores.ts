/** What the scores of the two tasks have in common. */
import type { Examples } from '../../dataset/examples.js';
import type { Label } from '../../core/label.js';
import type { Voters, VotingOptions } from '../voters.js';

/** Adds up predictions of a model's own rows. */
export interface Tally<Scores> {
  add(row: number, predicted: Label | null): void;
  scores(): Scores;
}

export interface Scoring<Scores, V extends Voters> {
  /** The names of the scores, with the main one first. */
  names: (keyof Scores & string)[];
  voters(training: Examples, options: VotingOptions): V;
  tally(examples: Examples): Tally<Scores>;
}

/** What an evaluation says of its own score. */
export interface Reliability {
  /** The number of folds, or `null` where each example was left out in turn. */
  folds: number | null;
  /** The standard deviation of the folds' scores, or `null` with no folds. */
  spread: number | null;
  /** How many examples repeat an earlier one, and by how much the score is higher than without them. */
  duplicates: { count: number; gain: number | null };
  /** Examples with no voter within `maxDistance`. */
  unanswered: number;
}

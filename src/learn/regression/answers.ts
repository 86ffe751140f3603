/** The forms that a regression's answer takes. */
import type { NeighborBatch } from '../../search/types.js';
import { neighborsAt, type AnswerForm, type TaskForms, type Verdict } from '../answers.js';
import { Averager } from './averager.js';
import { Residuals } from './residuals.js';
import { countsTies } from '../voters.js';

function verdictOf({ min, max }: Averager, label: number | null): Verdict {
  return { label, confidence: NaN, range: label === null ? undefined : [min, max] };
}

type Opening = Parameters<AnswerForm<unknown>['open']>;

function meansAs<T>(
  bytesPerRow: AnswerForm<T>['bytesPerRow'],
  read: (
    value: number | null,
    averager: Averager,
    place: { batch: NeighborBatch; at: number; query: number },
    opening: Opening,
  ) => T,
): AnswerForm<T[]> {
  return {
    bytesPerRow,
    open(...opening) {
      const [{ examples }, options] = opening;
      const averager = new Averager(examples, options);
      const result: T[] = [];
      return {
        result,
        countTies: countsTies(options),
        receive: (query, batch, at) =>
          void result.push(
            read(
              averager.open(batch, at).predict(options.k),
              averager,
              { batch, at, query },
              opening,
            ),
          ),
      };
    },
  };
}

export const regressionForms: TaskForms = {
  labels: meansAs(
    () => 8,
    (value) => value,
  ),
  verdicts: meansAs(
    () => 128,
    (value, averager) => verdictOf(averager, value),
  ),
  explained: {
    listsNeighbors: true,
    ...meansAs(
      (k, _, payload) => 256 + (96 + 2 * payload) * k,
      (value, averager, { batch, at, query }, [model, , queries]) => ({
        ...verdictOf(averager, value),
        probabilities: [],
        neighbors: neighborsAt(model, batch, at, (distance) => averager.weight(distance)),
        tied: Math.max(0, averager.voters - batch.k),
        warnings: queries.warningsOf(query),
      }),
    ),
  },
  scoreOn: ({ labels, groups }) => ({
    bytesPerRow: () => 0,
    open({ examples }, options) {
      const averager = new Averager(examples, options);
      const residuals = new Residuals();
      return {
        result: () => residuals.r2,
        countTies: countsTies(options),
        receive: (query, batch, at) =>
          residuals.add(
            labels[groups[query]] as number,
            averager.open(batch, at).predict(options.k),
          ),
      };
    },
  }),
};
